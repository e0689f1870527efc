"""What a hand of Spades is worth."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from varaq_service.cards.card import SUITS, Card, Suit, of_suit
from varaq_service.games.tricks.sense import honours


class Weights(NamedTuple):
    """In tricks. Honours run from the ace down."""

    spade_honours: tuple[float, ...]
    by_spades: tuple[float, ...]
    """For one spade, two, and so on. Each beyond the last is a trick."""
    side_honours: tuple[float, ...]
    ruff: float


# From `python -m scripts.fit_hands spades`.
FITTED = Weights(
    spade_honours=(1.03, 0.77, 0.55, 0.3),
    by_spades=(-0.11, 0.08, 0.52, 1.08, 1.71),
    side_honours=(1.01, 0.73, 0.27),
    ruff=1.12,
)
_RUFFS_BY_LENGTH = {0: 1.0, 1: 0.6, 2: 0.25}
_LONG_SUIT = 5
CAUTION = 0.4
"""A failed contract costs more than a bag, so a bid is this much below the hand's worth."""


class Holding(NamedTuple):
    """What one suit of a hand brings."""

    tricks: float
    ruffs: float
    """The ruffs that a side suit allows, or that the spades can afford."""


def expected_tricks(hand: Sequence[Card], weights: Weights = FITTED) -> float:
    *sides, spades = (holding(suit, of_suit(suit, hand), weights) for suit in SUITS)
    ruffs = min(sum(side.ruffs for side in sides), spades.ruffs)
    return spades.tricks + ruffs + sum(side.tricks for side in sides)


def holding(suit: Suit, held: Sequence[Card], weights: Weights = FITTED) -> Holding:
    if suit is Suit.SPADES:
        counted = min(len(held), len(weights.by_spades))
        length = (0, *weights.by_spades)[counted] + len(held) - counted
        return Holding(length + honours(held, weights.spade_honours), weights.ruff * len(held) / 3)
    # An honour needs lower cards to guard it, and in a long suit it will be trumped.
    tricks = (
        honours(held, weights.side_honours[: len(held)]) * _LONG_SUIT / max(_LONG_SUIT, len(held))
    )
    return Holding(tricks, weights.ruff * _RUFFS_BY_LENGTH.get(len(held), 0))


def nil_risk(hand: Sequence[Card]) -> float:
    """Roughly the chance of being forced to take a trick. The hand is sorted, aces high."""
    return 1 - prod(nil_safety(suit, of_suit(suit, hand)) for suit in SUITS)


def nil_safety(suit: Suit, held: Sequence[Card]) -> float:
    safety = 0.3 ** max(0, len(held) - 3) if suit is Suit.SPADES else 1
    # The lowest card must duck the first round, the next the second, and so on.
    for position, card in enumerate(held[:3]):
        if suit is Suit.SPADES:
            safety *= 1 - min(1, max(0, card.height - 7) / 7) ** 2
        else:
            safety *= 1 - (max(0, card.height - 4 - 2 * position) / 12) ** 2
    return safety
