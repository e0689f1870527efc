"""Columns of face-down and face-up cards, and the move that carries cards between piles."""

import re
from collections.abc import Sequence

from msgspec import Struct

from varaq_service.cards.card import Card, take
from varaq_service.cards.effects import NOBODY, CardsShown
from varaq_service.cards.game import Step
from varaq_service.cards.move import Move, Verb, Words
from varaq_service.cards.piles import DECK, Pile, Place
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.words import counted


class Column(Struct, array_like=True):
    """Both lists run from the bottom up."""

    name: str
    down: list[Card]
    up: list[Card]

    def pile(self) -> Pile:
        return Pile(Place(self.name), tuple(self.up), len(self.down))

    def turn_up(self, step: Step) -> bool:
        """Turn up an uncovered card, if there is one."""
        if self.up or not self.down:
            return False
        self.up.append(self.down.pop())
        step.tell(CardsShown(Place(self.name), tuple(self.up)))
        return True


def column_name(index: int) -> str:
    return f"t{index + 1}"


def deal_columns(sizes: Sequence[int], deck: list[Card], step: Step) -> dict[str, Column]:
    columns = {}
    for index, size in enumerate(sizes):
        name = column_name(index)
        column = columns[name] = Column(name, take(size - 1, deck), take(1, deck))
        if column.down:
            step.moved(column.down, DECK, Place(name), NOBODY)
        step.moved(column.up, DECK, Place(name))
    return columns


class Transfer(Move, frozen=True):
    """Only a listed one has its `cards`: a move's text does not name them."""

    count: int = 1


def transfer(source: str, destination: str, count: int, cards: Sequence[Card] = ()) -> Transfer:
    stem = f"move {source} {destination}"
    if count == 1:
        return Transfer(stem, tuple(cards), source, destination)
    return Transfer(f"{stem} {count}", tuple(cards), source, destination, stem=stem, count=count)


def transfer_verb(*other_piles: str) -> Verb:
    """Reads moves between columns and the piles named."""
    pile = "|".join([r"t\d{1,3}", *other_piles])
    form = re.compile(rf"({pile}) ({pile})(?: ([2-9]|[1-9]\d\d?))?")

    def read(words: Words) -> Move | None:
        found = form.fullmatch(" ".join(words))
        return transfer(found[1], found[2], int(found[3] or 1)) if found else None

    return Verb("move", "move t1 t2 3", read)


def cards_to_carry(move: Transfer, face_up: dict[str, list[Card]]) -> list[Card]:
    """The cards that a move picks up, if its piles exist and the first shows enough."""
    for name in (move.source, move.destination):
        if name not in face_up:
            raise IllegalMove("no_such_pile", f"there is no pile {name}", pile=name)
    source, shown = move.source, face_up[move.source]
    if source == move.destination:
        raise IllegalMove("same_pile", "cards must go to another pile", pile=source)
    if not shown:
        raise IllegalMove("empty_pile", f"there is no card on {source}", pile=source)
    if move.count > len(shown):
        message = f"you can see only {counted(len(shown), 'card')} on {source}"
        raise IllegalMove("too_few_cards", message, pile=source, count=len(shown))
    return shown[-move.count :]


def carry(move: Transfer, face_up: dict[str, list[Card]], step: Step) -> None:
    cards = face_up[move.source][-move.count :]
    del face_up[move.source][-move.count :]
    face_up[move.destination] += cards
    step.moved(cards, Place(move.source), Place(move.destination))
