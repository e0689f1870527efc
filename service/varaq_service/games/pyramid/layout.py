"""The shape of the pyramid. Its places are indexed from 0, row by row from the apex."""

from collections.abc import Sequence
from functools import cache

from varaq_service.cards.card import Card

PAIR = 13
ROWS = {1: 7, 2: 10}
"""By the number of packs."""


def row_places(row: int) -> range:
    first = row * (row + 1) // 2
    return range(first, first + row + 1)


@cache
def overlaps(rows: int) -> list[tuple[int, ...]]:
    """For each place, those whose cards lie over it."""
    return [
        (place + row + 1, place + row + 2) if row + 1 < rows else ()
        for row in range(rows)
        for place in row_places(row)
    ]


def free_cards(pyramid: Sequence[Card | None], rows: int) -> dict[int, Card]:
    return {
        place: card
        for place, (card, over) in enumerate(zip(pyramid, overlaps(rows), strict=True))
        if card and not (over and (pyramid[over[0]] or pyramid[over[1]]))
    }
