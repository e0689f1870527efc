"""The Bridge bots' fitted weights."""

from typing import NamedTuple


class AloneWeights(NamedTuple):
    """In tricks, for a bidder with no partner."""

    a_point: float
    a_trump: float
    blind_dummy: float


# From `python -m scripts.fit_hands bridge`.
ALONE = AloneWeights(a_point=0.26, a_trump=0.9, blind_dummy=0.97)

# From `python -m scripts.fit_bridge leads`.
LEADS = (
    (0, 55, -17, 10, -18, 13, -9, 29, 0, 4, -5, 8, 18, 12, -8, 1),
    (-2, 30, -17, 20, -35, 5, -2, 29, -2, 8, 5, 8, 18, -26, -9, 4),
    (9, 19, -17, 12, -35, 3, -1, 29, -5, 0, 4, 8, 18, -9, -11, -7),
    (2, 42, -21, 12, -21, 2, -5, 19, 6, 2, 0, 11, 21, -1, -18, 8),
    (-9, 37, -14, 1, -25, 6, -9, 41, 0, 1, 12, 5, 16, -20, -5, 6),
)
"""For each kind of suit, the weights of `tactics.lead_features`."""
