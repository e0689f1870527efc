#!lua flags=no-writes
-- Reads the newest entries of each index that come before a given one.
local before, most = unpack(ARGV)

local entries = {}
for _, index in ipairs(KEYS) do
  local start = before == '' and '+' or '(' .. before
  for _, entry in ipairs(redis.call('ZRANGE', index, start, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)) do
    entries[#entries + 1] = entry
  end
end
return durable(entries)
