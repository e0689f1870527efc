"""After one of a suit and a reply: the opener's second call, and the responder's."""

REBIDS = """
after 1x 1M
    4m | shortness | 19-23, 4+ M, 0-1 m, game force | 16+ hcp

after 1x (?) 1y (?); 1x (**) X=negative (?)
    raise cheap 1M | raise | 12-15, 4+ M
    raise cheap 2M | raise | 12-15, 4+ M
    raise jump 2M | invitation | 16-18, 4+ M
    raise jump 3M | invitation | 16-18, 4+ M
    raise cheap 3M | raise | 14-17, 4+ M
    raise 4M | to_play | 19-23, 4+ M
    1M | natural | 12-18, 4+ M
    cheap 1NT | natural | 12-14 hcp, balanced, stopper
    jump 2NT | natural | 18-19 hcp, balanced, stopper

after 1x (?) 1y; 1x (**) X=negative
    cheap 2NT | natural | 12-14 hcp, balanced, stopper

after 1M (?) 1* (?); 1M (**) X=negative (?)
    4M | to_play | 19-23, 6+ M

after 1x (?) 1NT
    P | natural | 12-15 hcp, balanced
    2NT | invitation | 17-18 hcp | 0-5 x
    3NT | to_play | 19-21 hcp | 0-5 x

after 1x (?) 1* (?); 1x (**) X=negative (?)
    x<z cheap 2z | reverse | 17-21, 5+ x, 4+ z, forcing
    z<x jump 3z | jump_shift | 19-21, 4+ x, 4+ z, game force
    jump 2z | jump_shift | 19-21, 4+ x, 4+ z, game force
    jump 3x | invitation | 16-18, 6+ x
    cheap 2x | natural | 12-15, 6+ x
    z<x cheap 2z | natural | 12-18, 5+ x, 4+ z
    cheap 3x | natural | 15-18, 6+ x
    z<x forced cheap 3z | natural | 12-18, 5+ x, 4+ z
    3NT | to_play | 18-21 hcp, stopper | 6+ x

after 1C (?) 1D (?)
    2D | raise | 12-15, 4+ D
    3D | invitation | 16-18, 4+ D

after 1S (?) 2H=natural (?); 1m (**) 2H=natural (?)
    3H | raise | 12-14, 3+ H
    4H | to_play | 15-17, 3+ H

after 1x (**) 2S=natural (?)
    3S | raise | 12-14, 3+ S
    4S | to_play | 15-17, 3+ S

after 1x (?) 2y=natural
    jump 3x | natural | 16-21, 6+ x, game force
    z<x cheap 2z | natural | 12-18, 5+ x, 4+ z, forcing
    x<z cheap 2z | reverse | 15-21, 4+ x, 4+ z, game force
    2NT | natural | 12-14 hcp, balanced, stopper
    3NT | natural | 18-19 hcp, balanced, stopper
    cheap 3z | natural | 16-21, 5+ x, 4+ z, game force
    jump 3z | jump_shift | 19-21, 5+ x, 4+ z, game force
    3y | raise | 12-15, 4+ y | 0-5 x
    2x | natural | 12-16, 5+ x

after 1x 1M 2M=raise
    y | invitation | 11-12, 4+ M, 3+ y, forcing | 4+ y, longest y

after 1x 1M 1NT
    4M | to_play | 13-17, 6+ M
    2n | new_minor | 11+, 5+ M, forcing | longest n, 5 M, 11+ hcp
    2M | to_play | 6-10, 6+ M
    H<M 2H | to_play | 6-10, 5+ M, 4+ H
    2M | to_play | 6-10, 5+ M

after 1x 1M 1NT 2n=new_minor
    2M | raise | 12-13 hcp, 3 M
    3M | raise | 14 hcp, 3 M, game force
    2W | natural | 4 W, 0-2 M, forcing
    2NT | natural | 12-13 hcp, 0-2 M
    3NT | natural | 14 hcp, 0-2 M

after 1x 1M 2NT
    3n | new_minor | 6+, 5+ M, game force | longest n, 5 M

after 1x 1M 2NT 3n=new_minor
    3M | raise | 3 M
    3W | natural | 4 W, 0-2 M
    3NT | natural | 0-2 M

after 1C 1D 1H
    1S | natural | 6+, 4+ S, forcing | 0-3 H

after 1x 1y 1z; 1x 1y 2z=natural; 1x 2y=natural 2z=natural
    3NT | to_play | 13-16 hcp, stopper w | no major fit, 0-4 y
    2w | fourth_suit | 13+, game force | no major fit, 12+ hcp
    cheap 3w | fourth_suit | 13+, game force | no major fit, 12+ hcp

after 1x 2y=natural 2z=natural
    3z | invitation | 11-12, 4+ z
    3x | invitation | 11-12, 3+ x
    3y | invitation | 11-12, 6+ y
    2NT | invitation | 11-12 hcp, stopper w
    2x | to_play | 11-12, 2+ x

after 1x *y *z *w=fourth_suit
    D<y y | raise | 3+ y
    jump 3NT | natural | 15-18 hcp, stopper w
    NT | natural | stopper w
    z | natural | 5+ z
    x | natural | 6+ x
    y | raise | 3+ y
    x | natural | 5+ x
"""
