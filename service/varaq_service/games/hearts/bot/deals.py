"""What Hearts adds to a trick game: the pass, its limits on leads and discards, and its points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from varaq_service.cards.card import Card
from varaq_service.games.hearts.rules import (
    JACK_POINTS,
    MOON,
    PASS_SIZE,
    PLAYERS,
    QUEEN_POINTS,
    Options,
)
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import Chooser
from varaq_service.games.tricks.deals import ALL, SUITS, Deals, by_suit, count
from varaq_service.games.tricks.playout import chosen

RANKING = by_suit(None)
_, _, HEARTS, _ = SUITS
OPENING_LEAD, QUEEN, JACK = (RANKING.bits[card] for card in (Card.C2, Card.SQ, Card.DJ))
CATCHERS = RANKING.mask_of([Card.SK, Card.SA])
PENALTIES = HEARTS | QUEEN


@dataclass(kw_only=True)
class HeartsDeals(Deals):
    options: Options
    onward: int = 0
    """How many seats on the passed cards go, while they are being chosen."""

    @property
    def has_partners(self) -> bool:
        return False

    @property
    def _prize(self) -> int:
        return JACK if self.options.jack_of_diamonds else 0

    def _is_broken(self) -> Array:
        return ~self.live & (PENALTIES if self.options.queen_breaks_hearts else HEARTS) > 0

    def barred(self) -> Array:
        if not self.played:
            others = np.where(self._is_broken(), 0, HEARTS)
            return np.where(self.live & OPENING_LEAD, ALL ^ OPENING_LEAD, others)
        bar = 0 if self.options.points_on_first_trick else PENALTIES
        return np.where(self.trick & OPENING_LEAD, bar, 0)

    def is_settled(self) -> Array:
        settled: Array = (self.live | self.trick) & (PENALTIES | self._prize) == 0
        return settled

    def marks(self) -> Sequence[int]:
        return QUEEN, CATCHERS, self._prize

    def standing(self) -> list[Array]:
        won = self.around(self.won)
        penalties = _penalties(won)
        has_points = penalties > 0
        return [
            penalties,
            won & self._prize > 0,
            has_points & (has_points.sum(0) == 1),
            has_points.sum(0) > 1,
            count(self.trick & HEARTS),
            self.trick & PENALTIES > 0,
            self._is_broken(),
            np.broadcast_to(np.arange(1, PLAYERS)[:, None] == self.onward, won[1:].shape),
        ]

    def passes(self, onward: int, seats: Sequence[int], policy: Chooser) -> Array:
        """What each of those seats would pass."""
        choosing = self.copy()
        choosing.onward = onward
        for seat in seats:
            choosing.turn = np.full(len(self), seat)
            for _ in range(PASS_SIZE):
                choosing.hands[seat] ^= chosen(choosing, choosing.hands[seat], policy)
        passed: Array = self.hands ^ choosing.hands
        return passed

    def hand_on(self, passed: Array, onward: int) -> None:
        self.hands = self.hands ^ passed | np.roll(passed, onward, 0)
        self.turn = (self.hands & OPENING_LEAD).argmax(0)

    def scores(self) -> Array:
        scores = _penalties(self.won)
        after_a_moon = (0 if self.options.moon_subtracts else MOON) - scores
        scores = np.where(scores.max(0) == MOON, after_a_moon, scores)
        return np.where(self.won & self._prize, scores + JACK_POINTS, scores)


def _penalties(won: Array) -> Array:
    penalties: Array = count(won & HEARTS) + QUEEN_POINTS * (won & QUEEN > 0)
    return penalties
