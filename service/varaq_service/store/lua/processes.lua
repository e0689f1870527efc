-- A game's `presence` has, for each process, the seats that are connected to it, as bits. It counts
-- only while that process keeps renewing its lease in the shard's `processes`.

local function is_alive(processes, process)
  return (tonumber(redis.call('ZSCORE', processes, process)) or 0) > now
end

local function seats_by_live_process(game, processes)
  local seats = {}
  for process, bits in string.gmatch(redis.call('HGET', game, 'presence') or '', '(%x+):(%d+)') do
    if is_alive(processes, process) then seats[process] = bits end
  end
  return seats
end

-- Answers whether the lease had held until now.
local function renew(processes, process, lease_ms)
  local has_held = is_alive(processes, process)
  redis.call('ZREMRANGEBYSCORE', processes, 0, now)
  redis.call('ZADD', processes, now + lease_ms, process)
  local last = redis.call('ZRANGE', processes, -1, -1, 'WITHSCORES')
  redis.call('PEXPIREAT', processes, last[2])
  return has_held and 1 or 0
end
