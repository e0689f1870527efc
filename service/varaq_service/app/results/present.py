"""Results and turns, in the API's messages."""

from msgspec import structs

from varaq import v1 as pb
from varaq_service.games.ruleset import PLUGIN_PREFIX
from varaq_service.store.notices import Notice
from varaq_service.table.result import Result
from varaq_service.table.table import Table


def result_message(result: Result) -> pb.GameResult:
    message = pb.GameResult(
        game_id=result.game_id,
        ruleset=result.ruleset.removeprefix(PLUGIN_PREFIX),
        custom=result.ruleset.startswith(PLUGIN_PREFIX),
        ending=pb.Ending.ValueType(result.ending),
        labels=result.labels,
        ante=result.ante,
        previous_game_id=result.previous_game_id,
        seats=[pb.SeatResult(**structs.asdict(seat)) for seat in result.seats],
    )
    message.create_time.FromMilliseconds(result.created)
    message.end_time.FromMilliseconds(result.ended)
    return message


def ending_message(result: Result) -> pb.Turn:
    return pb.Turn(
        game_id=result.game_id,
        version=result.version,
        status=pb.GameStatus.ValueType(result.status),
        labels=result.labels,
        result=result_message(result),
    )


def turn_message(notice: Notice, table: Table | None) -> pb.Turn:
    """With no table, it has only what the notice itself says."""
    turn = pb.Turn(
        game_id=notice.game_id,
        version=notice.version,
        status=pb.GameStatus.ValueType(notice.status),
    )
    if table:
        turn.labels.update(table.setup.labels)
        for seat in notice.seats:
            turn.to_act.add(seat=seat, player_id=table.seats[seat].player_id)
    return turn
