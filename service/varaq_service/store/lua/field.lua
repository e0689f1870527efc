#!lua flags=no-writes
-- Reads one field of a hash.
return durable(redis.call('HGET', KEYS[1], ARGV[1]))
