"""The rules of Hearts."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import combinations
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field

from varaq_service.cards.card import PACK, Card, Cards, Suit, aces_high, of_suit, remove, take
from varaq_service.cards.effects import Effect
from varaq_service.cards.game import Game, Step
from varaq_service.cards.move import Move, Verb, Words
from varaq_service.cards.notation import read_cards
from varaq_service.cards.piles import DECK, Pile, Place, check_held, hand_of, hand_piles
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.tricks import PLAY, PastTrick, Trick, play_of
from varaq_service.cards.words import counted

PLAYERS = 4
HAND_SIZE = 13
PASS_SIZE = 3
QUEEN_POINTS = 13
JACK_POINTS = -10
MOON = 26


class Passing(IntEnum):
    CYCLE = 1
    LEFT = 2
    RIGHT = 3
    ACROSS = 4
    NONE = 5


SEATS_ONWARD = {Passing.LEFT: 1, Passing.RIGHT: 3, Passing.ACROSS: 2, Passing.NONE: 0}
CYCLE = (Passing.LEFT, Passing.RIGHT, Passing.ACROSS, Passing.NONE)


class Options(Struct, frozen=True):
    target: Annotated[int, Meta(ge=1)] = 100
    passing: Passing = Passing.CYCLE
    queen_breaks_hearts: bool = False
    points_on_first_trick: bool = False
    jack_of_diamonds: bool = False
    moon_subtracts: bool = False


class Details(Struct, frozen=True):
    direction: Passing
    passing: bool
    passed: Cards
    received: Cards
    hearts_broken: bool
    tricks: tuple[PastTrick, ...]
    points: list[int]


class HeartsBroken(Effect, frozen=True):
    seat: int


def penalty(card: Card) -> int:
    return QUEEN_POINTS if card is Card.SQ else int(card.suit is Suit.HEARTS)


def pass_of(chosen: Sequence[Card]) -> Move:
    ordered = tuple(sorted(chosen))
    return Move(f"pass {' '.join(ordered)}", ordered, "hand")


def _read_pass(words: Words) -> Move | None:
    chosen = read_cards(words)
    return pass_of(chosen) if chosen else None


class Hearts(Game[Options, Details]):
    verbs: ClassVar = (PLAY, Verb("pass", "pass 2C AS QS", _read_pass))
    lowest_wins: ClassVar = True

    hands: list[list[Card]] = []
    passed: list[Cards] = []
    trick: Trick = field(default_factory=Trick)
    tricks: list[PastTrick] = []
    hearts_broken: bool = False
    turn: int | None = None

    @property
    def direction(self) -> Passing:
        if self.options.passing is Passing.CYCLE:
            return CYCLE[(self.deal - 1) % len(CYCLE)]
        return self.options.passing

    @property
    def passing(self) -> bool:
        return self.direction is not Passing.NONE and not all(self.passed)

    def pack(self) -> Cards:
        return PACK

    def start_deal(self, deck: Sequence[str], step: Step) -> None:
        undealt = [Card(name) for name in deck]
        self.hands = [aces_high(take(HAND_SIZE, undealt)) for _ in range(PLAYERS)]
        for seat, hand in enumerate(self.hands):
            step.moved(hand, DECK, hand_of(seat), (seat,))
        self.passed = [()] * PLAYERS
        self.tricks = []
        self.hearts_broken = False
        self.turn = None if self.passing else self._opening_leader()

    def _opening_leader(self) -> int:
        return next(seat for seat, hand in enumerate(self.hands) if Card.C2 in hand)

    def to_act(self) -> list[int]:
        if self.passing:
            return [seat for seat, chosen in enumerate(self.passed) if not chosen]
        return [] if self.turn is None else [self.turn]

    def legal_moves(self, seat: int) -> list[Move]:
        hand = self.hands[seat]
        if self.passing:
            return [pass_of(chosen) for chosen in combinations(hand, PASS_SIZE)]
        return [play_of(card) for card in self._playable(hand)]

    def _playable(self, hand: list[Card]) -> list[Card]:
        if not self.trick.cards:
            if not self.tricks:
                return [Card.C2]
            others = [card for card in hand if card.suit is not Suit.HEARTS]
            return hand if self.hearts_broken else others or hand
        playable = self.trick.playable(hand)
        if self.tricks or self.options.points_on_first_trick:
            return playable
        return [card for card in playable if not penalty(card)] or playable

    def check(self, seat: int, move: Move) -> None:
        if move.verb == "pass":
            self._check_pass(self.hands[seat], move.cards)
        else:
            self._check_play(self.hands[seat], move.cards[0])

    def _check_pass(self, hand: list[Card], chosen: Cards) -> None:
        if not self.passing:
            raise IllegalMove("not_passing", "no cards are passed now: play one")
        if len(set(chosen)) != PASS_SIZE or len(chosen) != PASS_SIZE:
            raise IllegalMove("pass_three", "you must pass three different cards")
        check_held(chosen, hand)

    def _check_play(self, hand: list[Card], card: Card) -> None:
        if self.passing:
            raise IllegalMove("pass_first", "you must pass three cards before play starts")
        check_held([card], hand)
        self.trick.check_follows(card, hand)
        if card in self._playable(hand):
            return
        if self.trick.cards:
            message = "no heart or queen of spades on the first trick while you hold other cards"
            raise IllegalMove("no_points_on_first_trick", message, cards=[card])
        if not self.tricks:
            raise IllegalMove("lead_two_of_clubs", "the first lead must be 2C", cards=[Card.C2])
        message = "hearts are not broken yet: lead another suit"
        raise IllegalMove("hearts_not_broken", message, cards=[card])

    def as_others_see(self, move: Move) -> str:
        return move.verb if move.verb == "pass" else move.text

    def play(self, seat: int, move: Move, step: Step) -> None:
        remove(move.cards, self.hands[seat])
        if move.verb == "pass":
            self._pass(seat, move.cards, step)
        else:
            self._play_card(seat, move.cards[0], step)

    def _pass(self, seat: int, chosen: Cards, step: Step) -> None:
        self.passed[seat] = chosen
        step.moved(chosen, hand_of(seat), Place("aside", seat), (seat,))
        if self.passing:
            return
        for taker in range(PLAYERS):
            giver = self._giver_to(taker)
            self.hands[taker] = aces_high([*self.hands[taker], *self.passed[giver]])
            step.moved(self.passed[giver], Place("aside", giver), hand_of(taker), (giver, taker))
        self.turn = self._opening_leader()

    def _giver_to(self, seat: int) -> int:
        return (seat - SEATS_ONWARD[self.direction]) % PLAYERS

    def _play_card(self, seat: int, card: Card, step: Step) -> None:
        self.trick.add(card, seat, hand_of(seat), step)
        breaks = card.suit is Suit.HEARTS or (card is Card.SQ and self.options.queen_breaks_hearts)
        if breaks and not self.hearts_broken:
            self.hearts_broken = True
            step.tell(HeartsBroken(seat))
        self.turn = (seat + 1) % PLAYERS
        if len(self.trick.cards) == PLAYERS:
            self.tricks.append(self.trick.collect(None, step))
            self.turn = self.tricks[-1].winner
        if len(self.tricks) == HAND_SIZE:
            self.turn = None
            self._score(step)

    def _won_by(self, seat: int) -> list[Card]:
        return [card for trick in self.tricks if trick.winner == seat for card in trick.cards]

    def _score(self, step: Step) -> None:
        for seat in range(PLAYERS):
            won = self._won_by(seat)
            if sum(map(penalty, won)) < MOON:
                hearts = len(of_suit(Suit.HEARTS, won))
                queen = QUEEN_POINTS * (Card.SQ in won)
                self.award([seat], hearts, "hearts", counted(hearts, "heart"), step)
                self.award([seat], queen, "queen_of_spades", "the queen of spades", step)
            elif self.options.moon_subtracts:
                self.award([seat], -MOON, "moon", "shooting the moon", step)
            else:
                for other in self.seats_after(seat)[:-1]:
                    self.award([other], MOON, "opponent_moon", "an opponent's moon", step)
            self.award([seat], self._jack(won), "jack_of_diamonds", "the jack of diamonds", step)

    def _jack(self, won: list[Card]) -> int:
        return JACK_POINTS if self.options.jack_of_diamonds and Card.DJ in won else 0

    def is_over(self) -> bool:
        return max(self.scores) >= self.options.target and self.has_sole_leader()

    def piles(self, viewer: int | None) -> list[Pile]:
        return [*hand_piles(self.hands, viewer), self.trick.pile()]

    def details(self, viewer: int | None) -> Details:
        passing = self.passing
        won = map(self._won_by, range(PLAYERS))
        return Details(
            direction=self.direction,
            passing=passing,
            passed=() if viewer is None else self.passed[viewer],
            received=() if viewer is None or passing else self.passed[self._giver_to(viewer)],
            hearts_broken=self.hearts_broken,
            tricks=tuple(self.tricks),
            points=[sum(map(penalty, cards)) + self._jack(cards) for cards in won],
        )


def new_game(options: Options, players: int | None) -> Hearts:
    return Hearts(options=options, scores=[0] * PLAYERS)
