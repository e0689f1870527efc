"""Which card goes on which in Klondike."""

from collections.abc import Sequence

from varaq_service.cards.card import SUITS, Card, Rank, Suit

COLUMN_SIZES = range(1, 8)
FOUNDATIONS = {suit: suit.name.lower() for suit in SUITS}
RED, BLACK = (Suit.DIAMONDS, Suit.HEARTS), (Suit.CLUBS, Suit.SPADES)


def builds_on(card: Card, top: Card) -> bool:
    return card.pips + 1 == top.pips and (card.suit in RED) != (top.suit in RED)


def fits_column(card: Card, face_up: Sequence[Card]) -> bool:
    return builds_on(card, face_up[-1]) if face_up else card.rank is Rank.KING


def is_spare(card: Card, heights: dict[Suit, int]) -> bool:
    """Whether no card is left that would need this one in a column, given the foundations."""
    other_colour = BLACK if card.suit in RED else RED
    return card.pips <= 2 or all(heights[suit] >= card.pips - 1 for suit in other_colour)
