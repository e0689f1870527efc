"""We open one of a suit, and they come in."""

CONTESTED = """
after 1M (X)
    2NT | limit_raise | 11+, 4+ M, forcing
    4M | pre_empt | 6-10, 5+ M
    3M | pre_empt | 4-7, 4+ M
    2M | raise | 6-10, 3+ M

after 1x (X)
    1y | natural | 6+, 4+ y, forcing | longest y
    XX | redouble | 10+ hcp
    cheap 2y | to_play | 6-10, 6+ y
    2x | raise | 6-10, 4+ x
    1NT | natural | 7-9 hcp
    P | natural | 0-9 hcp

after 1M (1x); 1M (2x)
    4M | pre_empt | 7-12, 5+ M | 0-9 hcp
    x | limit_raise | 11+, 3+ M, forcing
    jump 3M | pre_empt | 4-7, 4+ M
    cheap 2M | raise | 6-10, 3+ M
    cheap 3M | raise | 8-10, 3+ M

after 1M (3x)
    4M | to_play | 12-18, 3+ M
    3M | raise | 8-11, 3+ M

after 1C (1D)
    X | negative | 6+, 4 H, 4 S, forcing
    1M | natural | 6+, 4+ M, forcing | longest M

after 1x (1y); 1x (2y); 1x (3y)
    1M | natural | 6+, 5+ M, forcing
    cheap 2M | natural | 11+, 5+ M, forcing | longest M
    cheap 3M | natural | 13+, 5+ M, game force | longest M

after 1m (1M)
    X | negative | 6+, 4+ W, forcing

after 1H (1S)
    X | negative | 8+, 4+ C, 4+ D, forcing

after 1m (2M); 1M (2m)
    X | negative | 8+, 4+ W, forcing | 8+ hcp

after 1m (2n)
    X | negative | 8+, forcing | 4+ M, 3+ W, 8+ hcp

after 1m (2n) X=negative (?)
    cheap 2M | natural | 12-15, 4+ M
    jump 3M | invitation | 16-18, 4+ M
    4M | to_play | 19-21, 4+ M

after 1M (2W)
    X | negative | 9+, 4+ C, 4+ D, forcing

after 1x (3y)
    3NT | to_play | 12-18 hcp, stopper
    X | negative | 11+ hcp, forcing | 4+ z, 0-3 y

after 1x (1y); 1x (2y)
    3NT | natural | 13-16 hcp, stopper
    2NT | invitation | 11-12 hcp, stopper
    cheap 2m | natural | 11+, 4+ m, forcing | longest m
    cheap 3m | natural | 13+, 5+ m, game force | longest m
    1NT | natural | 7-10 hcp, stopper
    y | limit_raise | 11+, 4+ x, forcing
    cheap 2x | raise | 6-10, 4+ x
    cheap 3x | raise | 8-10, 5+ x
    jump 3x | pre_empt | 4-7, 5+ x

after 1x (1NT)
    X | penalty | 9+ hcp
    2x | raise | 5-9, 4+ x
    2y | to_play | 5-10, 6+ y

after 1M (=michaels); 1M (=unusual_no_trump)
    4M | to_play | 13-20, 3+ M
    3M | raise | 8-12, 3+ M

after 1x (=michaels); 1x (=unusual_no_trump)
    3NT | to_play | 13-17 hcp, stopper
    3M | natural | 13+, 6+ M, game force
    X | penalty | 10+ hcp
    3x | raise | 7-10, 4+ x

# Partner may have passed with their suit, so the opener keeps the auction alive if short in it.
after 1x (1y) P (?); 1x (2y) P
    jump z | jump_shift | 19+, 5+ x, 5+ z, forcing
    jump 3x | invitation | 17-21, 6+ x
    cheap 1NT | natural | 18-19 hcp, balanced, stopper
    cheap 2NT | natural | 18-19 hcp, balanced, stopper
    cheap 2x | natural | 12-16, 6+ x
    cheap 2z | natural | 12-18, 5+ x, 5+ z

after 1x (1y) P; 1x (2y) P
    X | reopening | 12+, 0-2 y, forcing | shape
    X | reopening | 17+, forcing | 0-3 y
    z<x cheap 2z | natural | 12-16, 5+ x, 4+ z | 0-2 y

after 1M (?) P (2y); 1M (?) P (3y); 1M (2y) P; 1M (3y) P
    4M | to_play | 21+, 6+ M | good M

after 1x (?) P (*y); 1x (3y) P; 1x (4y) P
    cheap 3z | natural | 17+, 5+ x, 5+ z
    cheap 4z | natural | 19+, 5+ x, 5+ z
    cheap 5z | natural | 22+, 5+ x, 5+ z

after 1x (?) P (1y); 1x (?) P (2y); 1x (?) P (3y); 1x (3y) P
    X | takeout | 16+, 0-2 y, forcing | shape, 15+ hcp
    3NT | to_play | 19+ hcp, stopper | 6+ x
    X | takeout | 16+, 0-2 y, forcing | 18+ hcp
"""
