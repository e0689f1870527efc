"""The rules of joker rummy."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field

from varaq_service.cards.card import PACK, Card, Cards, aces_low, remove, take
from varaq_service.cards.effects import NOBODY, Effect
from varaq_service.cards.game import Game, Step
from varaq_service.cards.move import Move
from varaq_service.cards.piles import DECK, STOCK, Pile, Place, check_held, hand_of, hand_piles
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.words import counted
from varaq_service.games.joker_rummy import moves
from varaq_service.games.joker_rummy.board import Board
from varaq_service.games.joker_rummy.melds import JOKER, POINTS, Meld, meld_from, melds_in, naturals
from varaq_service.games.joker_rummy.memory import Memory
from varaq_service.games.joker_rummy.moves import DISCARD, DRAW_DISCARD, DRAW_STOCK
from varaq_service.games.joker_rummy.openings import MOST_LISTED, holds_two_melds, openings, worth

USUAL_PLAYERS = 4
PLAYERS_FOR_THREE_PACKS = 8
HAND_SIZE = 14
GOING_OUT = -50
LONE_JOKER = 50


class Options(Struct, frozen=True):
    # The upper bounds keep a score within 32 bits.
    opening: Annotated[int, Meta(ge=0)] = 51
    joker_penalty: Annotated[int, Meta(ge=0, le=1000)] = 10
    breach_penalty: Annotated[int, Meta(ge=0, le=1000)] = 50
    loss_limit: Annotated[int, Meta(ge=1)] | None = None
    max_rounds: Annotated[int, Meta(ge=1, le=1000)] = 60


class Details(Struct, frozen=True):
    melds: dict[str, Meld]
    laid_by: dict[str, int]
    opened: tuple[bool, ...]
    breaches: tuple[int, ...]
    round: int
    must_draw: bool
    jokers_owed: int
    memory: Memory


class MeldLaid(Effect, frozen=True):
    seat: int
    meld: str
    cards: tuple[str, ...]


class SeatOpened(Effect, frozen=True):
    seat: int
    points: int


class MeldCompleted(Effect, frozen=True):
    meld: str


class JokerKept(Effect, frozen=True):
    seat: int
    penalty: int


class WentOut(Effect, frozen=True):
    seat: int
    jokers: int


class DiscardsTurnedOver(Effect, frozen=True):
    count: int


def pack_for(players: int) -> Cards:
    packs = 3 if players >= PLAYERS_FOR_THREE_PACKS else 2
    return PACK * packs + (JOKER,) * packs


class JokerRummy(Game[Options, Details]):
    verbs: ClassVar = moves.VERBS
    details_are_public: ClassVar = True
    lowest_wins: ClassVar = True

    hands: list[list[Card]] = []
    stock: list[Card] = []
    """Top card first."""
    discards: list[Card] = []
    """Oldest first."""
    board: Board = field(default_factory=Board)
    opened: list[bool] = []
    breaches: list[int] = []
    turn: int | None = None
    turns_taken: int = 0
    has_drawn: bool = False
    jokers_owed: int = 0
    memory: Memory = field(default_factory=Memory)

    @property
    def must_draw(self) -> bool:
        return self.turn is not None and self.turns_taken > 0 and not self.has_drawn

    @property
    def is_first_round(self) -> bool:
        return self.turns_taken < self.players

    def pack(self) -> Cards:
        return pack_for(self.players)

    def start_deal(self, deck: Sequence[str], step: Step) -> None:
        self.stock = [Card(name) for name in deck]
        self.turn = (self.dealer + 1) % self.players
        self.hands = [[] for _ in range(self.players)]
        for seat in self.seats_after(self.dealer):
            self.hands[seat] = aces_low(take(HAND_SIZE + (seat == self.turn), self.stock))
            step.moved(self.hands[seat], DECK, hand_of(seat), (seat,))
        step.moved(self.stock, DECK, STOCK, NOBODY)
        self.discards = []
        self.board = Board()
        self.opened = [False] * self.players
        self.breaches = [0] * self.players
        self.turns_taken = 0
        self.memory = Memory()

    def to_act(self) -> list[int]:
        return [] if self.turn is None else [self.turn]

    def is_mid_turn(self, seat: int) -> bool:
        return self.has_drawn

    def legal_moves(self, seat: int) -> list[Move]:
        if self.must_draw:
            return [DRAW_STOCK, DRAW_DISCARD]
        hand = self.hands[seat]
        discards = [moves.discard_of([card]) for card in dict.fromkeys(hand)]
        if len(hand) > 1 and not naturals(hand):
            discards.append(moves.discard_of(hand))
        return self._table_moves(seat) + discards

    def _table_moves(self, seat: int) -> list[Move]:
        hand = self.hands[seat]
        if self.is_first_round:
            return []
        if not self.opened[seat]:
            found = openings(tuple(hand), self.options.opening)[:MOST_LISTED]
            return [moves.melds_of(meld.cards for meld in opening) for opening in found]
        held = set(hand)
        return [
            *(moves.meld_of(meld.cards) for meld in melds_in(hand) if len(meld.cards) < len(hand)),
            *(self.board.adds(held) if len(hand) > 1 else ()),
            *self.board.swaps(held),
            *self.board.joins(),
        ]

    def lists_every_move(self, seat: int) -> bool:
        if self.must_draw or self.is_first_round:
            return True
        if self.opened[seat]:
            return not holds_two_melds(self.hands[seat])
        return len(openings(tuple(self.hands[seat]), self.options.opening)) <= MOST_LISTED

    def check(self, seat: int, move: Move) -> None:
        if move.verb == "draw":
            self._check_draw(move)
        elif self.must_draw:
            raise IllegalMove("draw_first", "you must draw first: draw stock or draw discard")
        elif move.verb == "discard":
            self._check_discard(self.hands[seat], move.cards)
        else:
            self._check_table_move(seat, move)

    def _check_draw(self, move: Move) -> None:
        if not self.turns_taken:
            raise IllegalMove("first_turn_discards", "the first turn of a deal is a discard alone")
        if self.has_drawn:
            raise IllegalMove("already_drawn", "you have drawn already: a discard ends your turn")
        if not move.source:
            raise IllegalMove("name_the_pile", "say where from: draw stock or draw discard")

    def _check_discard(self, hand: list[Card], thrown: Cards) -> None:
        check_held(thrown, hand)
        if 1 < len(thrown) < len(hand):
            message = "jokers can be discarded together only when they are your whole hand"
            raise IllegalMove("discard_one", message)

    def _check_table_move(self, seat: int, move: Move) -> None:
        if self.is_first_round:
            message = "nothing may be laid until every seat has discarded once"
            raise IllegalMove("first_round", message)
        if move.verb != "meld" and not self.opened[seat]:
            needed = self.options.opening
            message = f"you must open first, with melds worth {needed} or more"
            raise IllegalMove("open_first", message, needed=needed)
        check_held(move.cards, self.hands[seat])
        if move.verb != "swap" and len(move.cards) == len(self.hands[seat]):
            raise IllegalMove("keep_a_discard", "you must keep a card to discard")
        match move.verb:
            case "meld":
                self._check_melds(seat, [meld_from(group) for group in moves.groups_in(move)])
            case "add":
                self.board.check_add(move.cards[0], move.destination, moves.end_of(move))
            case "swap":
                self.board.check_swap(move.cards[0], move.destination)
            case _:
                self.board.check_join(move.destination, move.source)

    def _check_melds(self, seat: int, melds: list[Meld]) -> None:
        points, needed = worth(melds), self.options.opening
        if not self.opened[seat] and points < needed:
            message = f"an opening must be worth {needed}, and this is worth {points}"
            raise IllegalMove("opening_too_low", message, points=points, needed=needed)

    def play(self, seat: int, move: Move, step: Step) -> None:
        remove(move.cards, self.hands[seat])
        self.memory = self.memory.played(seat, move.cards)
        match move.verb:
            case "draw":
                self._draw(seat, move, step)
            case "discard":
                self._discard(seat, move.cards, step)
            case "meld":
                self._lay(seat, [meld_from(group) for group in moves.groups_in(move)], step)
            case "add":
                self._add(seat, move.cards[0], move.destination, moves.end_of(move), step)
            case "swap":
                self._swap(seat, move.cards[0], move.destination, step)
            case _:
                self._join(move.destination, move.source, step)

    def _draw(self, seat: int, move: Move, step: Step) -> None:
        self.has_drawn = True
        if move.source == STOCK.name:
            card = self.stock.pop(0)
            self.memory = self.memory.drew(seat)
            step.moved([card], STOCK, hand_of(seat), (seat,))
        else:
            card = self.discards.pop()
            self.memory = self.memory.took(seat, card)
            step.moved([card], DISCARD, hand_of(seat))
        self.hands[seat] = aces_low([*self.hands[seat], card])

    def _lay(self, seat: int, melds: list[Meld], step: Step) -> None:
        for meld in melds:
            name = self.board.lay(meld, seat)
            self._put(seat, meld.cards, name, step)
            step.tell(MeldLaid(seat, name, meld.cards))
            self._reshape(name, meld, step)
        if not self.opened[seat]:
            self.opened[seat] = True
            step.tell(SeatOpened(seat, worth(melds)))

    def _add(self, seat: int, card: Card, name: str, end: str, step: Step) -> None:
        self._put(seat, (card,), name, step)
        self._reshape(name, self.board.melds[name].extended(card, end), step)

    def _swap(self, seat: int, card: Card, name: str, step: Step) -> None:
        self._put(seat, (card,), name, step)
        self.hands[seat].append(JOKER)
        self.memory = self.memory.took(seat, JOKER)
        self.jokers_owed += 1
        step.moved([JOKER], Place(name), hand_of(seat))
        self._reshape(name, self.board.melds[name].swapped(card), step)

    def _join(self, lower: str, upper: str, step: Step) -> None:
        continuation = self.board.melds.pop(upper)
        step.moved(continuation.cards, Place(upper), Place(lower))
        self._reshape(lower, self.board.melds[lower].joined(continuation), step)

    def _put(self, seat: int, laid: Cards, name: str, step: Step) -> None:
        self.jokers_owed = max(0, self.jokers_owed - laid.count(JOKER))
        step.moved(laid, hand_of(seat), Place(name))

    def _reshape(self, name: str, meld: Meld, step: Step) -> None:
        self.board.melds[name] = meld
        if meld.is_complete:
            step.tell(MeldCompleted(name))

    def _discard(self, seat: int, thrown: Cards, step: Step) -> None:
        self.discards += thrown
        step.moved(thrown, hand_of(seat), DISCARD)
        if self.jokers_owed and self.hands[seat]:
            self.breaches[seat] += 1
            step.tell(JokerKept(seat, self.options.breach_penalty))
        self.has_drawn, self.jokers_owed = False, 0
        if not self.hands[seat]:
            self._go_out(seat, thrown.count(JOKER), step)
        elif self.turns_taken + 1 == self.options.max_rounds * self.players:
            self._end_deal(step)
        else:
            self._pass_turn(seat, step)

    def _pass_turn(self, seat: int, step: Step) -> None:
        self.turn = (seat + 1) % self.players
        self.turns_taken += 1
        self.memory = self.memory.passed(seat, len(self.board.laid_by))
        if not self.stock:
            self.stock = take(len(self.discards) - 1, self.discards)
            self.memory = self.memory.turned_over(tuple(self.stock))
            step.moved(self.stock, DISCARD, STOCK)
            step.tell(DiscardsTurnedOver(len(self.stock)))

    def _go_out(self, seat: int, jokers: int, step: Step) -> None:
        step.tell(WentOut(seat, jokers))
        if jokers:
            finish = f"going out with {counted(jokers, 'joker')}"
            self.award([seat], GOING_OUT * 2**jokers, "joker_finish", finish, step)
        else:
            self.award([seat], GOING_OUT, "going_out", "going out", step)
        self._end_deal(step)

    def _end_deal(self, step: Step) -> None:
        self.turn = None
        for seat, hand in enumerate(self.hands):
            if hand == [JOKER]:
                self.award([seat], LONE_JOKER, "lone_joker", "a lone joker in hand", step)
            else:
                points = sum(POINTS.get(card, self.options.joker_penalty) for card in hand)
                self.award([seat], points, "hand", f"{counted(len(hand), 'card')} in hand", step)
            breaches = self.breaches[seat]
            kept = f"keeping a joker in {counted(breaches, 'turn')}"
            self.award([seat], breaches * self.options.breach_penalty, "breach", kept, step)

    def is_over(self) -> bool:
        if self.options.loss_limit is None:
            return self.deal >= self.players
        return max(self.scores) >= self.options.loss_limit

    def piles(self, viewer: int | None) -> list[Pile]:
        return [
            *hand_piles(self.hands, viewer),
            Pile(STOCK, hidden=len(self.stock)),
            Pile(DISCARD, tuple(self.discards)),
            *(Pile(Place(name), meld.cards) for name, meld in self.board.melds.items()),
        ]

    def details(self, viewer: int | None) -> Details:
        return Details(
            melds=dict(self.board.melds),
            laid_by=dict(self.board.laid_by),
            opened=tuple(self.opened),
            breaches=tuple(self.breaches),
            round=self.turns_taken // self.players + 1,
            must_draw=self.must_draw,
            jokers_owed=self.jokers_owed,
            memory=self.memory,
        )


def new_game(options: Options, players: int | None) -> JokerRummy:
    return JokerRummy(options=options, scores=[0] * (players or USUAL_PLAYERS))
