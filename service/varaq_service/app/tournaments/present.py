"""A tournament as anybody in it may see it, in the API's messages."""

from collections.abc import Sequence
from functools import lru_cache

from varaq import v1 as pb
from varaq_service.app.tournaments import tables
from varaq_service.app.tournaments.credentials import Visitor
from varaq_service.games.bridge.wire import board_message, contract_message
from varaq_service.store.tournaments import StoredTournament
from varaq_service.tournaments.movement import Player
from varaq_service.tournaments.plan import Plan
from varaq_service.tournaments.progress import TableProgress, public_score
from varaq_service.tournaments.results import TableResult
from varaq_service.tournaments.scoring import BoardScore


def tournament(stored: StoredTournament, visitor: Visitor) -> pb.Tournament:
    plan, message = stored.plan, pb.Tournament()
    message.CopyFrom(_public(stored))
    known = plan.players() if visitor.is_owner else [visitor.player] if visitor.player else []
    for each in known:
        message.entries[each.entry].seats[each.member].player_id = plan.member(each).player_id
    return message


@lru_cache(maxsize=16)
def _public(stored: StoredTournament) -> pb.Tournament:
    plan, progress, movement = stored.plan, stored.progress, stored.plan.movement
    message = pb.Tournament(
        tournament_id=plan.tournament_id,
        version=progress.version,
        status=pb.GAME_STATUS_FINISHED if progress.is_finished else pb.GAME_STATUS_ACTIVE,
        name=plan.name,
        format=pb.TournamentFormat.ValueType(movement.format),
        scoring=pb.TournamentScoring.ValueType(plan.scoring),
        movement=pb.TournamentMovement.ValueType(movement.kind),
        round=progress.round,
        rounds=movement.rounds,
        boards_per_round=plan.boards_per_round,
        prearranged=plan.prearranged,
        tables=_tables(plan, progress.tables, progress.is_finished),
        sitting_out=movement.sitting_out(progress.round),
    )
    for entry in plan.entries:
        seats = message.entries.add(name=entry.name).seats
        for member in entry.members:
            seats.add(name=member.name, bot=pb.BotLevel.ValueType(member.bot or 0))
    for each in progress.standings(plan):
        message.standings.add(
            entry=each.entry,
            place=each.place,
            score=each.score,
            boards=each.boards,
            name=plan.entries[each.entry].name,
        )
    return message


def player(who: Player) -> pb.TournamentPlayer:
    return pb.TournamentPlayer(entry=who.entry, member=who.member)


def _tables(
    plan: Plan, progress: Sequence[TableProgress], is_closed: bool
) -> list[pb.TournamentTable]:
    round = progress[0].result.round
    return [
        pb.TournamentTable(
            number=sitting.table,
            game_id=tables.game_id(plan, round, sitting.table),
            status=_status(plan, table),
            players=map(player, sitting.players),
            boards_played=len(table.result.boards),
            spectator_token=tables.game_token(plan, round, sitting.table, None)
            if is_closed
            else "",
        )
        for sitting, table in zip(plan.movement.sittings(round), progress, strict=True)
    ]


def _status(plan: Plan, table: TableProgress) -> pb.GameStatus.ValueType:
    if not table.has_ended:
        return pb.GAME_STATUS_ACTIVE
    is_whole = len(table.result.boards) == plan.boards_per_round
    return pb.GAME_STATUS_FINISHED if is_whole else pb.GAME_STATUS_ABANDONED


def round_results(
    plan: Plan, progress: Sequence[TableProgress], is_closed: bool
) -> pb.RoundResults:
    round = progress[0].result.round
    message = pb.RoundResults(round=round, tables=_tables(plan, progress, is_closed))
    if (score := public_score(plan, progress)) is None:
        return message
    for index, board in enumerate(plan.boards_of(round)[: len(score.tables[0])]):
        message.boards.add(
            board=board_message(board.number, board.dealer, board.vulnerable),
            hands=[pb.DealtHand(cards=hand) for hand in board.hands],
            results=[
                _board_result(table.result, index, scores[index])
                for table, scores in zip(progress, score.tables, strict=True)
            ],
        )
    for match in score.matches:
        message.matches.add(
            entries=match.teams, imps=match.imps, victory_points=match.victory_points
        )
    return message


def _board_result(result: TableResult, index: int, score: BoardScore) -> pb.BoardResult:
    message = pb.BoardResult(
        table=result.table,
        adjusted=score.adjusted,
        north_south=score.north_south,
        east_west=score.east_west,
    )
    if index < len(result.boards):
        outcome = result.boards[index]
        contract = contract_message(outcome.contract)
        message.MergeFrom(
            pb.BoardResult(
                played=True, contract=contract, tricks=outcome.tricks, points=outcome.score
            )
        )
    return message
