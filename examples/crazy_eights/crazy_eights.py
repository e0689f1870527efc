"""Crazy Eights: match the last card's rank or suit, or play an eight and call a suit."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from varaq_service import engine
from varaq_service.engine import STOCK, Card, IllegalMove, Meta, Move, Pile, Rank, Step, Suit

DISCARD = engine.Place("discard")
PLAYS = {card: Move(f"play {card}", (card,), "hand", "discard") for card in engine.PACK}
CALLS = {Move(f"call {suit.name.lower()}"): suit for suit in engine.SUITS}
DRAW, PASS = Move("draw", source="stock", destination="hand"), Move("pass")


class Options(engine.Struct, frozen=True):
    hand_size: Annotated[int, Meta(ge=1, le=8, description="The cards dealt to each seat.")] = 5
    limit: Annotated[int, Meta(ge=1, le=500, description="The penalty that ends the game.")] = 100


class Details(engine.Struct, frozen=True):
    suit_to_follow: Suit | None


class SuitCalled(engine.Effect, frozen=True):
    seat: int
    suit: Suit


class CrazyEights(engine.Game[Options, Details], kw_only=True):
    verbs = engine.verbs_for(*PLAYS.values(), *CALLS, DRAW, PASS)
    lowest_wins = True

    hands: list[list[Card]] = []
    stock: list[Card] = []
    discard: list[Card] = []
    suit: Suit | None = None  # None while an eight waits for its call
    turn: int = 0
    passes: int = 0  # in a row: once every seat has passed, the deal is blocked

    def start_deal(self, deck: Sequence[str], step: Step) -> None:
        self.hands, self.stock = engine.deal_hands(deck, self.players, self.options.hand_size, step)
        self.discard, self.turn = [], self.dealer
        self.lay(self.stock.pop(0), STOCK, step)

    def lay(self, card: Card, source: engine.Place, step: Step) -> None:
        self.discard.append(card)
        step.moved([card], source, DISCARD)
        self.suit, self.passes = None, 0
        if card.rank is not Rank.EIGHT:
            self.suit, self.turn = card.suit, self.seat_after(self.turn)

    def to_act(self) -> list[int]:
        return [self.turn] if all(self.hands) and self.passes < self.players else []

    def legal_moves(self, seat: int) -> list[Move]:
        if self.suit is None:
            return list(CALLS)
        ranks = (Rank.EIGHT, self.discard[-1].rank)
        fits = [card for card in self.hands[seat] if card.suit is self.suit or card.rank in ranks]
        return [PLAYS[card] for card in fits] or [DRAW if self.stock else PASS]

    def check(self, seat: int, move: Move) -> None:
        engine.check_held(move.cards, self.hands[seat])
        if move.cards and self.suit and move not in self.legal_moves(seat):
            rule = f"follow {self.suit.name.lower()}, or match the rank of {self.discard[-1]}"
            raise IllegalMove("no_match", f"{move.cards[0]} is not an eight, so it must {rule}")
        engine.check_listed(move, self.legal_moves(seat))

    def play(self, seat: int, move: Move, step: Step) -> None:
        if move == DRAW:
            drawn = engine.take(1, self.stock)
            self.hands[seat] += drawn
            step.moved(drawn, STOCK, engine.hand_of(seat), seen_by=(seat,))
        elif move == PASS:
            self.passes, self.turn = self.passes + 1, self.seat_after(seat)
        elif move in CALLS:
            self.suit, self.turn = CALLS[move], self.seat_after(seat)
            step.tell(SuitCalled(seat, self.suit))
        else:
            self.hands[seat].remove(move.cards[0])
            self.lay(move.cards[0], engine.hand_of(seat), step)
        if not self.to_act():
            for holder, hand in enumerate(self.hands):
                points = sum(50 if card.rank is Rank.EIGHT else min(card.pips, 10) for card in hand)
                self.award([holder], points, "cards_left", "cards left in hand", step)

    def is_over(self) -> bool:
        return max(self.scores) >= self.options.limit

    def piles(self, viewer: int | None) -> list[Pile]:
        stock, discard = Pile(STOCK, hidden=len(self.stock)), Pile(DISCARD, tuple(self.discard))
        return [*engine.hand_piles(self.hands, viewer), stock, discard]

    def details(self, viewer: int | None) -> Details:
        return Details(self.suit)


def easy_bot(sight: engine.Sight[Options, Details], chance: Random) -> Move:
    """Calls its longest suit, and keeps its eights until nothing else fits."""
    if sight.details.suit_to_follow is None:
        return max(CALLS, key=lambda call: len(engine.of_suit(CALLS[call], sight.hand)))
    eights = [PLAYS[card] for card in sight.hand if card.rank is Rank.EIGHT]
    return chance.choice([move for move in sight.legal_moves if move not in eights] or eights)


CRAZY_EIGHTS = engine.Ruleset(
    name="crazy_eights",
    title="Crazy Eights",
    summary="Be the first to shed your cards. Eights are wild.",
    players=range(2, 7),
    options=Options,
    new_game=lambda options, players: CrazyEights(options=options, scores=[0] * (players or 2)),
    forms=(CrazyEights,),
    effects=(SuitCalled,),
    easy_bot=easy_bot,
)
