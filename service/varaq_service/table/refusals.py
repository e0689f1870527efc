"""The ways in which a table says no, whatever the game."""

from varaq_service.cards.refusals import Refusal


class NotYourTurn(Refusal):
    reason = "NOT_YOUR_TURN"


class GameNotStarted(Refusal):
    reason = "GAME_NOT_STARTED"


class TableFull(Refusal):
    reason = "TABLE_FULL"


class StandInsOff(Refusal):
    reason = "STAND_INS_OFF"


class Paused(Refusal):
    reason = "GAME_PAUSED"

    def __init__(self) -> None:
        super().__init__("game_paused", "the game is paused")


class GameOver(Refusal):
    reason = "GAME_OVER"

    def __init__(self) -> None:
        super().__init__("game_over", "the game is over")


class StaleVersion(Refusal):
    reason = "STALE_VERSION"

    def __init__(self, given: int, current: int) -> None:
        if given > current:
            rule, message = "version_ahead", f"the game is at version {current}, not yet {given}"
        else:
            rule, message = "stale_version", f"the game has moved on from version {given}"
        super().__init__(rule, message, version=current)
