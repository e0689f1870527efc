#!lua flags=allow-oom
-- Does nothing, but is refused by a server that would refuse a write for any reason but memory.
return answer()
