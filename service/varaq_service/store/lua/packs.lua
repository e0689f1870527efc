-- A packed game's hash has `block_size`, and its events and receipts in blocks: see packs.py.

-- The log's entries from `first` to `last`. Of a packed game, the blocks that hold them, and how
-- many entries of those come before `first`.
local function read_log(game, log, block_size, first, last)
  if not block_size then return redis.call('LRANGE', log, first, last), false end
  local blocks = {}
  for number = math.floor(first / block_size), math.floor(last / block_size) do
    local block = redis.call('HGET', game, 'events:' .. number)
    if not block then break end
    blocks[#blocks + 1] = block
  end
  return blocks, first % block_size
end

-- The only block of a packed game that could have a request's receipt.
local function receipt_block(game, request)
  local number = struct.unpack('>I3', request) % redis.call('HGET', game, 'receipt_blocks')
  return redis.call('HGET', game, 'receipts:' .. number)
end
