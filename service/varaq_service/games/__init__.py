"""The games, a folder each. Pure: no I/O, clock or global chance."""
