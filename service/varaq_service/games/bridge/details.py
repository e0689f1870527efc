"""What a viewer knows of a Bridge table, besides its piles."""

from enum import IntEnum

from msgspec import Struct

from varaq_service.cards.piles import Place
from varaq_service.cards.tricks import PastTrick
from varaq_service.games.bridge.auction import Auction
from varaq_service.games.bridge.contract import Contract
from varaq_service.games.bridge.evaluation import Evaluation
from varaq_service.games.bridge.match import Compass
from varaq_service.games.bridge.rubber import Sheet

# The four positions of a rotation, in playing order.
OPENING_LEADER, DUMMY, THIRD_HAND, DECLARER = POSITIONS = range(4)


class Phase(IntEnum):
    AUCTION = 1
    CHOICE = 2
    PLAY = 3
    CLAIM = 4
    SCORED = 5


class Claim(Struct, frozen=True, array_like=True):
    tricks: int
    waiting_for: tuple[int, ...]


class Result(Struct, frozen=True, array_like=True):
    deal: int
    contract: Contract | None
    tricks: int
    margin: int
    points: tuple[int, ...]


class Details(Struct, frozen=True, kw_only=True):
    phase: Phase
    compass: Compass
    we: int
    """The viewer's pair."""
    vulnerable: tuple[bool, bool]
    """By pair."""
    board: int | None
    book: int
    auction: Auction
    contract: Contract | None
    rotation: tuple[Place, ...]
    turn: int
    """The position in `rotation` that plays next."""
    tricks: tuple[PastTrick, ...]
    declarer_tricks: int
    claim: Claim | None
    open_dummy_owner: int | None = None
    hand: Evaluation | None
    sheet: Sheet | None
    results: tuple[Result, ...]

    @property
    def tricks_needed(self) -> int:
        return self.book + self.contract.level if self.contract else 0
