#!lua flags=no-writes
-- Reads one game's result.
return durable(redis.call('HGET', KEYS[1], ARGV[1]))
