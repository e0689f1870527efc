"""A contest's results. The structs' fields are the keys of the JSON."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, Literal

from msgspec import Struct

from varaq_service.app.views.wire import adapter_for, read_rules
from varaq_service.arena import estimates
from varaq_service.arena.contest import Contest
from varaq_service.arena.entrants import Entrant, Kind
from varaq_service.arena.estimates import Estimate
from varaq_service.arena.outcomes import Result, Timing, Trial
from varaq_service.arena.ratings import Ranks, ratings


class MoveTime(Struct, frozen=True, rename="camel"):
    clock: Literal["cpu", "wall"]
    moves: int
    mean_ms: float
    worst_ms: float


class Standing(Struct, frozen=True, rename="camel"):
    name: str
    kind: Kind
    score: Estimate
    margin: Estimate | None
    won: Estimate
    won_margin: Estimate | None
    rating: Estimate | None
    move_time: MoveTime
    scores: list[float]


class Report(Struct, frozen=True, rename="camel"):
    game: str
    options: dict[str, Any]
    players: int
    seed: str
    lowest_wins: bool
    unit: str
    asked: int
    played: int
    bots: list[Standing]


def report(contest: Contest, trials: Sequence[Trial], asked: int, in_service: bool) -> Report:
    """Of at least one trial."""
    game, (ruleset, _) = contest.game, read_rules(contest.rules)
    rows = [[trial.results[each.name] for each in contest.entrants] for trial in trials]
    direction = -1 if game.lowest_wins else 1
    merits = [[direction * result.score for result in row] for row in rows]
    wins = [[result.won for result in row] for row in rows]
    alone = len(contest.entrants) == 1
    rated = [None] if alone else ratings([_ranks(contest, row) for row in rows])
    standings = [
        Standing(
            name=entrant.name,
            kind=entrant.kind,
            score=estimates.mean([result.score for result in results]),
            margin=None if alone else _margin(merits, number),
            won=estimates.share([result.won for result in results]),
            won_margin=None if alone else _margin(wins, number),
            rating=rated[number],
            move_time=_move_time(entrant, results, in_service),
            scores=[result.score for result in results],
        )
        for number, entrant in enumerate(contest.entrants)
        for results in [[row[number] for row in rows]]
    ]
    return Report(
        game=ruleset.stored_name,
        options=adapter_for(ruleset).options_as_json(game.options),
        players=game.players,
        seed=contest.seed,
        lowest_wins=game.lowest_wins,
        unit=contest.unit,
        asked=asked,
        played=len(trials),
        bots=standings,
    )


def _margin(rows: list[list[float]], own: int) -> Estimate:
    """How far one column is above the mean of the others, row by row."""
    return estimates.mean(
        [fmean([row[own] - other for other in row[:own] + row[own + 1 :]]) for row in rows]
    )


def _ranks(contest: Contest, row: list[Result]) -> Ranks:
    direction = -1 if contest.game.lowest_wins else 1
    # A solitaire that is won beats one that is lost, whatever they scored.
    merits = [(contest.is_solitaire and each.won, direction * each.score) for each in row]
    return tuple(sum(own > other for other in merits) for own in merits)


def _move_time(entrant: Entrant, results: list[Result], in_service: bool) -> MoveTime:
    timing = Timing.total([result.timing for result in results])
    return MoveTime(
        clock="wall" if in_service and entrant.kind is not Kind.FUNCTION else "cpu",
        moves=timing.moves,
        mean_ms=1000 * timing.seconds / max(1, timing.moves),
        worst_ms=1000 * timing.worst,
    )
