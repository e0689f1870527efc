"""The effects of Bridge."""

from varaq_service.cards.effects import Effect
from varaq_service.games.bridge.contract import Contract


class ContractReached(Effect, frozen=True):
    contract: Contract | None


class ClaimMade(Effect, frozen=True):
    seat: int
    tricks: int


class ClaimSettled(Effect, frozen=True):
    accepted: bool


class ContractPlayed(Effect, frozen=True):
    contract: Contract
    tricks: int
    margin: int


class GameWon(Effect, frozen=True):
    seats: tuple[int, ...]
    games: int


class RubberEnded(Effect, frozen=True):
    rubber: int
    winners: tuple[int, ...]
    totals: tuple[int, ...]


class DummyChosen(Effect, frozen=True):
    seat: int
    dummy: str


EFFECTS = (
    ContractReached,
    ClaimMade,
    ClaimSettled,
    ContractPlayed,
    GameWon,
    RubberEnded,
    DummyChosen,
)
