#!lua
-- Stores one change. Answers 1, or 0 if the change must be decided again.
local id, origin, previous, commit, snapshot, event, request, receipt, undo_step, position, ended,
  work, at, leased, entry, leaving = unpack(ARGV)

local current = redis.call('HGET', game, 'commit')
if current == commit then
  touch(commit)
  return durable(1, 0)
end
if request ~= '' and redis.call('HEXISTS', receipts, request) == 1 then return answer(0, 0) end
if current ~= previous then return answer(0, 0) end

redis.call('HSET', game, 'snapshot', snapshot, 'commit', commit)
if event ~= '' then redis.call('RPUSH', log, event) end
if request ~= '' then redis.call('HSET', receipts, request, receipt) end
if undo_step == '1' then redis.call('RPUSH', undo, position) end
if undo_step == '-1' then redis.call('RPOP', undo) end
if ended == '1' then
  redis.call('SREM', live, id)
  redis.call('UNLINK', undo)
end
schedule(id, work, at, leased)
shelve(LAST_QUEUE + 1, entry, leaving)
redis.call('SPUBLISH', game, origin)
return durable(1, announce(unpack(ARGV, 17)))
