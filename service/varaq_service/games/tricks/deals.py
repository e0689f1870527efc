"""Deals of a trick game with every hand known. A set of cards is a bit mask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np

from varaq_service.cards.card import PACK, Card, Suit
from varaq_service.cards.tricks import ACES_HIGH
from varaq_service.games.learned.batch import Array, Batch
from varaq_service.games.tricks.ranking import Ranking

RANKS = 13
SUIT_SHIFTS = RANKS * np.arange(4)
SUITS = [(1 << RANKS) - 1 << int(shift) for shift in SUIT_SHIFTS]
ALL, TRUMPS = sum(SUITS), SUITS[-1]
_TOPS = sum(suit & ~(suit >> 1) for suit in SUITS)
_SUIT_BY_PLACE = np.repeat(SUITS, RANKS)

count = np.bitwise_count


@cache
def by_suit(trump: Suit | None, height: Callable[[Card], int] = ACES_HIGH) -> Ranking:
    """The bits that `Deals` expects: suit after suit from weak to strong, with trumps last."""
    return Ranking(sorted(PACK, key=lambda c: (c.suit is trump, c.suit, height(c))), trump)


def suit_of(cards: Array) -> Array:
    """The whole suit of each single card."""
    suits: Array = _SUIT_BY_PLACE[count(cards - 1)]
    return suits


def _either(first: Array, second: Array) -> Array:
    """The first, or else the second where the first is empty."""
    return np.where(first, first, second)


def each_card(masks: Array) -> tuple[Array, Array]:
    """For every card in the masks, which mask it is in and the place of its bit."""
    bits = np.unpackbits(masks.astype("<i8").view(np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(bool))
    return found >> 6, found & 63


@dataclass(kw_only=True)
class Deals(Batch):
    """Follow suit if you can. A game overrides whatever it adds to that."""

    # A row for each seat
    hands: Array
    buried: Array
    """The cards that it alone knows to be out of play."""
    lacks: Array
    """What its play has shown that it cannot hold."""
    won: Array
    taken: Array

    trumps: Array
    live: Array
    """The cards of the pack that have not been played."""

    # The trick on the table
    played: int = 0
    trick: Array
    led: Array
    best: Array
    beaters: Array
    winner: Array

    @classmethod
    def dealt(cls, hands: Array, **fields: Any) -> Self:
        """Before the first lead. One number for `turn`, `trumps` or `live` holds for all."""
        size = hands.shape[1]
        each = {"turn": 0, "trumps": 0, "live": ALL, "number": np.arange(size)}
        each |= dict.fromkeys(("trick", "led", "best", "beaters", "winner"), 0)
        fields |= {name: np.full(size, fields.get(name, usual)) for name, usual in each.items()}
        by_seat = {name: np.zeros_like(hands) for name in ("buried", "lacks", "won", "taken")}
        fields = by_seat | fields
        return cls(hands=hands, **fields)

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def has_partners(self) -> bool:
        """They sit opposite."""
        return self.players == 4

    def own(self, by_seat: Array) -> Array:
        """What the seat to play has, in each deal."""
        return by_seat.take(self._places())

    def around(self, by_seat: Array) -> Array:
        """With the rows in order from the seat to play."""
        steps = np.arange(self.players)[:, None] * len(self)
        return by_seat.take(self._places() + steps, mode="wrap")

    def is_seat(self, seat: Array | int) -> Array:
        """Whether that seat is the one to play, or the next, and so on."""
        found: Array = (seat - self.turn) % self.players == np.arange(self.players)[:, None]
        return found

    def by_side(self, by_seat: Array) -> Array:
        return by_seat[:2] + by_seat[2:] if self.has_partners else by_seat

    def _places(self) -> Array:
        places: Array = self.turn * len(self) + np.arange(len(self))
        return places

    def barred(self) -> Array:
        """What may be played now only by a seat that has nothing else to play."""
        return np.zeros_like(self.led)

    def playable(self) -> Array:
        hand = self.own(self.hands)
        playable = _either(hand & self.led, hand)
        return _either(playable & ~self.barred(), playable)

    def _ruled_out_by(self, cards: Array) -> Array:
        """What the seat to play cannot hold, if the rules let it play these."""
        barred = self.barred()
        return np.where(cards & barred, ALL ^ barred, np.where(cards & self.led, 0, self.led))

    def is_settled(self) -> Array:
        """Whether the rest of the play can change nothing."""
        return np.zeros(len(self), bool)

    def marks(self) -> Sequence[Array | int]:
        """The sets of cards that matter for more than their rank."""
        return ()

    def standing(self) -> list[Array]:
        """Features of how the deal stands for the seat to play, from public facts alone."""
        return []

    def distinct(self, cards: Array) -> Array:
        """Without those that are as good as a lower one, since nothing in play lies between."""
        plain = cards
        for mark in self.marks():
            plain = plain & ~mark
        gone = ~(self.live | self.best | _TOPS) & ALL
        # Adding 1 above a card carries past those that are gone, up to the next in play.
        distinct: Array = cards & ~(plain & ((plain & ~_TOPS) << 1) + gone)
        return distinct

    def with_a_choice(self, among: Array) -> Array:
        """The deals in which it matters which of those cards is played."""
        return np.flatnonzero((among & among - 1 > 0) & ~self.is_settled())

    def play(self, cards: Array) -> None:
        places, suit = self._places(), suit_of(cards)
        self.lacks.put(places, self.lacks.take(places) | self._ruled_out_by(cards))
        self.hands.put(places, self.hands.take(places) & ~cards)
        self.live, self.trick = self.live ^ cards, self.trick | cards
        if not self.played:
            self.led, self.beaters = suit, cards
        wins = cards & self.beaters > 0
        self.best = np.where(wins, cards, self.best)
        self.beaters = np.where(wins, suit & -2 * cards | self.trumps & ~suit, self.beaters)
        self.winner = np.where(wins, self.turn, self.winner)
        self.turn = (self.turn + 1) % self.players
        self.played += 1
        if self.played == self.players:
            self.gather_trick()

    def gather_trick(self) -> None:
        self.turn, self.played = self.winner, 0
        places = self._places()
        self.won.put(places, self.won.take(places) | self.trick)
        self.taken.put(places, self.taken.take(places) + 1)
        self.trick = self.led = self.best = self.beaters = np.zeros_like(self.trick)
