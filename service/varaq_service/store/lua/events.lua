#!lua flags=no-writes
-- Reads part of a game's log, packed or not.
local game, log = unpack(KEYS)
return durable(read_log(game, log, redis.call('HGET', game, 'block_size'), unpack(ARGV)))
