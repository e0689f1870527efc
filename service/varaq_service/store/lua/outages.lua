-- While clocks run in a shard, the service keeps writing the time to its `heartbeat`. A long gap
-- between two beats is an outage. Their lengths add up in `downtime`, and each game notes that sum
-- at every commit, so the difference is what its clocks are owed.
local LONGEST_GAP = 2000

local function downtime(heartbeat)
  local beat, sum = unpack(redis.call('HMGET', heartbeat, 'beat', 'downtime'))
  local gap = now - (beat or now)
  return (sum or 0) + (gap > LONGEST_GAP and gap or 0)
end

local function beat(heartbeat)
  local sum = downtime(heartbeat)
  redis.call('HSET', heartbeat, 'beat', now, 'downtime', sum)
  return sum
end
