#!lua flags=allow-oom
-- Takes the entry of a game that has gone out of some indexes. The first key is the game's.
if redis.call('EXISTS', KEYS[1]) == 0 then
  for at = 2, #KEYS do redis.call('ZREM', KEYS[at], ARGV[1]) end
end
return answer()
