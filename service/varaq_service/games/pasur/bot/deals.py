"""Deals of Pasur with every hand known."""

from dataclasses import dataclass
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from varaq_service.games.learned.batch import Array, Batch
from varaq_service.games.pasur.bot.piles import (
    JACK,
    KINDS,
    ONE_OF,
    RANK_OF,
    TAKER,
    capture_worths,
    clubs,
    offers,
    points,
    taken_by,
)
from varaq_service.games.pasur.rules import Options, hand_size, side_of
from varaq_service.games.pasur.scoring import (
    CLUBS_NEEDED,
    CLUBS_POINTS,
    POINTS_PER_PACK,
    SUR_POINTS,
)

CLUBS_PER_PACK = 13
_CAPTURES_OF = RANK_OF[:, None] == TAKER


class Plays(NamedTuple):
    """What the seat to play may do, deal by deal."""

    owner: Array
    """The deal of each play."""
    cards: Array
    taken: Array

    def take(self, plays: Array) -> tuple[Array, Array]:
        return self.cards[plays], self.taken.take(plays, 1)


@dataclass(kw_only=True)
class PasurDeals(Batch):
    """The same seat is to play in them all."""

    options: Options
    hands: Array
    table: Array
    stock: Array
    """A row for each card, with its kind."""
    unplayed: Array
    """The cards in the hands and the stock, as one pile."""
    passed_over: Array
    """By seat and rank, the best offer that lay there as the seat took nothing with this hand."""

    # A row for each side
    points: Array
    clubs: Array
    surs: Array
    took_last: Array

    @property
    def seat(self) -> int:
        return int(self.turn[0])

    @property
    def side(self) -> int:
        return side_of(self.seat, len(self.hands))

    @property
    def packs(self) -> int:
        return self.options.packs or 1

    @property
    def surs_count(self) -> bool:
        return bool(len(self.stock)) or self.options.last_hand_surs

    @property
    def cards_in_hands(self) -> int:
        return int(self.hands[..., 0].sum())

    def fill_hands(self) -> None:
        size = hand_size(len(self.stock), len(self.hands))
        self.passed_over = np.zeros_like(self.passed_over)
        for hand in self.hands:
            for cards in self.stock[:size]:
                hand += ONE_OF.take(cards, 1)
            self.stock = self.stock[size:]

    def plays(self) -> Plays:
        """Of captures that differ only in suits, it lists the most valuable."""
        deals, cards = np.divmod(np.flatnonzero(self.hands[self.seat].T > 0), KINDS)
        possible = np.ascontiguousarray(capture_worths(self.table).T > 0)
        possible = possible.take(deals, 0) & _CAPTURES_OF.take(cards, 0)
        takers, captures = np.divmod(np.flatnonzero(possible), len(TAKER))
        ways = np.bincount(takers, minlength=len(cards))
        held = np.repeat(np.arange(len(cards)), np.maximum(ways, 1))
        taken = np.zeros((KINDS, len(held)), np.int8)
        taken[:, ways[held] > 0] = taken_by(captures, self.table.take(deals[takers], 1))
        return Plays(deals[held], cards[held], taken)

    def play(self, cards: Array, taken: Array) -> None:
        side, played, takes = self.side, ONE_OF.take(cards, 1), taken.any(0)
        won = taken + played * takes
        self.hands[self.seat] -= played
        passed_over = self.passed_over[self.seat]
        np.maximum(passed_over, offers(self.table) * ~takes, out=passed_over)
        self.unplayed = self.unplayed - played
        self.table = self.table + played - won
        self.points[side] += points(won)
        self.clubs[side] += clubs(won)
        self.surs[side] += ~self.table.any(0) & (RANK_OF[cards] != JACK) & self.surs_count
        self.took_last &= ~takes
        self.took_last[side] |= takes
        self.turn = (self.turn + 1) % len(self.hands)

    def scores(self) -> Array:
        """By side. Before the end, the points still in play are shared out as chance would."""
        sides, packs = len(self.points), self.packs
        is_over = not len(self.stock) and not self.cards_in_hands
        keeps_the_table = self.took_last & is_over
        card_points = self.points + points(self.table) * keeps_the_table
        held = (self.clubs + clubs(self.table) * keeps_the_table).astype(int)
        left = 0 if is_over else CLUBS_PER_PACK * packs - held.sum(0)
        needed = np.maximum(CLUBS_NEEDED * packs - held, 0)
        scores = card_points + CLUBS_POINTS * packs * _chances_of_clubs(sides)[needed, left]
        scores[scores == POINTS_PER_PACK * packs] = self.options.sweep_score * packs
        if not is_over:
            scores += ((POINTS_PER_PACK - CLUBS_POINTS) * packs - card_points.sum(0)) / sides
        surs = self.surs - self.surs.min(0) * self.options.surs_cancel
        with_surs: Array = scores + SUR_POINTS * surs.astype(int)
        return with_surs


@cache
def _chances_of_clubs(sides: int) -> Array:
    """That a side gets those that it needs, by how many it needs and how many are left."""

    def chance(needed: int, left: int) -> float:
        enough = range(needed, left + 1)
        ways: int = sum(comb(left, got) * (sides - 1) ** (left - got) for got in enough)
        return ways / float(sides**left)

    counts = range(2 * CLUBS_PER_PACK + 1)
    return np.array([[chance(needed, left) for left in counts] for needed in counts])
