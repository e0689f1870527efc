"""Pasur's piles as arrays: a row for each kind of card, and a column for each pile.

Suits matter only for clubs and the ten of diamonds, so there are 27 kinds.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from varaq_service.cards.card import PACK, Card, Rank, Suit
from varaq_service.games.learned.batch import Array
from varaq_service.games.pasur.rules import ELEVEN
from varaq_service.games.pasur.scoring import CARD_POINTS

RANKS, KINDS = 13, 27
PLAIN, CLUBS, TEN_OF_DIAMONDS = slice(RANKS), slice(RANKS, 2 * RANKS), 2 * RANKS
TEN, JACK = Rank.TEN - 1, Rank.JACK - 1
"""Ranks count from 0 here."""


def kind_of(card: Card) -> int:
    if card is Card.DT:
        return TEN_OF_DIAMONDS
    return card.pips - 1 + RANKS * (card.suit is Suit.CLUBS)


_SAMPLES = [next(card for card in PACK if kind_of(card) == kind) for kind in range(KINDS)]
RANK_OF = np.array([card.pips - 1 for card in _SAMPLES])
POINTS_OF = np.array([CARD_POINTS[card] for card in _SAMPLES], np.int8)
ONE_OF = np.eye(KINDS, dtype=np.int8)


def pile_of(cards: Iterable[Card]) -> Array:
    kinds = np.array([kind_of(card) for card in cards], int)
    return np.bincount(kinds, minlength=KINDS).astype(np.int8)[:, None]


def total(piles: Array) -> Array:
    totals: Array = piles.sum(-2, dtype=np.int8)
    return totals


def points(piles: Array) -> Array:
    return total(piles * POINTS_OF[:, None])


def clubs(piles: Array) -> Array:
    return total(piles[..., CLUBS, :])


def by_rank(piles: Array) -> Array:
    ranks: Array = piles[PLAIN] + piles[CLUBS]
    ranks[TEN] += piles[TEN_OF_DIAMONDS]
    return ranks


def _sums(pips: int, highest: int) -> Iterator[tuple[int, ...]]:
    """Every way for numerals to make so many pips."""
    if not pips:
        yield ()
    for first in range(min(pips, highest), 0, -1):
        yield from ((first, *rest) for rest in _sums(pips - first, first))


# A capture is a rank and the ranks that it takes. A jack's takes more than is listed.
_CAPTURES = [(n, taken) for n in range(1, ELEVEN) for taken in _sums(ELEVEN - n, ELEVEN)]
_CAPTURES += [(ELEVEN, ()), (Rank.QUEEN, (Rank.QUEEN,)), (Rank.KING, (Rank.KING,))]
TAKER = np.array([pips - 1 for pips, _ in _CAPTURES])
_NEEDS = np.array([[taken.count(n + 1) for _, taken in _CAPTURES] for n in range(RANKS)], np.int8)
_OF_TAKER = [slice(*ends) for ends in pairwise(np.searchsorted(TAKER, range(RANKS + 1)))]
_JACKS_CAPTURE = _OF_TAKER[JACK].start

# A slot is the best card of a rank on the table, or the second best, and so on.
_SLOT_RANK, _SLOT_DEPTH = np.nonzero(np.arange(ELEVEN) < _NEEDS.max(1)[:, None])
_USES = (_NEEDS[_SLOT_RANK] > _SLOT_DEPTH[:, None]).T.astype(np.float32)
_MISSING = -128
MOST_WORTH = 30
_WORTH_OF = (1 + 3 * POINTS_OF + 2 * (np.arange(KINDS) // RANKS == 1)).astype(np.int8)[:, None]
"""A rough scale for a policy's features, which also puts the kinds of a rank in order."""


def capture_worths(tables: Array) -> Array:
    """A row for each capture: roughly what it would take, or at most 0 if it cannot be made."""
    ranks, depth = _SLOT_RANK, _SLOT_DEPTH[:, None].astype(np.int8)
    tens = tables[TEN_OF_DIAMONDS] * (ranks == TEN)[:, None]
    plain, club = _WORTH_OF[PLAIN][ranks], _WORTH_OF[CLUBS][ranks]
    slots = plain + (club - plain) * (tables[CLUBS][ranks] > depth)
    slots = np.maximum(slots, _WORTH_OF[TEN_OF_DIAMONDS] * (tens > depth))
    worths: Array = _USES @ np.where(by_rank(tables)[ranks] > depth, slots, np.float32(_MISSING))
    worths[_JACKS_CAPTURE] = (tables * _WORTH_OF)[RANK_OF <= JACK].sum(0, dtype=np.int16)
    return worths


def offers(tables: Array) -> Array:
    """A row for each rank: what its best capture is worth, or 0."""
    worths = capture_worths(tables)
    best = np.array([worths[captures].max(0, initial=0) for captures in _OF_TAKER])
    return best.clip(0, MOST_WORTH).astype(np.int16)


def taken_by(captures: Array, tables: Array) -> Array:
    """The most valuable cards that make each capture."""
    needs = _NEEDS.take(captures, 1)
    needs[: JACK + 1] += by_rank(tables)[: JACK + 1] * (captures == _JACKS_CAPTURE)
    tens = np.minimum(needs[TEN], tables[TEN_OF_DIAMONDS])
    needs[TEN] -= tens
    of_clubs = np.minimum(needs, tables[CLUBS])
    return np.vstack([needs - of_clubs, of_clubs, tens])
