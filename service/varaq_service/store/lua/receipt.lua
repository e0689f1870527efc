#!lua flags=no-writes
-- Reads a creation's receipt.
return answer(redis.call('GET', KEYS[1]))
