"""Trick-taking: following suit, and who wins."""

from collections.abc import Sequence

from msgspec import Struct

from varaq_service.cards.card import Card, Cards, Suit, of_suit
from varaq_service.cards.effects import TrickWon
from varaq_service.cards.game import Step
from varaq_service.cards.move import Move, Verb, Words
from varaq_service.cards.notation import read_cards
from varaq_service.cards.piles import Pile, Place
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.words import listed

TRICK = Place("trick")


def play_of(card: Card, source: str = "hand") -> Move:
    return Move(f"play {card}", (card,), source, TRICK.name)


def _read_play(words: Words) -> Move | None:
    named = read_cards(words)
    return play_of(named[0]) if len(named) == 1 else None


PLAY = Verb("play", "play QS", _read_play)


class PastTrick(Struct, frozen=True, array_like=True):
    cards: Cards
    played_by: tuple[int, ...]
    winner: int


class Trick(Struct):
    """The trick on the table."""

    cards: list[Card] = []
    played_by: list[int] = []
    suit: Suit | None = None
    """The suit to follow: that of the lead, unless the game has named another."""

    def add(self, card: Card, seat: int, source: Place, step: Step) -> None:
        self.suit = self.suit or card.suit
        self.cards.append(card)
        self.played_by.append(seat)
        step.moved([card], source, TRICK)

    def playable(self, hand: Sequence[Card]) -> list[Card]:
        """The cards of the suit led, or the whole hand if it has none."""
        return (self.suit and of_suit(self.suit, hand)) or list(hand)

    def check_follows(self, card: Card, hand: Sequence[Card]) -> None:
        playable = self.playable(hand)
        if card not in playable:
            message = f"you must follow suit: you hold {listed(playable)}"
            raise IllegalMove("follow_suit", message, cards=playable)

    def collect(self, trump: Suit | None, step: Step) -> PastTrick:
        """Give the trick to its winner, and clear the table."""
        winner = self.played_by[winning_position(self.cards, trump)]
        past = PastTrick(tuple(self.cards), tuple(self.played_by), winner)
        step.tell(TrickWon(winner, past.cards))
        step.moved(past.cards, TRICK, Place("won", winner))
        self.cards, self.played_by, self.suit = [], [], None
        return past

    def pile(self) -> Pile:
        return Pile(TRICK, tuple(self.cards), played_by=tuple(self.played_by))


def winning_position(played: Sequence[Card], trump: Suit | None) -> int:
    """Which card wins so far: the last joker, else the top trump, else the top of the suit led."""

    def strength(position: int) -> tuple[bool, bool, bool, int, int]:
        card = played[position]
        follows = card.suit is played[0].suit
        return card is Card.JOKER, card.suit is trump, follows, card.height, position

    return max(range(len(played)), key=strength)
