"""Moves, and the verbs that a game reads them with."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from varaq_service.cards.card import Cards

Words = tuple[str, ...]


class Move(Struct, frozen=True):
    """A move in its canonical spelling and in parts. Two moves are the same if `text` is."""

    text: str
    cards: Cards = ()
    source: str = ""
    destination: str = ""
    targets: tuple[str, ...] = ()
    stem: str = ""
    """The text without its trailing clause, where it has one that a player may leave out."""

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]


@dataclass(frozen=True, eq=False)
class Verb:
    """One kind of move that a game understands."""

    name: str
    example: str
    read: Callable[[Words], Move | None]
    """The move that the words after the verb spell, legal or not. They are in lower case."""
    aliases: Words = ()
    required: bool = False
    """Whether the verb must be written. Otherwise the words after it will do alone."""


def lone_verb(move: Move, *aliases: str) -> Verb:
    """The verb of a move that is one word."""
    return Verb(move.text, move.text, lambda words: None if words else move, aliases, required=True)


RESIGN = Move("resign")
UNDO = Move("undo")
