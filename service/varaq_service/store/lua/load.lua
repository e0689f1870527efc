#!lua flags=allow-oom
-- Reads a game, leaving out what the caller already has. It is not marked no-writes, so a server
-- that has become a replica refuses it.
local game, log, receipts, heartbeat = unpack(KEYS)
local known, request, events_from, events_to = unpack(ARGV)

local commit, credited = unpack(redis.call('HMGET', game, 'commit', 'downtime'))
if not commit then return durable(false, false, false, false, {}, 0) end
local setup = known == '' and redis.call('HGET', game, 'setup')
local snapshot = commit ~= known and redis.call('HGET', game, 'snapshot')
local receipt = request ~= '' and redis.call('HGET', receipts, request)
local events = events_from ~= '' and redis.call('LRANGE', log, events_from, events_to) or {}
return durable(commit, setup, snapshot, receipt, events, downtime(heartbeat) - (credited or 0))
