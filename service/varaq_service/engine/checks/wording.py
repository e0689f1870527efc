"""Viewers, places and differences, in the words of a failure."""

from collections.abc import Iterable
from itertools import zip_longest

from msgspec import Struct, structs

from varaq_service.cards.piles import Place

_MOST_CARDS = 8
_LONGEST_VALUE = 160


def who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def pile_at(place: Place) -> str:
    return f"the pile {place.name!r}" + ("" if place.seat is None else f" of seat {place.seat}")


def some(cards: Iterable[str]) -> str:
    names = list(cards)
    return " ".join(names[:_MOST_CARDS]) + " …" * (len(names) > _MOST_CARDS)


def difference(name: str, one: object, other: object) -> str:
    """Where two unequal values first differ, such as "details.hearts is 3 in one, and 5 in…"."""
    for path, left, right in _parts(one, other):
        if left != right:
            return difference(name + path, left, right)
    return f"{name} is {_short(one)} in one, and {_short(other)} in the other"


def _parts(one: object, other: object) -> list[tuple[str, object, object]]:
    if isinstance(one, Struct) and isinstance(other, Struct) and type(one) is type(other):
        one, other = structs.asdict(one), structs.asdict(other)
    if isinstance(one, dict) and isinstance(other, dict):
        return [(f".{key}", one.get(key), other.get(key)) for key in one | other]
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return [(f"[{n}]", *pair) for n, pair in enumerate(zip_longest(one, other))]
    return []


def _short(value: object) -> str:
    text = "missing" if value is None else repr(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
