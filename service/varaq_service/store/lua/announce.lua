#!lua flags=allow-oom
-- Stores which of a game's seats are connected to one process. Answers whether its lease had held.
local game, processes = unpack(KEYS)
local channel, process, bits, lease_ms = unpack(ARGV)

if redis.call('EXISTS', game) == 0 then return answer(1) end
local has_held = bits == '0' and 1 or renew(processes, process, lease_ms)
local seats, entries = seats_by_live_process(game, processes), {}
seats[process] = bits ~= '0' and bits or nil
for each, its_bits in pairs(seats) do table.insert(entries, each .. ':' .. its_bits) end
if #entries > 0 then
  redis.call('HSET', game, 'presence', table.concat(entries, ' '))
else
  redis.call('HDEL', game, 'presence')
end
redis.call('SPUBLISH', channel, process)
return durable(has_held)
