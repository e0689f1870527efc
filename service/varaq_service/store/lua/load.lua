#!lua flags=allow-oom
-- Reads a game, leaving out what the caller already has. It is not marked no-writes, so a server
-- that has become a replica refuses it.
local game, log, receipts, heartbeat = unpack(KEYS)
local known, request, events_from, events_to = unpack(ARGV)

local commit, credited, block_size =
  unpack(redis.call('HMGET', game, 'commit', 'downtime', 'block_size'))
if not commit then return durable(false, false, false, false, false, {}, false, 0) end
local setup = known == '' and redis.call('HGET', game, 'setup')
local snapshot = commit ~= known and redis.call('HGET', game, 'snapshot')
local receipt = request ~= '' and redis.call('HGET', receipts, request)
local block = block_size and request ~= '' and not receipt and receipt_block(game, request)
local events, skip = {}, false
if events_from ~= '' then events, skip = read_log(game, log, block_size, events_from, events_to) end
local outage = downtime(heartbeat) - (credited or 0)
return durable(commit, setup, snapshot, receipt, block, events, skip, outage)
