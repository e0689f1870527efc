"""What each viewer is given at one version of a game, kept for the checks to compare."""

from typing import NamedTuple

from msgspec import json, to_builtins

from varaq_service.cards.game import AnyGame
from varaq_service.cards.move import Move
from varaq_service.cards.piles import Pile
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.wording import difference
from varaq_service.table import codec
from varaq_service.table.table import Table


class View(NamedTuple):
    piles: list[Pile]
    details: bytes
    legal_moves: list[Move]
    extra_moves: list[Move]

    def difference(self, other: "View") -> tuple[str, str] | None:
        """The name of the first part that differs, and how it does."""
        for name, mine, theirs in zip(self._fields, self, other, strict=True):
            if mine != theirs and name == "details":
                return name, difference(name, *map(json.decode, (self.details, other.details)))
            if mine != theirs:
                return name, difference(name, mine, theirs)
        return None


class Moment(NamedTuple):
    stored: bytes
    to_act: tuple[int, ...]
    scores: tuple[int, ...]
    views: dict[int | None, View]


def as_json(value: object) -> bytes:
    """Equal for whatever is sent alike: sets are sorted, and a tuple is a list."""
    return json.encode(to_builtins(value, str_keys=True, order="deterministic"))


def viewers_of(game: AnyGame) -> list[int | None]:
    return [*range(game.players), None]


def view_of(table: Table, viewer: int | None) -> View:
    """A copy, since a game may hand out the very lists that it goes on to change."""
    game = table.game
    piles = [
        pile
        if type(pile.cards) is tuple and type(pile.played_by) is tuple
        else Pile(pile.place, tuple(pile.cards), pile.hidden, tuple(pile.played_by))
        for pile in game.piles(viewer)
    ]
    details = as_json(game.details(viewer))
    if viewer is None or viewer not in table.to_act():
        return View(piles, details, [], [])
    return View(piles, details, list(game.legal_moves(viewer)), list(game.extra_moves(viewer)))


def stored(table: Table) -> bytes:
    try:
        return codec.encode(table.snapshot)
    except (TypeError, OverflowError) as error:
        raise Fault(f"The position cannot be stored: {error}.") from None


def moment_of(table: Table) -> Moment:
    before = stored(table)
    views = {viewer: view_of(table, viewer) for viewer in viewers_of(table.game)}
    if stored(table) != before:
        raise Fault(
            "Looking at the position changed it. piles(), details(), to_act() and legal_moves() "
            "must only read."
        )
    return Moment(before, tuple(table.to_act()), tuple(table.game.scores), views)
