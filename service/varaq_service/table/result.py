"""How a game came out. It is stored apart from the game, which it outlives."""

from enum import IntEnum

from msgspec import Struct

from varaq_service.table.snapshot import Level, Status
from varaq_service.table.table import Table


class Ending(IntEnum):
    FINISHED = 1
    ABANDONED = 2
    EXPIRED = 3
    DELETED = 4


class SeatResult(Struct, frozen=True, omit_defaults=True):
    player_id: str = ""
    bot: Level | None = None
    side: int = 0
    score: int = 0
    place: int = 0
    payout: int = 0
    resigned: bool = False


class Result(Struct, frozen=True, kw_only=True, omit_defaults=True):
    game_id: str
    version: int
    ruleset: str
    ending: Ending
    labels: dict[str, str] = {}
    ante: int = 0
    previous_game_id: str = ""
    created: int
    ended: int
    seats: tuple[SeatResult, ...]

    @property
    def status(self) -> Status:
        return Status.FINISHED if self.ending is Ending.FINISHED else Status.ABANDONED


def result_of(table: Table) -> Result:
    """For a game that its last event has ended."""
    ending = Ending[table.snapshot.status.name]
    return _result(table, ending, table.version, table.snapshot.changed)


def result_of_removing(table: Table, ending: Ending, now: int) -> Result:
    """Removal makes no event, but it takes the next version, so that it follows the last turn."""
    return _result(table, ending, table.version + 1, now)


def _result(table: Table, ending: Ending, version: int, ended: int) -> Result:
    setup, game = table.setup, table.game
    return Result(
        game_id=setup.game_id,
        version=version,
        ruleset=setup.ruleset,
        ending=ending,
        labels=setup.labels,
        ante=setup.ante,
        previous_game_id=setup.previous_game_id,
        created=setup.created,
        ended=max(ended, setup.created),
        seats=tuple(
            SeatResult(
                player_id=seat.player_id,
                bot=table.own_bot(number),
                side=game.side(number),
                score=game.scores[number],
                place=seat.place,
                payout=seat.payout,
                resigned=number in table.snapshot.resigned,
            )
            for number, seat in enumerate(table.seats)
        ),
    )
