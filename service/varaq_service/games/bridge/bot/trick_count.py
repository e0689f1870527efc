"""Estimates what a declarer takes with all the cards in view, far faster than the solver.

A small network adds up what each suit would be worth alone. `scripts/fit_bridge.py` fits it to the
solver, and must be run again after a change to the features.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple, Self

import numpy as np

from varaq_service.games.bridge.bot.masks import NO_TRUMPS, Holdings, points_in
from varaq_service.games.bridge.bot.tactics import REMEMBERED, suit_tricks
from varaq_service.games.learned.batch import Array, Batch
from varaq_service.games.learned.policy import Menu, features, learned

TRICKS = 13
CERTAIN = 256
"""Chances are whole numbers up to this, so that their sums are the same on any machine."""
NETWORKS = {True: "bridge-suits", False: "bridge-no-trumps"}
"""By whether there are trumps."""

_STEPS, _SUREST = 16, 7
_CHANCES = np.array(
    [round(CERTAIN / (1 + exp(_SUREST - step / _STEPS))) for step in range(2 * _SUREST * _STEPS)]
)

Layout = tuple[int, int, int, int]
"""One suit's cards, from one of the declaring side's hands."""


class Case(NamedTuple):
    hands: Sequence[Holdings]
    """From the declarer's."""
    trump: int


def chances(cases: Sequence[Case]) -> Array:
    """A row for each case, with the chance of each number of tricks from 0."""
    at_least = np.zeros((len(cases), TRICKS + 2), int)
    at_least[:, 0] = CERTAIN
    for has_trumps, name in NETWORKS.items():
        if rows := [n for n, case in enumerate(cases) if (case.trump != NO_TRUMPS) == has_trumps]:
            log_odds = learned(name).merits(menu_of([cases[n] for n in rows]))
            steps = ((log_odds + _SUREST) * _STEPS).round().astype(int)
            at_least[rows, 1:-1] = _CHANCES.take(steps, mode="clip").reshape(-1, TRICKS)
    return -np.diff(np.minimum.accumulate(at_least, 1))


def menu_of(cases: Sequence[Case]) -> Menu:
    """Each case's options are to take at least 1 trick, at least 2, and so on."""
    tables = list(map(_Table.of, cases))
    suits = np.array([[suit.features for suit in table.suits] for table in tables])
    is_turned, cashed, left = np.array([(t.is_turned, t.cashed, t.left) for t in tables]).T
    side_suits = suits[:, cases[0].trump != NO_TRUMPS :]
    situations = [is_turned, cashed, left, suits.reshape(len(cases), -1).T, side_suits.sum(1).T]
    numbers = np.arange(len(cases))
    owner, goal = numbers.repeat(TRICKS), np.tile(np.arange(1, TRICKS + 1), len(cases))
    facts = goal >= TRICKS - 1, goal == TRICKS, goal <= cashed[owner], goal > left[owner]
    options = features([2 * goal, *(4 * fact for fact in facts)])
    return Menu(Batch(turn=numbers, number=numbers), features(situations), options, owner)


class _Suit(NamedTuple):
    """One suit, as if it were played alone."""

    features: tuple[int, ...]
    """The first two say how good it is for us."""
    alone: tuple[int, int]
    """What each of our hands could cash with no help from the other."""
    their_quick: int
    """The defenders' tricks before they lose one."""
    before_a_ruff: int
    """Those that they take before one of our hands runs out."""


class _Table(NamedTuple):
    suits: list[_Suit]
    """Trumps come first, and then our best."""
    is_turned: bool
    """So that the hand with the longer trumps comes first."""
    cashed: int
    """What one of our hands takes once it has the lead."""
    left: int
    """What remains after the defenders' top tricks."""

    @classmethod
    def of(cls, case: Case) -> Self:
        mine, left, partner, right = case.hands
        is_turned = partner[case.trump].bit_count() > mine[case.trump].bit_count()
        around = (partner, right, mine, left) if is_turned else case.hands
        others = list(map(_suit, list(zip(*around, strict=True))[:NO_TRUMPS]))
        trumps = [others.pop(case.trump)] if case.trump != NO_TRUMPS else []
        suits = [*trumps, *sorted(others, reverse=True)]
        lost = sum(suit.their_quick for suit in trumps or others)
        lost += sum(suit.before_a_ruff for suit in others if trumps)
        alone = [sum(suit.alone[hand] for suit in suits) for hand in (0, 1)]
        cashed = alone[0] if trumps else max(alone)
        return cls(suits, is_turned, min(cashed, TRICKS - lost), TRICKS - lost)


@lru_cache(REMEMBERED)
def _suit(layout: Layout) -> _Suit:
    mine, left, partner, right = layout
    quick, total = suit_tricks(*layout)
    their_quick, their_total = suit_tricks(left, partner, right, mine)
    alone = suit_tricks(mine, left, 0, right)[0], suit_tricks(partner, right, 0, left)[0]
    lengths = list(map(int.bit_count, layout))
    short, long = sorted(lengths[::2])
    honours = [(mine | partner) >> height & 1 for height in range(14, 8, -1)]
    row = (
        total - their_total,
        short + long,
        *lengths,
        *map(points_in, layout),
        *honours,
        *alone,
        quick,
        total,
        their_quick,
        long,
        max(lengths[1::2]),
        quick > 0,
        max(0, their_total - total),
        _onside(layout),
        # The hands that can win the first round, and so be reached in this suit
        *(layout[seat] > layout[seat - 1] | layout[seat - 3] for seat in range(4)),
        # Beside trumps: losers at once, losers in all, and cards to ruff
        min(their_quick, short),
        min(short, 3) - sum(honours[: min(short, 3)]),
        max(0, min(long, 4) - max(short, quick)),
    )
    return _Suit(row, alone, their_quick, min(their_quick, short))


def _onside(layout: Layout) -> int:
    """How the finesses lie for us: a king or queen is well placed just after the card above it."""
    placed = 0
    for seat in range(4):
        for height in (13, 12):
            if layout[seat] >> height & 1:
                over, under = layout[seat - 1] >> height + 1 & 1, layout[seat - 3] >> height + 1 & 1
                placed += (over - under) * (-1 if seat % 2 else 1)
    return placed
