"""The Bridge bots' fitted weights."""

from typing import NamedTuple


class TrickWeights(NamedTuple):
    features: tuple[float, ...]
    evens: tuple[float, ...]
    """From the first trick to the last, the estimate that gives an even chance of taking it."""
    slope: float
    """What one trick more in the estimate adds to those log odds."""


class AloneWeights(NamedTuple):
    """In tricks, for a bidder with no partner."""

    a_point: float
    a_trump: float
    blind_dummy: float


# From `python -m scripts.fit_hands bridge`.
ALONE = AloneWeights(a_point=0.26, a_trump=0.9, blind_dummy=0.97)

# From `python -m scripts.fit_bridge tricks`.
# fmt: off
# The error's standard deviation is 1.03 tricks.
NO_TRUMP_TRICKS = TrickWeights(
    (-0.26, -0.4, 0.02, 0.04, -0.02, 0.16, 0.62, 0.78, 0.48, 0.28, 0.11, -0.12, 0.05, -0.22, -0.04,
     0.14, 0.02, 0.14, 0.51, -0.12, -0.22, 0.62, 0.09),
    (0.24, 1.53, 2.48, 3.43, 4.49, 5.42, 6.43, 7.36, 8.43, 9.49, 10.33, 11.25, 12.43),
    1.70,
)
# The error's standard deviation is 0.89 tricks.
SUIT_TRICKS = TrickWeights(
    (-1.01, -0.04, 0.28, 0.08, -0.41, 0.13, 1.19, 0.84, 0.48, 0.29, 0.13, -0.02, 0.08, 0.05, -0.12,
     0.11, 1.07, 0.63, 0.31, 0.19, 0.08, 0.72, 0.68, -0.02, -0.33, 0.15, 0.01, -0.13, -0.22, -0.13,
     0.35, 0.04, -0.35, -0.07, 0.18, 0.06, -0.12, -0.19, 0.02),
    (0.37, 1.56, 2.56, 3.55, 4.56, 5.57, 6.48, 7.42, 8.43, 9.37, 10.42, 11.41, 12.33),
    2.14,
)
# fmt: on

# From `python -m scripts.fit_bridge leads`.
LEADS = (
    (0, 55, -17, 10, -18, 13, -9, 29, 0, 4, -5, 8, 18, 12, -8, 1),
    (-2, 30, -17, 20, -35, 5, -2, 29, -2, 8, 5, 8, 18, -26, -9, 4),
    (9, 19, -17, 12, -35, 3, -1, 29, -5, 0, 4, 8, 18, -9, -11, -7),
    (2, 42, -21, 12, -21, 2, -5, 19, 6, 2, 0, 11, 21, -1, -18, 8),
    (-9, 37, -14, 1, -25, 6, -9, 41, 0, 1, 12, 5, 16, -20, -5, 6),
)
"""For each kind of suit, the weights of `tactics.lead_features`."""
