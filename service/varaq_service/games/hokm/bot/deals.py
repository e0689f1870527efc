"""What Hokm adds to a trick game: a deal ends as soon as it is decided."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from varaq_service.cards.card import Suit
from varaq_service.games.hokm.modes import HEIGHTS, Mode
from varaq_service.games.hokm.rules import Options, deal_score, hand_size, winning_side
from varaq_service.games.learned.batch import Array
from varaq_service.games.tricks.deals import Deals, by_suit
from varaq_service.games.tricks.ranking import Ranking

A_TRICK = 0.03
"""Beside a deal's 1. It keeps the bot trying in a deal that looks settled."""


def ranking_for(mode: Mode | None, trump: Suit | None) -> Ranking:
    return by_suit(trump, HEIGHTS[mode or Mode.TRUMPS])


@dataclass(kw_only=True)
class HokmDeals(Deals):
    options: Options
    hakem: int

    def is_settled(self) -> Array:
        settled: Array = _decided(self.players)[tuple(self.by_side(self.taken))]
        return settled

    def gather_trick(self) -> None:
        before, was_settled = self.taken.copy(), self.is_settled()
        super().gather_trick()
        self.taken = np.where(was_settled, before, self.taken)

    def standing(self) -> list[Array]:
        taken = self.by_side(self.around(self.taken))
        return [taken, taken == 0, taken >= 6, self.is_seat(self.hakem), self.trumps > 0]

    def scores(self) -> Array:
        """By side."""
        taken = self.by_side(self.taken)
        winners, points = np.vectorize(partial(_score, self.options, self.hakem))(*taken)
        scores: Array = points * (winners == np.arange(len(taken))[:, None])
        return scores


@cache
def _decided(players: int) -> Array:
    """By each side's tricks."""
    tricks = hand_size(players)
    table = np.zeros((tricks + 1,) * (3 if players == 3 else 2), bool)
    for taken in np.ndindex(table.shape):
        table[taken] = sum(taken) <= tricks and winning_side(taken) is not None
    return table


def _score(options: Options, hakem: int, *taken: int) -> tuple[int, int]:
    side, (points, _, _) = deal_score(options, taken, hakem % len(taken))
    return side, points
