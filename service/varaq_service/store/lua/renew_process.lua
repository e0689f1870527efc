#!lua flags=allow-oom
-- Renews a process's lease on the seats that are connected to it. Answers whether it had held.
return answer(renew(KEYS[1], ARGV[1], ARGV[2]))
