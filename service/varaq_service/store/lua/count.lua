#!lua flags=no-writes
-- Counts the members of a set.
return answer(redis.call('SCARD', KEYS[1]))
