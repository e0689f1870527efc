#!lua flags=no-writes
-- Reads a creation's receipt.
return durable(redis.call('GET', KEYS[1]))
