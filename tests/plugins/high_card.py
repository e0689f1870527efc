"""A small plug-in with every kind of option. The highest card takes each trick."""

from dataclasses import replace
from enum import IntEnum
from typing import Annotated, Literal

from varaq_service.engine import (
    DECK,
    NOBODY,
    PACK,
    PLAY,
    STOCK,
    Card,
    Effect,
    Game,
    Meta,
    Pile,
    Place,
    Ruleset,
    Struct,
    check_held,
    hand_of,
    hand_piles,
    play_of,
    take,
)

TABLE = Place("table")


class Pace(IntEnum):
    SLOW = 1
    VERY_FAST = 2


class Bonus(Struct, frozen=True, rename="camel", array_like=True):
    lucky_card: Card | None = None
    points: Annotated[int, Meta(ge=-5, le=5)] = 1


class Options(Struct, frozen=True):
    hand_size: Annotated[int, Meta(ge=1, le=10)] = 3
    """How many cards
    each seat gets."""
    deals: Annotated[Literal[1, 2], Meta(description="How many deals.")] = 1
    open_stock: bool = False
    pace: Pace = Pace.SLOW
    style: Literal["plain", "fancy"] = "plain"
    motto: Annotated[str, Meta(max_length=20)] = ""
    limit: int | None = 7
    bonus: Bonus = Bonus()
    barred: Annotated[tuple[Card, ...], Meta(max_length=2)] = ()


class Details(Struct, frozen=True):
    tricks_played: int
    last_winner: int | None
    best_cards: tuple[Card, ...]
    pace: Pace


class TrickWon(Effect, frozen=True):
    """Has the name of an effect that all games share."""

    seat: int
    top_card: Card


class GameWon(Effect, frozen=True):
    """Has the name of one of Bridge's."""

    scores: tuple[int, ...]


class HighCard(Game[Options, Details], kw_only=True):
    verbs = (PLAY,)

    hands: list[list[Card]] = []
    stock: list[Card] = []
    table: list[Card] = []
    best: list[Card] = []
    last_winner: int | None = None

    def pack(self):
        return PACK

    def start_deal(self, deck, step):
        self.stock, self.best = [Card(name) for name in deck], []
        self.hands = [take(self.options.hand_size, self.stock) for _ in self.scores]
        for seat, hand in enumerate(self.hands):
            step.moved(hand, DECK, hand_of(seat), (seat,))
        step.moved(self.stock, DECK, STOCK, NOBODY)

    def to_act(self):
        return [len(self.table)] if any(self.hands) else []

    def legal_moves(self, seat):
        return [play_of(card) for card in self.hands[seat]]

    def check(self, seat, move):
        check_held(move.cards, self.hands[seat])

    def play(self, seat, move, step):
        self.hands[seat].remove(move.cards[0])
        self.table.append(move.cards[0])
        step.moved(move.cards, hand_of(seat), TABLE)
        if len(self.table) == self.players:
            top = max(self.table, key=lambda card: card.height)
            self.last_winner = winner = self.table.index(top)
            self.best.append(top)
            step.tell(TrickWon(winner, top))
            step.moved(self.table, TABLE, Place("won", winner))
            self.award([winner], 1, "trick", "a trick", step)
            self.table = []
        if not any(self.hands) and self.is_over():
            step.tell(GameWon(tuple(self.scores)))

    def piles(self, viewer):
        stock = Pile(STOCK, hidden=len(self.stock))
        return [*hand_piles(self.hands, viewer), stock, Pile(TABLE, tuple(self.table))]

    def details(self, viewer):
        return Details(len(self.best), self.last_winner, tuple(self.best), self.options.pace)

    def is_over(self):
        return self.deal == self.options.deals


HIGH_CARD = Ruleset(
    name="high_card",
    title="High card",
    summary="The highest card takes the trick.",
    players=range(2, 5),
    options=Options,
    new_game=lambda options, players: HighCard(options=options, scores=[0] * (players or 2)),
    forms=(HighCard,),
    effects=(TrickWon, GameWon),
)

# Its bot is a lambda, which pickle cannot send to the bot pool.
NAMESAKE = replace(
    HIGH_CARD,
    name="hearts",
    title="Other hearts",
    strong_bot=lambda sight, chance: play_of(max(sight.hand, key=lambda card: card.height)),
)
