"""Strains, bids and contracts."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from msgspec import Struct

from varaq_service.cards.card import Suit


class Strain(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NO_TRUMPS = "NT"

    def __init__(self, letters: str) -> None:
        self.trump = None if letters == "NT" else Suit(letters)


STRAINS = tuple(Strain)
"""From the lowest to the highest."""


class Bid(NamedTuple):
    level: int
    strain: Strain

    @property
    def height(self) -> int:
        return self.level * len(STRAINS) + STRAINS.index(self.strain)

    def __str__(self) -> str:
        return f"{self.level}{self.strain}"


class Doubling(IntEnum):
    UNDOUBLED = 1
    DOUBLED = 2
    REDOUBLED = 3


class Contract(Struct, frozen=True, array_like=True):
    level: int
    strain: Strain
    doubling: Doubling
    declarer: int

    @property
    def bid(self) -> Bid:
        return Bid(self.level, self.strain)

    def __str__(self) -> str:
        doubled = "" if self.doubling is Doubling.UNDOUBLED else f" {self.doubling.name.lower()}"
        return f"{self.bid}{doubled}"
