#!lua flags=allow-oom
-- A write that leaves nothing behind. Only a replica that still follows this server can
-- acknowledge it, whereas WAIT with no new write would count old acknowledgements.
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
return answer()
