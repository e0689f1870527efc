#!lua flags=no-writes
-- Reads the newest entries of each index that lie between two bounds.
local before, oldest, most = unpack(ARGV)

local start, stop, entries = before == '' and '+' or '(' .. before, '[' .. oldest, {}
for _, index in ipairs(KEYS) do
  for _, entry in ipairs(redis.call('ZRANGE', index, start, stop, 'BYLEX', 'REV', 'LIMIT', 0, most)) do
    entries[#entries + 1] = entry
  end
end
return durable(entries)
