#!lua flags=no-writes
-- The keys are pairs: an app's index, and the entries of it that are in their ruleset's too. If any
-- pair differs in size, answers every entry that is in only one of its pair.
local differs, entries = false, {}
for at = 1, #KEYS, 2 do
  differs = differs or redis.call('ZCARD', KEYS[at]) ~= redis.call('ZCARD', KEYS[at + 1])
end
for at = 1, differs and #KEYS or 0 do
  local other = KEYS[at % 2 == 1 and at + 1 or at - 1]
  for _, entry in ipairs(redis.call('ZDIFF', 2, KEYS[at], other)) do table.insert(entries, entry) end
end
return answer(entries)
