"""Spider's layout, and the runs that it is played with."""

from collections.abc import Sequence

from varaq_service.cards.card import SUITS, Card, Suit
from varaq_service.cards.move import Move
from varaq_service.cards.piles import STOCK

COLUMN_SIZES = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
RUNS = 8
FULL_RUN = 13
SUITS_IN_PLAY = {1: (Suit.SPADES,), 2: (Suit.HEARTS, Suit.SPADES), 4: SUITS}

DEAL = Move("deal", source=STOCK.name)


def fits(card: Card, face_up: Sequence[Card]) -> bool:
    return not face_up or card.pips + 1 == face_up[-1].pips


def continues(card: Card, under: Card) -> bool:
    return card.pips + 1 == under.pips and card.suit is under.suit


def run_length(face_up: Sequence[Card]) -> int:
    """How many cards at the end of a column descend in one suit."""
    length = min(1, len(face_up))
    while length < len(face_up) and continues(face_up[-length], face_up[-length - 1]):
        length += 1
    return length
