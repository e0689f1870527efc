#!lua flags=no-writes
-- The keys are pairs: an app's index, and the entries of it that are in their ruleset's too. Answers
-- every entry that is in only one of its pair. Unless it is to be thorough, it looks only if some
-- pair differs in its size or its newest entry.
local function outline(index)
  return redis.call('ZCARD', index) .. (redis.call('ZRANGE', index, -1, -1)[1] or '')
end

local differs, entries = ARGV[1] == '1', {}
for at = 1, #KEYS, 2 do differs = differs or outline(KEYS[at]) ~= outline(KEYS[at + 1]) end
for at = 1, differs and #KEYS or 0 do
  local other = KEYS[at % 2 == 1 and at + 1 or at - 1]
  for _, entry in ipairs(redis.call('ZDIFF', 2, KEYS[at], other)) do table.insert(entries, entry) end
end
return answer(entries)
