#!lua
-- Puts a subject in a queue of due work, or moves it to another time.
local queue, counts = unpack(KEYS)
local id, at = unpack(ARGV)

redis.call('ZADD', queue, at, id)
redis.call('HDEL', counts, id)
return durable()
