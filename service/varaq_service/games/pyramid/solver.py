"""Looks for a win with the stock in view. It serves the dealer, and no bot may use it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from varaq_service.cards.card import Card
from varaq_service.cards.shuffle import Draw
from varaq_service.games.pyramid.layout import PAIR, free_cards, overlaps
from varaq_service.games.solitaire.game import SolvedDeal
from varaq_service.games.solitaire.removals import place_name, removal
from varaq_service.games.solitaire.search import search
from varaq_service.games.solitaire.talon import WASTE
from varaq_service.games.solitaire.talon_deals import Cycle, Play, solved_deal

MOST_POSITIONS = 600


class Position(NamedTuple):
    pyramid: tuple[Card | None, ...]
    talon: Cycle

    def without(
        self, places: Sequence[int], stop: tuple[int, bool] | None = None
    ) -> tuple[Play, "Position"]:
        pyramid, names = list(self.pyramid), [place_name(place) for place in places]
        for place in places:
            pyramid[place] = None
        if stop is None:
            return Play(removal(names).text), Position(tuple(pyramid), self.talon)
        play = Play(removal([*names, WASTE.name]).text, self.talon.cards[stop[0]])
        return play, Position(tuple(pyramid), self.talon.without(*stop))


def winnable_deal(pack: Sequence[Card], rows: int, redeals: int | None, draw: Draw) -> SolvedDeal:
    talon = Cycle(tuple(range(len(overlaps(rows)), len(pack))), redeals=redeals)
    return solved_deal(pack, talon, partial(solve, rows), draw)


def solve(rows: int, deck: Sequence[Card], talon: Cycle) -> list[Play] | None:
    start = Position(tuple(deck[: len(overlaps(rows))]), talon)
    return search(start, partial(_plays, rows, deck), lambda at: not at.pyramid[0], MOST_POSITIONS)


def _plays(rows: int, deck: Sequence[Card], at: Position) -> Iterator[tuple[Play, Position]]:
    """The plays worth trying, the likeliest first."""
    free = {place: card.pips for place, card in free_cards(at.pyramid, rows).items()}
    for place, pips in free.items():
        if pips == PAIR:
            yield at.without([place])
            return
    for later, earlier in combinations(reversed(free), 2):
        if free[earlier] + free[later] == PAIR:
            yield at.without([earlier, later])
    # Of equal cards, the one nearest the base holds the most up.
    partners = {PAIR - pips: place for place, pips in free.items()}
    for stop in at.talon.stops():
        pips = deck[at.talon.cards[stop[0]]].pips
        if pips in partners:
            yield at.without([partners.pop(pips)], stop)
        elif pips == PAIR and stop[0] == at.talon.drawn - 1:
            yield at.without([], stop)
