"""What a bot is given. It holds no hidden card, so a bot cannot cheat."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic

from msgspec import Struct

from varaq_service.cards.card import Card
from varaq_service.cards.game import DetailsT, Game, OptionsT
from varaq_service.cards.move import Move
from varaq_service.cards.piles import Pile, Place, hand_of


class Sight(Struct, Generic[OptionsT, DetailsT], frozen=True):
    """A game from the chair of a seat that is to act."""

    seat: int
    options: OptionsT
    dealer: int
    scores: tuple[int, ...]
    piles: dict[Place, Pile]
    details: DetailsT
    legal_moves: list[Move]

    def cards(self, place: Place) -> list[Card]:
        return [Card(name) for name in self.piles[place].cards]

    @property
    def hand(self) -> list[Card]:
        return self.cards(hand_of(self.seat))


Bot = Callable[[Sight[OptionsT, DetailsT], Random], Move]


def sight_of(game: Game[OptionsT, DetailsT], seat: int) -> Sight[OptionsT, DetailsT]:
    piles = {pile.place: pile for pile in game.piles(seat)}
    details, moves = game.details(seat), game.legal_moves(seat)
    return Sight(seat, game.options, game.dealer, tuple(game.scores), piles, details, moves)


def random_bot(sight: Sight[Any, Any], chance: Random) -> Move:
    return chance.choice(sight.legal_moves)
