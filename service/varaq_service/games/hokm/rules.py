"""The rules of Hokm."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from varaq_service.cards.card import PACK, SUITS, Card, Cards, Suit, remove, take
from varaq_service.cards.dealing import first_to_get_an_ace
from varaq_service.cards.discards import DISCARD, check_discard, discard_verb, every_discard
from varaq_service.cards.effects import NOBODY, Effect
from varaq_service.cards.game import Step
from varaq_service.cards.move import Move
from varaq_service.cards.piles import DECK, STOCK, Pile, Place, hand_of, private_pile
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.shuffle import Draw
from varaq_service.cards.tricks import PLAY, Height, PastTrick, TrickGame
from varaq_service.cards.verbs import verbs_for
from varaq_service.games.hokm.modes import HEIGHTS, NAMINGS, Mode, trump_of

USUAL_PLAYERS = 4
FIRST_CARDS = 5
TRICKS_TO_WIN = 7
HAKEM_DISCARDS, DEALER_DISCARDS = 3, 2
DRAWN = Place("drawn")
KEEP = Move("keep", source=DRAWN.name, destination="hand")
REJECT = Move("reject", source=DRAWN.name, destination=DISCARD)


class Phase(IntEnum):
    NAMING = 1
    DISCARDING = 2
    DRAWING = 3
    PLAYING = 4


_AWAITED = {
    Phase.NAMING: (("trump",), "name_trumps_first", "you must name trumps first, as in trump S"),
    Phase.DISCARDING: ((DISCARD,), "discard_first", "you must discard first"),
    Phase.DRAWING: ((KEEP.text, REJECT.text), "keep_or_reject", "keep or reject the drawn card"),
    Phase.PLAYING: (("play",), "play_a_card", "the tricks have begun: play a card"),
}
"""The verbs of each phase, and the refusal of any other."""


class Options(Struct, frozen=True):
    target: Annotated[int, Meta(ge=1)] = 7
    kot_score: Annotated[int, Meta(ge=1, le=100_000)] = 2
    hakem_kot_score: Annotated[int, Meta(ge=1, le=100_000)] = 3
    sars_and_nars: bool = False


class Details(Struct, frozen=True):
    phase: Phase
    hakem: int
    mode: Mode | None
    trump: Suit | None
    to_discard: int
    taken: tuple[int, ...]
    """By side."""
    tricks: tuple[PastTrick, ...]


class HakemChosen(Effect, frozen=True):
    seat: int


class TrumpsNamed(Effect, frozen=True):
    seat: int
    mode: Mode
    suit: str


def pack_for(players: int) -> Cards:
    return tuple(card for card in PACK if card is not Card.C2) if players == 3 else PACK


def hand_size(players: int) -> int:
    return 17 if players == 3 else 13


def by_side(taken: tuple[int, ...]) -> tuple[int, ...]:
    """Each side's tricks, from each seat's."""
    return (taken[0] + taken[2], taken[1] + taken[3]) if len(taken) == 4 else taken


def winning_side(taken: Sequence[int]) -> int | None:
    """Who has won the deal, if it is decided, given each side's tricks."""
    most, played = max(taken), sum(taken)
    if len(taken) == 2 or most == played:
        return taken.index(most) if most >= TRICKS_TO_WIN else None
    fewest, second, _ = sorted(taken)
    to_play = hand_size(3) - played
    if most > second + to_play:
        return taken.index(most)
    return None if to_play else taken.index(fewest)


def deal_score(
    options: Options, taken: Sequence[int], hakems_side: int
) -> tuple[int, tuple[int, str, str]]:
    """The side that has won a deal, and its points with their reason and description."""
    side = winning_side(taken)
    assert side is not None
    if taken[side] == sum(taken) and side == hakems_side:
        return side, (options.kot_score, "kot", "a kot")
    if taken[side] == sum(taken):
        return side, (options.hakem_kot_score, "hakem_kot", "a kot against the hakem")
    if taken[side] < max(taken):
        return side, (1, "others_tied", f"a tie between the others, at {max(taken)} tricks each")
    return side, (1, "deal_won", f"winning the deal with {taken[side]} tricks")


class Hokm(TrickGame[Options, Details]):
    verbs: ClassVar = (PLAY, *verbs_for(*NAMINGS, KEEP, REJECT), discard_verb("2C 7H TD"))
    details_are_public: ClassVar = True

    phase: Phase = Phase.NAMING
    mode: Mode | None = None
    trump_suit: Suit | None = None
    stock: list[Card] = []
    drawn: list[Card] = []
    discards: list[list[Card]] = []

    @property
    def hakem(self) -> int:
        return self.seat_after(self.dealer)

    @property
    def trump(self) -> Suit | None:
        return self.trump_suit

    @property
    def height(self) -> Height:
        return HEIGHTS[self.mode or Mode.TRUMPS]

    @property
    def to_discard(self) -> int:
        if self.phase is not Phase.DISCARDING:
            return 0
        return HAKEM_DISCARDS if self.turn == self.hakem else DEALER_DISCARDS

    @property
    def taken_by_sides(self) -> tuple[int, ...]:
        return by_side(self.taken)

    def side(self, seat: int) -> int:
        return seat % 2 if self.players == 4 else seat

    def pack(self) -> Cards:
        return pack_for(self.players)

    def first_dealer(self, asked: int | None, draw: Draw) -> int:
        if asked is not None:
            return asked
        return (first_to_get_an_ace(self.pack(), self.players, draw) - 1) % self.players

    def next_dealer(self) -> int:
        hakem_won = winning_side(self.taken_by_sides) == self.side(self.hakem)
        return self.dealer if hakem_won else self.hakem

    def start_deal(self, deck: Sequence[str], step: Step) -> None:
        self.clear_table()
        self.phase, self.mode, self.trump_suit = Phase.NAMING, None, None
        self.stock, self.discards = [Card(name) for name in deck], [[] for _ in self.hands]
        step.tell(HakemChosen(self.hakem))
        self.give(self.hakem, take(FIRST_CARDS, self.stock), step)
        step.moved(self.stock, DECK, STOCK, NOBODY)

    def legal_moves(self, seat: int) -> list[Move]:
        match self.phase:
            case Phase.NAMING:
                return list(NAMINGS if self.options.sars_and_nars else map(trump_of, SUITS))
            case Phase.DISCARDING:
                return every_discard(self.to_discard, self.hands[seat])
            case Phase.DRAWING:
                return [KEEP, REJECT]
        return super().legal_moves(seat)

    def check(self, seat: int, move: Move) -> None:
        verbs, rule, message = _AWAITED[self.phase]
        if move.verb not in verbs:
            raise IllegalMove(rule, message)
        if self.phase is Phase.PLAYING:
            super().check(seat, move)
        elif self.phase is Phase.DISCARDING:
            check_discard(move.cards, self.to_discard, self.hands[seat])
        elif move not in self.legal_moves(seat):
            raise IllegalMove("no_sars_or_nars", "this table plays no sars or nars: name a suit")

    def as_others_see(self, move: Move) -> str:
        return move.verb if move.verb == DISCARD else move.text

    def play(self, seat: int, move: Move, step: Step) -> None:
        match self.phase:
            case Phase.NAMING:
                self._name_trumps(move, step)
            case Phase.DISCARDING:
                remove(move.cards, self.hands[seat])
                self._discard(seat, move.cards, hand_of(seat), step)
                if seat == self.hakem:
                    self.turn = self.dealer
                else:
                    self._offer_card(self.hakem, step)
            case Phase.DRAWING:
                self._settle_draw(seat, move == KEEP, step)
            case Phase.PLAYING:
                super().play(seat, move, step)

    def _name_trumps(self, move: Move, step: Step) -> None:
        self.mode, self.trump_suit = NAMINGS[move]
        step.tell(TrumpsNamed(self.hakem, self.mode, self.trump or ""))
        if self.players == 2:
            self.phase = Phase.DISCARDING
            self.give(self.dealer, take(FIRST_CARDS, self.stock), step, STOCK)
            return
        self.phase = Phase.PLAYING
        for seat in self.seats_after(self.dealer):
            due = hand_size(self.players) - len(self.hands[seat])
            self.give(seat, take(due, self.stock), step, STOCK)

    def _discard(self, seat: int, cards: Sequence[Card], source: Place, step: Step) -> None:
        self.discards[seat] += cards
        step.moved(cards, source, Place(DISCARD, seat), (seat,))

    def _offer_card(self, seat: int, step: Step) -> None:
        self.phase, self.turn, self.drawn = Phase.DRAWING, seat, take(1, self.stock)
        step.moved(self.drawn, STOCK, DRAWN, (seat,))

    def _settle_draw(self, seat: int, keeps: bool, step: Step) -> None:
        drawn, following = take(1, self.drawn), take(1, self.stock)
        if keeps:
            self.give(seat, drawn, step, DRAWN)
            self._discard(seat, following, STOCK, step)
        else:
            self._discard(seat, drawn, DRAWN, step)
            self.give(seat, following, step, STOCK)
        if self.stock:
            self._offer_card(self.seat_after(seat), step)
        else:
            self.phase, self.turn = Phase.PLAYING, self.hakem

    def is_decided(self) -> bool:
        return winning_side(self.taken_by_sides) is not None

    def score_deal(self, step: Step) -> None:
        side, score = deal_score(self.options, self.taken_by_sides, self.side(self.hakem))
        self.award(self.seats_of(side), *score, step)

    def is_over(self) -> bool:
        return max(self.scores) >= self.options.target

    def piles(self, viewer: int | None) -> list[Pile]:
        piles = [*super().piles(viewer), Pile(STOCK, hidden=len(self.stock))]
        if self.players == 2:
            for seat, discards in enumerate(self.discards):
                piles.append(private_pile(Place(DISCARD, seat), discards, viewer == seat))
            piles.append(private_pile(DRAWN, self.drawn, viewer == self.turn))
        return piles

    def details(self, viewer: int | None) -> Details:
        return Details(
            phase=self.phase,
            hakem=self.hakem,
            mode=self.mode,
            trump=self.trump,
            to_discard=self.to_discard,
            taken=self.taken_by_sides,
            tricks=tuple(self.tricks),
        )


def new_game(options: Options, players: int | None) -> Hokm:
    return Hokm(options=options, scores=[0] * (players or USUAL_PLAYERS))
