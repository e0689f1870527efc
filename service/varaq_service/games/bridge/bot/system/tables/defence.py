"""They open: overcalls, two-suited bids, takeout doubles, reopening, and the replies to each."""

DEFENCE = """
# In the last seat a pass ends the auction, so each call takes about a king less.
after (1x) P
    1NT | natural | 11-14 hcp, balanced, stopper
    2NT | strong_no_trump | 19-21 hcp, balanced, stopper
    X | reopening | 18+, forcing | 16+ hcp
    jump 2y | invitation | 13-16, 6+ y
    1y | overcall | 7-17, 5+ y | longest y
    cheap 2y | overcall | 10-17, 5+ y | longest y
    X | reopening | 9+, forcing | shape
    X | reopening | 15+ hcp, forcing
    P | natural | 0-14 hcp

after (1m)
    2m | michaels | 8+, 5+ H, 5+ S, forcing | 7+ hcp
    2NT | unusual_no_trump | 8+, 5+ n, 5+ H, forcing | 8+ hcp

after (1M)
    2M | michaels | 9+, 5+ W, forcing | 5+ m, 8+ hcp
    2NT | unusual_no_trump | 8+, 5+ C, 5+ D, forcing | 8+ hcp

after (1x); (1x) P (1y)
    1NT | strong_no_trump | 15-18 hcp, balanced, stopper
    X | takeout | 18+, forcing | 18+ hcp
    4M | pre_empt | 5-11 hcp, 8+ M
    3z | pre_empt | 5-10 hcp, 7+ z | good z
    jump 2z | pre_empt | 5-10 hcp, 6+ z | good z
    1z | overcall | 8-20, 5+ z | longest z, good z
    1z | overcall | 10-20, 5+ z | longest z
    cheap 2z | overcall | 12-21, 6+ z | longest z
    cheap 2z | overcall | 12-21, 5+ z | longest z, good z
    X | takeout | 11+, forcing | shape, 11+ hcp
    X | takeout | 11+, forcing | 13+ hcp, 3+ H, 3+ S, 0-3 x
    cheap 2z | overcall | 16-21, 5+ z | longest z
    P | natural | 0-17 hcp

after (1NT); (1NT) P
    X | penalty | 16+ hcp
    2y | overcall | 10-19, 6+ y | longest y
    2M | overcall | 11-17, 5+ M | longest M, good M, 4+ z

after (1x) P (1NT)
    X | takeout | 12+, forcing | shape
    X | takeout | 18+, forcing | 18+ hcp
    2y | overcall | 12-21, 5+ y | longest y, good y

# They have found a fit and stopped, so partner has some points.
after ~ (2x=raise) P
    2y | competitive | 8-14, 5+ y | longest y
    X | reopening | 9+, forcing | shape
    cheap 3y | competitive | 10-15, 5+ y | longest y, good y

after (2M)
    3M | michaels | 15+, 5+ W, forcing | 5+ m

after (2x); (2x) P; (1*) P (2x)
    2NT | strong_no_trump | 15-18 hcp, balanced, stopper
    3NT | to_play | 19-23 hcp, stopper | 0-4 H, 0-4 S
    4M | to_play | 18-22, 6+ M | good M
    X | takeout | 18+, forcing | 18+ hcp
    2y | overcall | 12-21, 5+ y | longest y, good y
    cheap 3y | overcall | 13-21, 6+ y | longest y
    X | takeout | 12+, forcing | shape, 12+ hcp
    2y | overcall | 14-21, 5+ y | longest y
    cheap 3y | overcall | 15-21, 5+ y | longest y, good y

after (3x); (3x) P; (**) P (3x=pre_empt)
    4M | to_play | 17-22, 6+ M
    3y | overcall | 14-21, 5+ y | longest y
    3NT | to_play | 16-22 hcp, stopper
    X | takeout | 14+, forcing | shape, 13+ hcp
    X | takeout | 18+, forcing | 18+ hcp
    cheap 4y | overcall | 15-21, 6+ y | longest y

# They have most of the points, so it takes a very good hand to come in.
after (1x) P (3x); (1x) P (=forcing_raise)
    cheap 3y | overcall | 16-23, 6+ y | longest y, good y

after (1x) P (3x)
    X | takeout | 16+, forcing | shape, 16+ hcp

after (4x); (4x) P; (**) P (4x=pre_empt); (*x) P (4x)
    4M | overcall | 14-22, 6+ M
    X | penalty | 16+ hcp
    5m | overcall | 16-22, 6+ m | good m

after ~ (*x) 1M=overcall (?); ~ (*x) P 1M=overcall (?); ~ (*x) 2M=overcall (?)
    4M | pre_empt | 7-12, 5+ M | 0-9 hcp

after ~ (*x) 1y=overcall (?); ~ (*x) P 1y=overcall (?)
    cheap 2x | limit_raise | 11+, 3+ y, forcing
    cheap 3x | limit_raise | 12+, 3+ y, forcing
    jump 3y | pre_empt | 4-8, 4+ y
    cheap 2y | raise | 7-10, 3+ y
    cheap 3y | raise | 8-11, 4+ y
    1z | natural | 8-16, 5+ z
    cheap 2z | natural | 11-16, 5+ z | longest z, good z
    1NT | natural | 8-11 hcp, stopper
    2NT | invitation | 12-14 hcp, stopper
    3NT | to_play | 15-19 hcp, stopper

after ~ (*x) 2y=overcall (?); ~ (*x) P 2y=overcall (?)
    cheap 2x | limit_raise | 11+, 3+ y, forcing
    x<y cheap 3x | limit_raise | 11+, 3+ y, forcing
    3y | raise | 8-11, 3+ y
    2z | natural | 9-15, 5+ z | longest z, good z

after (1m) 2m=michaels (?)
    4M | to_play | 11-19, 4+ M | longest M
    4M | to_play | 14-19, 3+ M | longest M
    jump 3M | pre_empt | 5-10, 4+ M | longest M
    cheap 3M | competitive | 6-10, 4+ M | longest M
    cheap 2M | to_play | 0-13, 3+ M | longest M
    forced 2M | to_play | 0-16 | longest M

after (1M) 2M=michaels (?)
    4W | to_play | 12-19, 3+ W
    forced W | to_play | 0-11, 3+ W
    cheap 3W | to_play | 7-11, 3+ W
    3NT | to_play | 16-20 hcp, stopper M
    2NT | minor_ask | 0-2 W, forcing

after (2M) 3M=michaels (?)
    4W | to_play | 7-15, 3+ W
    forced W | to_play | 0-6, 3+ W
    forced 3NT | minor_ask | 0-2 W, forcing

after ... =michaels (?) =minor_ask (?)
    m | natural | 5+ m

after (1m) 2NT=unusual_no_trump (?)
    4H | to_play | 13-19, 3+ H

after (1x) 2NT=unusual_no_trump (?)
    raise cheap 3y | to_play | 0-16, 4+ y
    raise cheap 3y | to_play | 0-16, 3+ y
    raise forced 3y | to_play | 0-16

after ... (*x) X=takeout; ... (*x) X=reopening; ... (*x) P X=reopening; ... (*x) P X=takeout
    P | penalty | 7+ hcp, 5+ x | good x

# Partner has doubled a low bid for takeout.
after ~ (1x) X=takeout (?); ~ (2x) X=takeout (?); ~ (*x) P X (?); (1x) P (1NT) X (?)
    4M | to_play | 13-19, 5+ M | longest M
    4M | to_play | 12-17 hcp, 4+ M | longest M
    cheap 4M | to_play | 9-19, 5+ M | longest M
    jump 2M | invitation | 9-12, 4+ M | longest M
    jump 3M | invitation | 10-12, 4+ M | longest M
    3NT | to_play | 13-18 hcp, stopper
    2NT | invitation | 11-12 hcp, stopper
    cheap 2x | cue_bid | 13+, game force
    cheap 3x | cue_bid | 13+, game force
    forced M | natural | 0-9, 4+ M | longest M
    1NT | natural | 6-10 hcp, stopper
    jump 2m | invitation | 9-12, 4+ m | longest m
    jump 3m | invitation | 10-12, 4+ m | longest m
    forced y | natural | 0-11, 4+ y | longest y
    cheap 1y | natural | 5-9, 4+ y | longest y
    cheap 2y | natural | 6-10, 4+ y | longest y
    cheap 3y | natural | 8-12, 5+ y | longest y

# The opener has reopened, and we had too little to act before.
after 1x (*y) P X (?); 1x (?) P (*y) X=takeout (?)
    P | penalty | 6+ hcp, 4+ y | good y
    jump M | invitation | 9-11, 4+ M | longest M
    forced M | natural | 0-9, 4+ M | longest M
    forced x | natural | 0-9, 3+ x | 0-4 z
    forced z | natural | 0-10, 4+ z | longest z
    forced x | natural | 0-9, 2+ x

after ~ X=takeout; ~ X=reopening; 1x (3y) X=negative
    4M | to_play | 14+, 4+ M | longest M

# A later double promises no major.
after ... X=takeout; ... X=reopening; 1x (3y) X=negative
    4M | to_play | 14+, 5+ M | longest M
    cheap 3M | natural | 4+ M | longest M
    cheap 3NT | natural | 8+ hcp, stopper
    z | natural | 4+ z | longest z

# The doubler bids again only with more than it has promised.
after ~ X (?) *x=natural (?); 1* (**) P X (?) *x=natural (?)
    D<x 4x | to_play | 21+, 4+ x
    jump 3x | invitation | 19-20, 4+ x
    cheap 2x | raise | 16-18, 4+ x
    cheap 3x | raise | 17-20, 4+ x
    jump 2y | natural | 22+, 5+ y, forcing | longest y
    jump 3y | natural | 22+, 5+ y, forcing | longest y
    cheap 1y | natural | 18-21, 5+ y | longest y
    cheap 2y | natural | 18-21, 5+ y | longest y
    cheap 3y | natural | 19-22, 5+ y | longest y
    3NT | to_play | 22+ hcp, stopper
    cheap 1NT | natural | 18-21 hcp, stopper
    cheap 2NT | natural | 19-21 hcp, stopper
"""
