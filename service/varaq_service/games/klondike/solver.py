"""Looks for a win with every card in view. It serves the dealer, and no bot may use it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from varaq_service.cards.card import PACK, SUITS, Card, Cards, Rank
from varaq_service.cards.shuffle import Draw
from varaq_service.games.klondike.building import COLUMN_SIZES, FOUNDATIONS, builds_on, is_spare
from varaq_service.games.solitaire.columns import column_name, transfer
from varaq_service.games.solitaire.game import SolvedDeal
from varaq_service.games.solitaire.search import search
from varaq_service.games.solitaire.talon import WASTE
from varaq_service.games.solitaire.talon_deals import Cycle, Play, solved_deal

MOST_POSITIONS = 400

_TAKES = {top: [card for card in PACK if builds_on(card, top)] for top in PACK}
_KINGS = [card for card in PACK if card.rank is Rank.KING]
_SUIT_INDEX = {card: SUITS.index(card.suit) for card in PACK}


class Position(NamedTuple):
    columns: tuple[Cards, ...]
    hidden: tuple[int, ...]
    heights: tuple[int, ...]
    """Of the foundations, in the order of the suits."""
    talon: Cycle

    def can_found(self, card: Card) -> bool:
        return card.pips == self.heights[_SUIT_INDEX[card]] + 1

    def moved(self, source: int, count: int, destination: int | None) -> tuple[Play, "Position"]:
        """Cards from a column go to another, or to their foundation."""
        columns, hidden = list(self.columns), list(self.hidden)
        columns[source], cards = columns[source][:-count], columns[source][-count:]
        hidden[source] = max(0, min(hidden[source], len(columns[source]) - 1))
        lifted = Position(tuple(columns), tuple(hidden), self.heights, self.talon)
        move, after = lifted._laid(column_name(source), cards, destination)
        return Play(move), after

    def drawn(
        self, stop: tuple[int, bool], card: Card, destination: int | None
    ) -> tuple[Play, "Position"]:
        lifted = Position(self.columns, self.hidden, self.heights, self.talon.without(*stop))
        move, after = lifted._laid(WASTE.name, (card,), destination)
        return Play(move, self.talon.cards[stop[0]]), after

    def _laid(self, source: str, cards: Cards, destination: int | None) -> tuple[str, "Position"]:
        columns, heights = list(self.columns), list(self.heights)
        if destination is None:
            name = FOUNDATIONS[cards[0].suit]
            heights[_SUIT_INDEX[cards[0]]] += 1
        else:
            name = column_name(destination)
            columns[destination] += cards
        after = Position(tuple(columns), self.hidden, tuple(heights), self.talon)
        return transfer(source, name, len(cards)).text, after


def winnable_deal(cards_drawn: int, redeals: int | None, draw: Draw) -> SolvedDeal:
    talon = Cycle(tuple(range(sum(COLUMN_SIZES), len(PACK))), cards_drawn, redeals)
    return solved_deal(PACK, talon, solve, draw)


def solve(deck: Sequence[Card], talon: Cycle) -> list[Play] | None:
    blocks = pairwise(accumulate(COLUMN_SIZES, initial=0))
    columns = tuple(tuple(deck[start:end]) for start, end in blocks)
    start = Position(columns, tuple(size - 1 for size in COLUMN_SIZES), (0,) * len(SUITS), talon)
    return search(
        start, partial(_plays, deck), lambda at: sum(at.heights) == len(PACK), MOST_POSITIONS
    )


def _plays(deck: Sequence[Card], at: Position) -> Iterator[tuple[Play, Position]]:
    """The plays worth trying, the likeliest first."""
    filled = sorted((n for n, cards in enumerate(at.columns) if cards), key=lambda n: -at.hidden[n])
    founders = [n for n in filled if at.can_found(at.columns[n][-1])]
    for source in founders:
        if is_spare(at.columns[source][-1], dict(zip(SUITS, at.heights, strict=True))):
            yield at.moved(source, 1, None)
            return
    homes = {card: n for n in filled for card in _TAKES[at.columns[n][-1]]}
    if () in at.columns:
        homes |= dict.fromkeys(_KINGS, at.columns.index(()))
    for source in filled:
        cards, hidden = at.columns[source], at.hidden[source]
        if cards[hidden] in homes and (hidden or cards[0].rank is not Rank.KING):
            yield at.moved(source, len(cards) - hidden, homes[cards[hidden]])
    for source in founders:
        yield at.moved(source, 1, None)
    for stop in at.talon.stops():
        card = deck[at.talon.cards[stop[0]]]
        if at.can_found(card):
            yield at.drawn(stop, card, None)
        if card in homes:
            yield at.drawn(stop, card, homes[card])
    yield from _splits(at, homes)


def _splits(at: Position, homes: dict[Card, int]) -> Iterator[tuple[Play, Position]]:
    """Moves of part of a column, each of which frees a card for its foundation."""
    for source, cards in enumerate(at.columns):
        for cut in range(at.hidden[source] + 1, len(cards)):
            if cards[cut] in homes and at.can_found(cards[cut - 1]):
                yield at.moved(source, len(cards) - cut, homes[cards[cut]])
