#!lua
-- Stores a new game. Answers 1; or 0 and any receipt, if this request or id has already made one.
local receipt_key = KEYS[LAST_QUEUE + 1]
local id, commit, setup, snapshot, event, receipt, receipt_ms,
  work, at, leased, entry, leaving = unpack(ARGV)

local current = redis.call('HGET', game, 'commit')
if current then
  touch(current)
  return durable(current == commit and 1 or 0, 0, false)
end
local earlier = receipt ~= '' and redis.call('GET', receipt_key)
if earlier then return answer(0, 0, earlier) end

redis.call('HSET', game, 'setup', setup, 'snapshot', snapshot, 'commit', commit)
redis.call('RPUSH', log, event)
redis.call('SADD', live, id)
if receipt ~= '' then redis.call('SET', receipt_key, receipt, 'PX', receipt_ms) end
schedule(id, work, at, leased)
shelve(LAST_QUEUE + 2, entry, leaving)
return durable(1, announce(unpack(ARGV, 13)), false)
