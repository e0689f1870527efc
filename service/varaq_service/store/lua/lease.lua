#!lua flags=allow-oom
-- Leases due work by putting it off, and counts the attempt. It runs on a full Redis, since expiry
-- is what frees memory. It is never sent twice: a lease whose reply is lost just runs out.
local queue, counts = unpack(KEYS)
local most, lease_ms = unpack(ARGV)

local leases = {}
for _, id in ipairs(redis.call('ZRANGE', queue, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)) do
  redis.call('ZADD', queue, now + lease_ms, id)
  leases[#leases + 1] = {id, redis.call('HINCRBY', counts, id, 1)}
end
local next_at = tonumber(redis.call('ZRANGE', queue, 0, 0, 'WITHSCORES')[2]) or false
return answer(now, leases, next_at)
