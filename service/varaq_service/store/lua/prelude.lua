-- Lua has no rollback, so a script makes every check before its first write. One whose first line
-- has no flags is refused whole by a Redis that is full.

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

-- Every script ends with one of these. After `durable`, the caller waits for the replicas: they
-- must have what the script wrote or read, and still follow this server.
local function answer(...) return {now, 0, ...} end
local function durable(...) return {now, 1, ...} end
