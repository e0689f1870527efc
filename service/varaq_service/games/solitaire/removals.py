"""The move that takes cards or tiles off numbered places."""

import re
from collections.abc import Iterable, Sequence

from varaq_service.cards.card import Card
from varaq_service.cards.move import Move, Verb, Words
from varaq_service.cards.piles import Place
from varaq_service.cards.refusals import IllegalMove

ASIDE = Place("aside")


def place_name(index: int) -> str:
    return f"p{index + 1}"


def index_of(name: str) -> int:
    return int(name[1:]) - 1


def removal(piles: Iterable[str], cards: Sequence[Card] = ()) -> Move:
    """`piles` must be in the order of their numbers, with any unnumbered one last."""
    targets = tuple(piles)
    return Move(f"remove {' '.join(targets)}", tuple(cards), "", ASIDE.name, targets)


def removal_verb(*other_piles: str) -> Verb:
    """Reads the removal of one or two cards, from places and from the piles named."""

    def read(words: Words) -> Move | None:
        places = sorted((word for word in words if re.fullmatch(r"p\d{1,3}", word)), key=index_of)
        others = [word for word in words if word in other_piles]
        return removal(places + others) if 1 <= len(places + others) == len(words) <= 2 else None

    return Verb("remove", "remove p22 p28", read)


def check_distinct(move: Move) -> None:
    if len(set(move.targets)) < len(move.targets):
        raise IllegalMove("same_pile", "a pair must come from two places", pile=move.targets[0])


def check_filled(name: str, layout: Sequence[str | None]) -> int:
    """The index of a place that has something in it."""
    index = index_of(name)
    if not 0 <= index < len(layout) or name != place_name(index):
        raise IllegalMove("no_such_pile", f"there is no place {name}", pile=name)
    if not layout[index]:
        raise IllegalMove("empty_pile", f"there is nothing left at {name}", pile=name)
    return index
