#!lua
-- Stores a new game. Answers nothing, or the receipt of an earlier creation with this request id.
local receipt_key = KEYS[LAST_QUEUE + 1]
local id, commit, setup, snapshot, event, receipt, receipt_ms, work, at, leased = unpack(ARGV)

local earlier = receipt_key and redis.call('GET', receipt_key)
if earlier then return answer(earlier) end
local current = redis.call('HGET', game, 'commit')
if current then
  touch(current)
  return durable()
end

redis.call('HSET', game, 'setup', setup, 'snapshot', snapshot, 'commit', commit)
redis.call('RPUSH', log, event)
redis.call('SADD', live, id)
if receipt_key then redis.call('SET', receipt_key, receipt, 'PX', receipt_ms) end
schedule(id, work, at, leased)
return durable()
