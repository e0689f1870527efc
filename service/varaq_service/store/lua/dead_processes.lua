#!lua flags=no-writes
-- Answers which of some processes have let their leases run out.
local dead = {}
for _, process in ipairs(ARGV) do
  if not is_alive(KEYS[1], process) then table.insert(dead, process) end
end
return answer(dead)
