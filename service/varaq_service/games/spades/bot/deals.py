"""What Spades adds to a trick game: the bids, and no lead of a spade until one has been played."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from varaq_service.cards.card import Suit
from varaq_service.games.learned.batch import Array
from varaq_service.games.spades.scoring import (
    BAG_LIMIT,
    NIL,
    Options,
    Standing,
    new_bags,
    scores_of,
)
from varaq_service.games.tricks.deals import TRUMPS, Deals, by_suit, count

RANKING = by_suit(Suit.SPADES)


@dataclass(kw_only=True)
class SpadesDeals(Deals):
    options: Options
    bids: Array

    def barred(self) -> Array:
        return np.where(~self.live & TRUMPS | self.played, 0, TRUMPS)

    def standing(self) -> list[Array]:
        bids, taken = self.around(self.bids), self.around(self.taken)
        counted = taken * ((bids != NIL) | self.options.nil_tricks_count)
        needs = self.by_side(bids - counted)
        left = count(self.own(self.hands)).astype(int)
        return [
            bids,
            (bids - taken).clip(-2, 6),
            (bids == NIL) & (taken == 0),
            ((bids == NIL) & (taken == 0) & self.is_seat(self.winner))[1:] & bool(self.played),
            (bids == NIL) & (taken > 0),
            needs.clip(0),
            needs > 0,
            needs > left,
            (left - needs).clip(0, 6),
            (left - needs.clip(0).sum(0)).clip(-2, 6),
            np.full(len(self), self.options.bag_penalty > 0),
        ]

    def scores(self, blind: tuple[bool, ...], bags: tuple[int, ...]) -> tuple[Array, Array]:
        """By side, and the share of a penalty that each then owes for the bags that it carries."""
        seats = [
            [Standing(*each, is_blind) for each in zip(bids, taken, strict=True)]
            for bids, taken, is_blind in zip(
                self.bids.tolist(), self.taken.tolist(), blind, strict=True
            )
        ]
        sides = [
            [_score(self.options, carried, *side) for side in zip(*seats[n::2], strict=True)]
            for n, carried in enumerate(bags)
        ]
        scores, carried = np.array(sides).transpose(2, 0, 1)
        return scores, carried * self.options.bag_penalty / BAG_LIMIT


@lru_cache(1 << 12)
def _score(options: Options, carried: int, *side: Standing) -> tuple[int, int]:
    points = sum(points for points, _, _ in scores_of(options, side, carried))
    return points, (carried + new_bags(options, side)) % BAG_LIMIT
