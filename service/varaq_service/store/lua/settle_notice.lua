#!lua flags=allow-oom
-- Drops a notice, or puts it off until `at` if it is still there.
local queue, counts = unpack(KEYS)
local notice, at = unpack(ARGV)

if at == '' then
  redis.call('ZREM', queue, notice)
  redis.call('HDEL', counts, notice)
else
  redis.call('ZADD', queue, 'XX', at, notice)
end
return answer()
