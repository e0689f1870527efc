#!lua flags=no-writes
-- Answers when the first entry of each queue is due, or nil for an empty queue.
local firsts = {}
for index, queue in ipairs(KEYS) do
  firsts[index] = tonumber(redis.call('ZRANGE', queue, 0, 0, 'WITHSCORES')[2]) or false
end
return answer(firsts)
