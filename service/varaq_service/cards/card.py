"""Playing cards, and the orders that they are kept in."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum

RANK_LETTERS = "A23456789TJQK"


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NONE = "X"  # a joker's


SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    JOKER = 15  # above a high ace


class Card(StrEnum):
    """A card is its own name, such as "QS", so cards sort in ASCII order."""

    CA, C2, C3, C4, C5, C6, C7, C8, C9, CT, CJ, CQ, CK = (f"{rank}C" for rank in RANK_LETTERS)
    DA, D2, D3, D4, D5, D6, D7, D8, D9, DT, DJ, DQ, DK = (f"{rank}D" for rank in RANK_LETTERS)
    HA, H2, H3, H4, H5, H6, H7, H8, H9, HT, HJ, HQ, HK = (f"{rank}H" for rank in RANK_LETTERS)
    SA, S2, S3, S4, S5, S6, S7, S8, S9, ST, SJ, SQ, SK = (f"{rank}S" for rank in RANK_LETTERS)
    JOKER = "JK"

    def __init__(self, name: str) -> None:
        joker = name == "JK"
        self.rank = Rank.JOKER if joker else Rank(RANK_LETTERS.index(name[0]) + 1)
        self.suit = Suit.NONE if joker else Suit(name[1])
        self.pips = int(self.rank)
        self.height = 14 if self.rank is Rank.ACE else self.pips
        """Its strength where aces are high."""

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

PACK: Cards = tuple(card for card in Card if card is not Card.JOKER)
"""The 52 cards in their order before a shuffle: clubs to spades, each from ace to king."""


def cards(names: str) -> list[Card]:
    """The cards of a text such as "6H JC"."""
    return [Card(name) for name in names.split()]


def aces_low(hand: Iterable[Card]) -> list[Card]:
    """A hand by suit, each from ace to king."""
    return sorted(hand, key=lambda card: (card.suit, card.pips))


def aces_high(hand: Iterable[Card]) -> list[Card]:
    """A hand by suit, each from two to ace."""
    return sorted(hand, key=lambda card: (card.suit, card.height))


def of_suit(suit: Suit, hand: Iterable[Card]) -> list[Card]:
    return [card for card in hand if card.suit is suit]


def take(count: int, deck: list[Card]) -> list[Card]:
    """Remove the top `count` cards of a deck, and return them."""
    block = deck[:count]
    del deck[:count]
    return block


def remove(unwanted: Iterable[Card], pile: list[Card]) -> None:
    for card in unwanted:
        pile.remove(card)


def missing(wanted: Iterable[Card], pile: Sequence[Card]) -> list[Card]:
    """Those of `wanted` that the pile cannot supply. Equal cards each need their own."""
    left, absent = list(pile), []
    for card in wanted:
        if card in left:
            left.remove(card)
        else:
            absent.append(card)
    return absent
