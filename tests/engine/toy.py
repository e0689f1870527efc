"""A small sound game for the checks to pass. No pile of it is called a hand or a stock.

Each seat first tucks a card away unseen. Then it sheds a card that matches the top of the heap, or
picks one from the well. The heap is shuffled into a new well when that runs dry.
"""

from collections.abc import Sequence
from typing import Annotated

from varaq_service.engine import (
    DECK,
    NOBODY,
    PACK,
    Card,
    CardsShown,
    Effect,
    Game,
    IllegalMove,
    Meta,
    Move,
    Pile,
    Place,
    Rank,
    Ruleset,
    Step,
    Struct,
    Verb,
    check_held,
    lone_verb,
    read_cards,
    take,
)

WELL, HEAP = Place("well"), Place("heap")
PICK = Move("pick")
CARDS = tuple(card for card in PACK if card.rank <= Rank.SIX)
MOST_TURNS = 24


def fan(seat):
    return Place("fan", seat)


def sleeve(seat):
    return Place("sleeve", seat)


def move_of(verb, card):
    return Move(f"{verb} {card}", (card,))


def card_verb(name):
    def read(words):
        cards = read_cards(words)
        return move_of(name, cards[0]) if len(cards) == 1 else None

    return Verb(name, f"{name} 2C", read, required=True)


class Options(Struct, frozen=True):
    deals: Annotated[int, Meta(ge=1, le=9)] = 2
    ranks_match: bool = True


class Picked(Effect, frozen=True):
    seat: int
    remark: str = ""


class Toy(Game[Options, dict]):
    verbs = (card_verb("tuck"), card_verb("shed"), lone_verb(PICK))

    fans: list[list[Card]] = []
    sleeves: list[list[Card]] = []
    well: list[Card] = []
    heap: list[Card] = []
    turns: int = 0
    turn: int | None = None

    def pack(self):
        return CARDS

    def start_deal(self, deck: Sequence[str], step: Step):
        self.well = [Card(name) for name in deck]
        self.fans = [take(5, self.well) for _ in range(self.players)]
        self.sleeves = [[] for _ in range(self.players)]
        self.heap = take(1, self.well)
        self.turn, self.turns = self.dealer, 0
        for seat, cards in enumerate(self.fans):
            step.moved(cards, DECK, fan(seat), self.sees_fan(seat))
        step.moved(self.heap, DECK, HEAP)
        step.moved(self.well, DECK, WELL, NOBODY)

    def sees_fan(self, seat):
        return (seat,)

    def to_act(self):
        untucked = [seat for seat, tucked in enumerate(self.sleeves) if not tucked]
        return untucked or ([] if self.turn is None else [self.turn])

    def matches(self, card):
        top = self.heap[-1]
        return card.suit is top.suit or (self.options.ranks_match and card.rank is top.rank)

    def legal_moves(self, seat):
        if not self.sleeves[seat]:
            return [move_of("tuck", card) for card in self.fans[seat]]
        return [*(move_of("shed", card) for card in self.fans[seat] if self.matches(card)), PICK]

    def check(self, seat, move):
        if (move.verb == "tuck") == bool(self.sleeves[seat]):
            raise IllegalMove("tuck_once", "each seat tucks one card, before all else")
        self.check_held(seat, move)
        if move.verb == "shed" and not self.matches(move.cards[0]):
            raise IllegalMove("no_match", f"{move.cards[0]} does not match {self.heap[-1]}")

    def check_held(self, seat, move):
        check_held(move.cards, self.fans[seat])

    def as_others_see(self, move):
        return move.verb if move.verb == "tuck" else move.text

    def play(self, seat, move, step):
        if move.verb == "tuck":
            return self.tuck(seat, move.cards[0], step)
        if move.verb == "shed":
            self.shed(seat, move.cards[0], step)
        else:
            self.pick(seat, step)
        self.turn, self.turns = (seat + 1) % self.players, self.turns + 1
        if self.is_played_out():
            self.turn = None
            self.score(step)
        return None

    def tuck(self, seat, card, step):
        self.fans[seat].remove(card)
        self.sleeves[seat].append(card)
        step.moved([card], fan(seat), sleeve(seat), (seat,))

    def shed(self, seat, card, step):
        self.fans[seat].remove(card)
        self.heap.append(card)
        step.moved([card], fan(seat), HEAP)

    def pick(self, seat, step):
        if not self.well:
            self.refill(step)
        cards = take(1, self.well)
        self.fans[seat] += cards
        step.moved(cards, WELL, fan(seat), self.sees_pick(seat))
        step.tell(Picked(seat, self.remark_on(cards)))

    def sees_pick(self, seat):
        return self.sees_fan(seat)

    def remark_on(self, cards):
        return ""

    def refill(self, step):
        self.well = self.mixed(take(len(self.heap) - 1, self.heap), step)
        step.moved(self.well, HEAP, WELL, NOBODY)

    def mixed(self, cards, step):
        return step.draw.shuffled(cards)

    def is_played_out(self):
        return self.turns == MOST_TURNS or not all(self.fans)

    def score(self, step):
        for seat, (card,) in enumerate(self.sleeves):
            step.tell(CardsShown(sleeve(seat), (card,)))
            self.award([seat], card.pips, "tucked", f"the {card} tucked away", step)

    def is_over(self):
        return self.deal >= self.options.deals

    def piles(self, viewer):
        def own(place, cards):
            is_seen = self.is_face_up(place, viewer)
            return Pile(place, cards) if is_seen else Pile(place, hidden=len(cards))

        return [
            *(own(fan(seat), cards) for seat, cards in enumerate(self.fans)),
            *(own(sleeve(seat), cards) for seat, cards in enumerate(self.sleeves)),
            Pile(HEAP, self.heap[-1:], len(self.heap) - 1),
            Pile(WELL, hidden=len(self.well)),
        ]

    def is_face_up(self, place, viewer):
        return place.seat == viewer or self.turn is None

    def details(self, viewer):
        return {"turns": self.turns, "suits": {card.suit for card in self.heap}}


def ruleset_of(form, **more):
    fields = {
        "name": "toy",
        "title": "Toy",
        "summary": "Tuck a card away, and shed the rest.",
        "players": range(2, 4),
        "options": Options,
        "new_game": lambda options, players: form(options=options, scores=[0] * (players or 2)),
        "forms": (form,),
        "effects": (Picked,),
    }
    return Ruleset(**fields | more)


TOY = ruleset_of(Toy)
