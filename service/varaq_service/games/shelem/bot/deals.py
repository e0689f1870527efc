"""What Shelem adds to a trick game: the hakem's bid, its first lead, and the card points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from varaq_service.cards.card import PACK, Card, Rank, Suit
from varaq_service.games.learned.batch import Array
from varaq_service.games.shelem.scoring import (
    ALL_POINTS,
    BID_STEP,
    TRICK_POINTS,
    Options,
    card_points,
    hakem_score,
)
from varaq_service.games.tricks.deals import ALL, TRUMPS, Deals, by_suit, count

# Whichever suit is trumps, a rank has the same bits.
ACES, TENS, FIVES = (
    by_suit(None).mask_of(card for card in PACK if card.rank is rank)
    for rank in (Rank.ACE, Rank.TEN, Rank.FIVE)
)
_POINTS = {ACES: card_points(Card.SA), TENS: card_points(Card.ST), FIVES: card_points(Card.S5)}


class Contract(NamedTuple):
    """A deal that is ready for its first lead."""

    hakem: int
    bid: int
    hands: list[int]

    @classmethod
    def of(cls, hakem: int, bid: int, hands: Sequence[Sequence[Card]], trump: Suit) -> Self:
        bits = by_suit(trump).bits
        return cls(hakem, bid, [sum(map(bits.__getitem__, hand)) for hand in hands])


@dataclass(kw_only=True)
class ShelemDeals(Deals):
    options: Options
    hakem: Array
    bid: Array

    @classmethod
    def of(cls, contracts: Sequence[Contract], options: Options) -> Self:
        hakem, bid, hands = (np.array(each).T.copy() for each in zip(*contracts, strict=True))
        deals = cls.dealt(hands, turn=hakem, trumps=TRUMPS, options=options, hakem=hakem, bid=bid)
        deals.buried[hakem, deals.number] = ALL ^ hands.sum(0)
        return deals

    def barred(self) -> Array:
        return np.where(self.live == ALL, ALL ^ TRUMPS, 0)

    def marks(self) -> Sequence[int]:
        return ACES, TENS, FIVES

    def _defenders_points(self) -> Array:
        even, odd = self.by_side(_points(self.won) + TRICK_POINTS * self.taken)
        points: Array = np.where(self.hakem % 2, even, odd)
        return points

    def standing(self) -> list[Array]:
        lost = self._defenders_points()
        to_spare = (ALL_POINTS - self.bid - lost) // BID_STEP
        in_play = _points(self.live & ~self.own(self.buried)) + TRICK_POINTS * count(
            self.own(self.hands)
        )
        return [
            self.is_seat(self.hakem),
            self.bid // BID_STEP - 20,
            lost // BID_STEP,
            lost == 0,
            to_spare.clip(-1, 16),
            to_spare < 0,
            in_play // BID_STEP,
            _points(self.trick) // BID_STEP,
        ]

    def scores(self) -> Array:
        """By side."""
        lost = self._defenders_points()
        score = np.vectorize(partial(_score, self.options))(self.bid, ALL_POINTS - lost)
        return np.where(self.hakem % 2, [lost, score], [score, lost])


def _points(cards: Array) -> Array:
    points: Array = np.sum([each * count(cards & rank) for rank, each in _POINTS.items()], 0, int)
    return points


def _score(options: Options, bid: int, points: int) -> int:
    return hakem_score(options, bid, points)[0]
