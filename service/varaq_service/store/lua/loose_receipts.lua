#!lua flags=no-writes
-- Reads a page of the receipts that are not in a game's pack. Answers the next cursor, the page,
-- how many such receipts there are, and how many blocks hold the others.
local game, receipts = unpack(KEYS)
local cursor, page = unpack(redis.call('HSCAN', receipts, ARGV[1], 'COUNT', ARGV[2]))
local blocks = tonumber(redis.call('HGET', game, 'receipt_blocks')) or 0
return durable(cursor, page, redis.call('HLEN', receipts), blocks)
