"""The Chinese form: two players, each with a small hand and eleven columns of two cards."""

from typing import ClassVar

from varaq_service.cards.card import Card, aces_high, take
from varaq_service.cards.effects import NOBODY, CardsShown
from varaq_service.cards.game import Step
from varaq_service.cards.piles import DECK, Pile, Place
from varaq_service.cards.refusals import IllegalMove
from varaq_service.games.bridge.rules import Bridge

HAND_SIZE = 4
COLUMNS = tuple(f"c{number}" for number in range(1, 12))


class ChineseBridge(Bridge):
    seat_count: ClassVar[int] = 2
    has_honours: ClassVar[bool] = False

    columns: list[list[list[Card]]] = []
    """Each seat's columns, from the bottom up. Only the last card of one is face up."""

    def lay_out(self, undealt: list[Card], step: Step) -> None:
        self.hands, self.columns = [[], []], [[], []]
        for seat in self.seats_after(self.dealer):
            self.deal_hand(seat, take(HAND_SIZE, undealt), step)
            face_down, face_up = take(len(COLUMNS), undealt), take(len(COLUMNS), undealt)
            for name, under, over in zip(COLUMNS, face_down, face_up, strict=True):
                self.columns[seat].append([under, over])
                step.moved([under], DECK, Place(name, seat), NOBODY)
                step.moved([over], DECK, Place(name, seat))

    def rotation_for(self, declarer: int) -> tuple[int, ...]:
        return (1 - declarer, declarer) * 2

    def holding(self, hand: int) -> list[Card]:
        face_up = [column[-1] for column in self.columns[hand] if column]
        return aces_high(self.hands[hand] + face_up)

    def source_of(self, card: Card, hand: int) -> Place:
        for name, column in zip(COLUMNS, self.columns[hand], strict=True):
            if card in column:
                return Place(name, hand)
        return self.place_of(hand)

    def check_source(self, seat: int, card: Card) -> None:
        if card not in self.holding(seat):
            message = f"{card} is neither in your hand nor one of your face-up cards"
            raise IllegalMove("card_not_held", message, cards=[card])

    def put_down(self, card: Card, hand: int, step: Step) -> None:
        if card in self.hands[hand]:
            super().put_down(card, hand, step)
            return
        source = self.source_of(card, hand)
        column = self.columns[hand][COLUMNS.index(source.name)]
        self.trick.add(column.pop(), hand, source, step)
        if column:
            step.tell(CardsShown(source, tuple(column)))

    def show_dummy_after_lead(self, step: Step) -> None:
        """There is no dummy."""

    def piles(self, viewer: int | None) -> list[Pile]:
        columns = [
            Pile(Place(name, seat), tuple(column[-1:]), len(column[:-1]))
            for seat, row in enumerate(self.columns)
            for name, column in zip(COLUMNS, row, strict=True)
        ]
        return [*super().piles(viewer), *columns]
