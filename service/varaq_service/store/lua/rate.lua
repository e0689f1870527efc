#!lua flags=allow-oom
-- Spends one call of an app's allowance. Answers 0, or how many milliseconds to wait. The key holds
-- the time at which the allowance will be whole again.
local cost_ms, burst_ms = tonumber(ARGV[1]), tonumber(ARGV[2])

local whole_at = math.max(now, tonumber(redis.call('GET', KEYS[1])) or 0) + cost_ms
local excess = whole_at - now - burst_ms
if excess > 0.001 then return answer(math.ceil(excess)) end
redis.call('SET', KEYS[1], string.format('%.4f', whole_at), 'PX', math.ceil(whole_at - now))
return answer(0)
