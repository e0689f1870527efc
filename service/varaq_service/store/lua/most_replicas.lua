#!lua flags=allow-oom
-- Notes how many replicas are in step, and answers the most that have been lately.
local in_step, memory_ms = tonumber(ARGV[1]), ARGV[2]

local most = tonumber(redis.call('GET', KEYS[1])) or 0
if in_step > 0 and in_step >= most then redis.call('SET', KEYS[1], in_step, 'PX', memory_ms) end
return answer(math.max(most, in_step))
