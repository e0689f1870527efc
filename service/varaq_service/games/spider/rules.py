"""The rules of Spider."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from varaq_service.cards.card import PACK, Card, Cards, Suit
from varaq_service.cards.effects import NOBODY, Effect
from varaq_service.cards.game import Step
from varaq_service.cards.move import Move, lone_verb
from varaq_service.cards.piles import DECK, STOCK, Pile, Place
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.shuffle import Draw
from varaq_service.cards.words import listed
from varaq_service.games.solitaire.columns import (
    Column,
    Transfer,
    cards_to_carry,
    carry,
    deal_columns,
    transfer,
    transfer_verb,
)
from varaq_service.games.solitaire.game import Solitaire, SolitaireOptions, SolvedDeal
from varaq_service.games.spider import solver
from varaq_service.games.spider.runs import (
    COLUMN_SIZES,
    DEAL,
    FULL_RUN,
    RUNS,
    SUITS_IN_PLAY,
    fits,
    run_length,
)

COMPLETED = Place("completed")
OPENING_POINTS, MOVE_POINTS, RUN_POINTS = 500, -1, 100


class Options(SolitaireOptions, frozen=True):
    suits: Literal[1, 2, 4] = 1


class Details(Struct, frozen=True):
    moves_left: int
    deals_left: int
    runs_completed: int


class RunCompleted(Effect, frozen=True):
    column: str
    suit: Suit


class Spider(Solitaire[Options, Details]):
    verbs: ClassVar = (transfer_verb(), lone_verb(DEAL))

    columns: dict[str, Column] = {}
    stock: list[Card] = []
    completed: list[Card] = []

    def pack(self) -> Cards:
        suits = SUITS_IN_PLAY[self.options.suits]
        return tuple(card for card in PACK if card.suit in suits) * (RUNS // len(suits))

    def solved_deal(self, draw: Draw) -> SolvedDeal:
        return solver.winnable_deal(self.pack(), self.options.suits, draw)

    def start_deal(self, deck: Sequence[str], step: Step) -> None:
        self.stock = [Card(name) for name in deck]
        self.columns = deal_columns(COLUMN_SIZES, self.stock, step)
        step.moved(reversed(self.stock), DECK, STOCK, NOBODY)
        self.score(OPENING_POINTS, "opening", "a new game", step)

    def _face_up(self) -> dict[str, list[Card]]:
        return {name: column.up for name, column in self.columns.items()}

    def _gaps_to_fill(self) -> list[str]:
        """The empty columns that hold up a deal. None do if cards are too few to fill them."""
        cards = sum(len(column.down) + len(column.up) for column in self.columns.values())
        empty = [name for name, column in self.columns.items() if not column.up]
        return empty if cards >= len(self.columns) else []

    def open_moves(self) -> list[Move]:
        face_up = self._face_up()
        moves: list[Move] = [
            transfer(source, destination, count, shown[-count:])
            for source, shown in face_up.items()
            for count in range(1, run_length(shown) + 1)
            for destination, under in face_up.items()
            if destination != source and fits(shown[-count], under)
        ]
        return [*moves, DEAL] if self.stock and not self._gaps_to_fill() else moves

    def check(self, seat: int, move: Move) -> None:
        if isinstance(move, Transfer):
            self._check_transfer(move)
        elif not self.stock:
            raise IllegalMove("empty_stock", "the stock is empty")
        elif gaps := self._gaps_to_fill():
            message = f"every column needs a card before a deal: fill {listed(gaps)}"
            raise IllegalMove("fill_columns", message, piles=gaps)

    def _check_transfer(self, move: Transfer) -> None:
        cards = cards_to_carry(move, self._face_up())
        if run_length(cards) < len(cards):
            pair = cards[-run_length(cards) - 1 :][:2]
            message = f"cards move together only if they descend in one suit, unlike {listed(pair)}"
            raise IllegalMove("not_a_run", message, cards=pair)
        under = self.columns[move.destination].up
        if not fits(cards[0], under):
            message = f"a column builds down by one, so {cards[0]} cannot go on {under[-1]}"
            raise IllegalMove("build_down", message, cards=[cards[0], under[-1]])

    def make(self, move: Move, step: Step) -> None:
        if isinstance(move, Transfer):
            carry(move, self._face_up(), step)
        else:
            for name, column in self.columns.items():
                column.up.append(self.stock.pop(0))
                step.moved(column.up[-1:], STOCK, Place(name))
        self.score(MOVE_POINTS, "move", f"a {move.verb}", step)
        for column in self.columns.values():
            if run_length(column.up) == FULL_RUN:
                self._complete(column, step)
            column.turn_up(step)

    def _complete(self, column: Column, step: Step) -> None:
        run, column.up = column.up[-FULL_RUN:], column.up[:-FULL_RUN]
        self.completed += run
        step.moved(run, Place(column.name), COMPLETED)
        step.tell(RunCompleted(column.name, run[0].suit))
        self.score(RUN_POINTS, "run", "a run", step)

    def is_won(self) -> bool:
        return len(self.completed) == RUNS * FULL_RUN

    def piles(self, viewer: int | None) -> list[Pile]:
        return [
            Pile(STOCK, hidden=len(self.stock)),
            Pile(COMPLETED, tuple(self.completed)),
            *(column.pile() for column in self.columns.values()),
        ]

    def details(self, viewer: int | None) -> Details:
        deals_left = len(self.stock) // len(self.columns)
        return Details(self.moves_left, deals_left, len(self.completed) // FULL_RUN)


def new_game(options: Options, players: int | None) -> Spider:
    return Spider(options=options, scores=[0])
