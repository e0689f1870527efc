"""The dummy form: two players, one partnered by an open dummy and one by a closed one."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from varaq_service.cards.card import Card, aces_high, take
from varaq_service.cards.effects import NOBODY, CardsShown
from varaq_service.cards.game import Step
from varaq_service.cards.move import Move, Verb
from varaq_service.cards.piles import DECK, Place
from varaq_service.cards.refusals import IllegalMove
from varaq_service.games.bridge.details import Details, Phase
from varaq_service.games.bridge.effects import DummyChosen
from varaq_service.games.bridge.moves import CHOICES, CHOOSE, PASS, VERBS
from varaq_service.games.bridge.rules import Bridge

OPEN, CLOSED = 2, 3
PLACES = {OPEN: Place("open"), CLOSED: Place("closed")}


class DummyBridge(Bridge):
    verbs: ClassVar[tuple[Verb, ...]] = (*VERBS, CHOOSE)
    seat_count: ClassVar[int] = 2

    open_owner: int | None = None

    def lay_out(self, undealt: list[Card], step: Step) -> None:
        self.hands, self.open_owner = [[], []], None
        for seat in self.seats_after(self.dealer):
            self.deal_hand(seat, take(self.tricks_in_deal, undealt), step)
        self.hands.append(aces_high(take(self.tricks_in_deal, undealt)))
        # The closed dummy stays in dealt order for as long as nobody sees it.
        self.hands.append(undealt)
        for dummy, place in PLACES.items():
            step.moved(self.hands[dummy], DECK, place, NOBODY)

    def _dummy_of(self, seat: int) -> int:
        return OPEN if seat == self.open_owner else CLOSED

    def rotation_for(self, declarer: int) -> tuple[int, ...]:
        defender = 1 - declarer
        return defender, self._dummy_of(declarer), self._dummy_of(defender), declarer

    def place_of(self, hand: int) -> Place:
        return PLACES.get(hand) or super().place_of(hand)

    def owner_of(self, hand: int) -> int:
        return next(seat for seat in (0, 1) if hand in (seat, self._dummy_of(seat)))

    def player_of(self, hand: int) -> int:
        return self.owner_of(hand)

    def sees(self, viewer: int | None, hand: int) -> bool:
        if hand == CLOSED and self.contract and self.options.owner_sees_closed_dummy:
            return viewer == self.owner_of(CLOSED)
        return super().sees(viewer, hand)

    def show_dummy_after_lead(self, step: Step) -> None:
        """The open dummy is already shown, and the closed one never is."""

    def to_act(self) -> Sequence[int]:
        return [self.dealer] if self.phase is Phase.CHOICE else super().to_act()

    def legal_moves(self, seat: int) -> list[Move]:
        if self.phase is Phase.CHOICE:
            return list(CHOICES.values())
        moves = super().legal_moves(seat)
        return moves if self.auction.calls else [move for move in moves if move is not PASS]

    def check(self, seat: int, move: Move) -> None:
        super().check(seat, move)
        if move.text == PASS.text and not self.auction.calls:
            raise IllegalMove("dealer_must_bid", "the dealer's first call must be a bid")

    def play(self, seat: int, move: Move, step: Step) -> None:
        if self.phase is Phase.CHOICE:
            (dummy,) = move.targets
            self.phase, self.open_owner = Phase.AUCTION, seat if dummy == "open" else 1 - seat
            step.tell(DummyChosen(seat, dummy))
            return
        super().play(seat, move, step)
        if self.open_owner is None:
            self.phase = Phase.CHOICE
        while self._closed_dummy_plays_itself():
            self.play_card(self.trick.playable(self.hands[CLOSED])[0], step)

    def _closed_dummy_plays_itself(self) -> bool:
        on_turn = self.phase is Phase.PLAY and self.hand_on_turn == CLOSED
        return on_turn and not self.options.owner_sees_closed_dummy

    def end_auction(self, step: Step) -> None:
        super().end_auction(step)
        self.expose(OPEN, step)
        if self.options.owner_sees_closed_dummy:
            self.hands[CLOSED] = aces_high(self.hands[CLOSED])
            owner = (self.owner_of(CLOSED),)
            step.tell(CardsShown(PLACES[CLOSED], tuple(self.hands[CLOSED]), owner))

    def details(self, viewer: int | None) -> Details:
        return structs.replace(super().details(viewer), open_dummy_owner=self.open_owner)
