"""The rules of every solitaire: one seat, won or lost, a limit on moves, and undo."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct

from varaq_service.cards.effects import CardsMoved, CardsShown, Effect
from varaq_service.cards.game import DetailsT, Game, Step
from varaq_service.cards.move import RESIGN, Move
from varaq_service.cards.piles import STOCK
from varaq_service.cards.shuffle import Draw

MOST_MOVES = 5000


class SolitaireOptions(Struct, frozen=True):
    undo: bool = True
    winnable: bool = False


OptionsT = TypeVar("OptionsT", bound=SolitaireOptions)


class MoveUndone(Effect, frozen=True):
    move: str
    turned_down: tuple[str, ...]


class SolvedDeal(NamedTuple):
    deck: Sequence[str]
    solution: list[str]


class Solitaire(Game[OptionsT, DetailsT]):
    moves_left: int = MOST_MOVES
    last_move: str = ""
    trail: list[CardsMoved | CardsShown] = []
    """What the last move did to the cards, which an undo shows backwards."""

    @abstractmethod
    def solved_deal(self, draw: Draw) -> SolvedDeal:
        """A deck and the moves that win it. Records rest on it, so a change is a new revision."""

    @abstractmethod
    def open_moves(self) -> list[Move]:
        """The moves that the layout allows, which can be none."""

    @abstractmethod
    def make(self, move: Move, step: Step) -> None:
        """Make a move that has passed `check`, and score it."""

    @abstractmethod
    def is_won(self) -> bool: ...

    def shuffle(self, draw: Draw) -> Sequence[str]:
        return self.solved_deal(draw).deck if self.options.winnable else super().shuffle(draw)

    def shuffles_slowly(self) -> bool:
        return self.options.winnable

    def to_act(self) -> list[int]:
        return [0] if self.moves_left and not self.is_won() else []

    def legal_moves(self, seat: int) -> list[Move]:
        return self.open_moves() or [RESIGN]

    def play(self, seat: int, move: Move, step: Step) -> None:
        self.make(move, step)
        self.moves_left -= 1
        self.last_move = move.text
        self.trail = [each for each in step.effects if isinstance(each, CardsMoved | CardsShown)]

    def score(self, points: int, reason: str, description: str, step: Step) -> None:
        self.award([0], points, reason, description, step)

    def allows_undo(self) -> bool:
        return self.options.undo

    def take_back(self, earlier: Self, step: Step) -> Self:
        turned_up = (each.place.name for each in self.trail if isinstance(each, CardsShown))
        step.tell(MoveUndone(self.last_move, tuple(turned_up)))
        for moved in reversed(self.trail):
            if isinstance(moved, CardsMoved):
                # Cards are turned over on their way to or from the stock, which reverses them.
                order = -1 if STOCK in (moved.source, moved.destination) else 1
                step.moved(moved.cards[::order], moved.destination, moved.source, moved.seen_by)
        self.score(earlier.scores[0] - self.scores[0], "undo", "the move taken back", step)
        earlier.moves_left = self.moves_left - 1
        return earlier

    def is_over(self) -> bool:
        return True

    def places(self, resigned: Sequence[int]) -> list[int]:
        return [1 if self.is_won() else 2]
