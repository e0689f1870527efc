"""Cards, moves, shuffling, tricks and the Game protocol. Pure: no I/O, clock or global chance."""
