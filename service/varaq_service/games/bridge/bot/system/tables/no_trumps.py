"""After a strong no trump, whether it opens, overcalls or follows two clubs."""

NO_TRUMPS = """
after ... 1NT=strong_no_trump
    2C | stayman | 8+, forcing | 5 M, 4 W, 10+ hcp
    2D | transfer | 5+ H, forcing | 0-4 S
    2D | transfer | 5+ H, forcing | longest H
    2H | transfer | 5+ S, forcing
    2C | stayman | 8+, forcing | 4 M, 8+ hcp
    2S | minor_transfer | 0-6 hcp, forcing | 6+ m
    3m | invitation | 7-8 hcp, 6+ m
    4C | gerber | 17+, forcing | 6+ m
    P | natural | 0-8
    2NT | invitation | 8-9 hcp
    3NT | to_play | 10-15 hcp
    4NT | quantitative | 16-17 hcp
    5NT | quantitative | 20-21 hcp, forcing
    3M | slam_try | 15+, 6+ M, game force
    4D | transfer | 10-15, 6+ H, forcing

after ... 1NT=strong_no_trump (X)
    2D | transfer | 5+ H, forcing | longest H
    2H | transfer | 5+ S, forcing
    2C | stayman | 8+, forcing | 4 M, 8+ hcp
    2S | minor_transfer | 0-6 hcp, forcing | 6+ m
    P | natural

after ... 1NT=strong_no_trump (2x)
    4M | to_play | 10-15, 6+ M
    3M | natural | 10+, 5+ M, game force | longest M
    3x | stayman | 10+, game force | 4 M
    X | penalty | 7+ hcp, 4+ x
    3NT | to_play | 10-15 hcp
    2NT | invitation | 8-9 hcp, stopper x
    2y | to_play | 4-9, 5+ y | longest y
    cheap 3m | competitive | 6-10, 6+ m

after ... 2NT=strong_no_trump
    3C | stayman | 4+, game force | 5 M, 4 W
    3D | transfer | 5+ H, forcing | 0-4 S
    3D | transfer | 5+ H, forcing | longest H
    3H | transfer | 5+ S, forcing
    3C | stayman | 4+, game force | 4 M
    4C | gerber | 12+, forcing | 6+ m
    4D | transfer | 4-10, 6+ H, forcing

after ... 2C=stayman; ... 2C=stayman (X); ... 3C=stayman; ... 3C=stayman (X)
    H | natural | 4+ H
    S | natural | 4+ S, 0-3 H
    D | no_major | 0-3 H, 0-3 S, forcing

after ... =stayman (?)
    cheap 2M | natural | 4+ M
    cheap 3M | natural | 4+ M
    forced 3NT | natural

after ... =stayman =no_major
    3M | natural | 5+ M, game force

# Stayman promised a major, so whoever has refused hearts has spades.
after ... =stayman *H 3NT
    4S | to_play | 4+ S
    P | natural

after ... =stayman 2H 2NT
    4S | to_play | 16+ hcp, 4+ S
    3S | to_play | 15 hcp, 4+ S

after ... 2D=transfer; ... 2D=transfer (X)
    3H | invitation | 17+ hcp, 4+ H
    2H | completion

after ... 2H=transfer; ... 2H=transfer (X)
    3S | invitation | 17+ hcp, 4+ S
    2S | completion

after ... 3D=transfer; ... 3D=transfer (X)
    3H | completion

after ... 3H=transfer; ... 3H=transfer (X)
    3S | completion

after ... 4D=transfer; ... 4D=transfer (X)
    4H | completion

after ... =transfer 2M=completion
    4C | gerber | 16+, forcing | 6+ M

after ... 2S=minor_transfer; ... 2S=minor_transfer (X)
    3C | completion

after ... 2S=minor_transfer (?) 3C=completion (?)
    3D | to_play | 6+ D
    P | natural | 6+ C
"""
