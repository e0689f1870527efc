#!lua flags=allow-oom
-- Removes a game, unless `commit` is given and the game has changed since.
local id, commit = unpack(ARGV)

local current = redis.call('HGET', game, 'commit')
if current and commit ~= '' and current ~= commit then return answer() end

touch('') -- so that a replay, too, writes something to wait for
redis.call('UNLINK', game, log, receipts, undo)
redis.call('SREM', live, id)
schedule(id, -1)
redis.call('SPUBLISH', game, '')
return durable()
