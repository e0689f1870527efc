"""A deal of painted poker with every hand known, kept in bit masks so that it plays out quickly."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from varaq_service.cards.card import Card, Suit
from varaq_service.cards.masks import above, highest
from varaq_service.games.painted_poker.deals import Kind, score
from varaq_service.games.painted_poker.rules import CARDS
from varaq_service.games.tricks.ranking import Ranking

JOKERS = 0b11 << (len(CARDS) - 2)


@cache
def ranking_for(trump: Suit | None) -> Ranking:
    """Side cards by height, then trumps, then jokers: a hand's lowest bit is its weakest card."""
    order = sorted(CARDS, key=lambda c: (c is Card.JOKER, c.suit is trump, c.height, c))
    return Ranking(order, trump)


@cache
def _by_place(ranking: Ranking) -> list[tuple[int, int]]:
    return [(0, 0)] + [
        (suit, JOKERS | (suit and (suit & above(bit) | ranking.trumps & ~suit)))
        for bit, suit in ranking.suit_of.items()
    ]


@dataclass(kw_only=True, slots=True)
class Position:
    ranking: Ranking
    kind: Kind
    bids: tuple[int | None, ...]
    turn: int
    hands: list[int]
    live: int
    """The cards that have not been played or shown. Some may be in no hand."""
    taken: list[int] = field(init=False)
    by_place: list[tuple[int, int]] = field(init=False)
    """A card's suit, and what takes a trick from it, by its `bit_length`.

    Single bits collide in a dict, which a playout cannot afford.
    """

    # The trick on the table
    trick: int = 0
    led: int = 0
    waiting: int = 0
    """How many seats have yet to play to it, once it is led."""
    best: int = 0
    beaters: int = 0
    winner: int = 0
    caller: int = 0
    """The last joker that was led."""

    def __post_init__(self) -> None:
        self.taken, self.by_place = [0] * len(self.hands), _by_place(self.ranking)

    def with_hands(self, hands: list[int]) -> Self:
        twin = replace(self, hands=hands.copy())
        twin.taken = self.taken.copy()
        return twin

    def playable(self) -> int:
        hand = self.hands[self.turn]
        if not self.trick:
            return hand
        if following := hand & self.led:
            return (highest(following) if self.trick & self.caller else following) | hand & JOKERS
        return hand & (self.ranking.trumps | JOKERS) if hand & self.ranking.trumps else hand

    def ruled_out_by(self, card: int) -> int:
        """The cards that the seat to play cannot hold, if the rules let it play this one."""
        led, trumps = self.led, self.ranking.trumps
        # A game stored without its calls has no suit for a trick that a joker led.
        if not led or card & JOKERS:
            return 0
        if card & led:
            return led & above(card) if self.trick & self.caller else 0
        return led if card & trumps else led | trumps

    def play(self, card: int) -> None:
        seat, hands = self.turn, self.hands
        hands[seat] ^= card
        self.live ^= card
        if not self.waiting:
            self.led, self.beaters = self.by_place[card.bit_length()]
            self.trick = self.best = card
            self.winner, self.waiting = seat, len(hands) - 1
        else:
            self.trick |= card
            self.waiting -= 1
            if card & self.beaters:
                _, self.beaters = self.by_place[card.bit_length()]
                self.best, self.winner = card, seat
        if self.waiting:
            self.turn = (seat + 1) % len(hands)
            return
        self.turn = self.winner
        self.taken[self.winner] += 1
        self.trick = self.led = 0

    def call(self, suit: Suit | None) -> None:
        """Name the suit to follow, if a joker has just been led."""
        if suit and self.trick == self.best and self.best & JOKERS:
            self.led, self.caller = self.ranking.suits[suit], self.best

    def lowest_equal(self, card: int) -> int:
        """Two cards of a hand and suit are equal if none that still matters lies between them."""
        matter = (self.live | self.trick & self.best) & self.ranking.suit_of[card]
        while (lower := highest(matter & (card - 1))) & self.hands[self.turn]:
            card = lower
        return card

    def scores(self) -> list[int]:
        return [_points(self.kind, *seat) for seat in zip(self.bids, self.taken, strict=True)]


@cache
def _points(kind: Kind, bid: int | None, taken: int) -> int:
    return score(kind, bid, taken).points
