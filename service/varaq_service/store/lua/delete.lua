#!lua flags=allow-oom
-- Removes a game, unless `commit` is given and the game has changed since.
local id, commit, entry = unpack(ARGV)

local current = redis.call('HGET', game, 'commit')
if current and commit ~= '' and current ~= commit then return answer() end

touch('') -- so that a replay, too, writes something to wait for
redis.call('UNLINK', game, log, receipts, undo)
redis.call('SREM', live, id)
schedule(id, -1)
shelve(LAST_QUEUE + 1, entry, #KEYS)
for _, notice in ipairs(redis.call('ZRANGE', notices, 0, -1)) do
  if notice:sub(1, #id) == id then
    redis.call('ZREM', notices, notice)
    redis.call('HDEL', notice_attempts, notice)
  end
end
redis.call('SPUBLISH', game, '')
return durable()
