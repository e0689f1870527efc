#!lua flags=no-writes
-- Reads part of a list.
return durable(redis.call('LRANGE', KEYS[1], ARGV[1], ARGV[2]))
