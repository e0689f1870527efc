#!lua flags=no-writes
-- Reads the newest entries of each shelf that come before a given one.
local before, most = unpack(ARGV)

local entries = {}
for _, shelf in ipairs(KEYS) do
  local start = before == '' and '+' or '(' .. before
  for _, entry in ipairs(redis.call('ZRANGE', shelf, start, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)) do
    entries[#entries + 1] = entry
  end
end
return durable(entries)
