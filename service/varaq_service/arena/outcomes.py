"""What came of a game, and of a trial."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from google.protobuf import json_format

from varaq import v1 as pb
from varaq_service.arena.contest import ArenaGame
from varaq_service.arena.entrants import ArenaError


@dataclass
class Timing:
    moves: int = 0
    seconds: float = 0
    worst: float = 0

    def add(self, seconds: float) -> None:
        self.moves += 1
        self.seconds += seconds
        self.worst = max(self.worst, seconds)

    @staticmethod
    def total(parts: Sequence["Timing"]) -> "Timing":
        return Timing(
            sum(part.moves for part in parts),
            sum(part.seconds for part in parts),
            max(part.worst for part in parts),
        )


class Outcome(NamedTuple):
    """One game, by seat."""

    final: pb.State
    timings: list[Timing]
    record: pb.GameRecord | None


class Result(NamedTuple):
    """How one entrant did in a trial, on average over the seats."""

    score: float
    """Points a deal."""
    won: float
    """Its share of first place."""
    timing: Timing


@dataclass
class Trial:
    results: dict[str, Result]
    """By the entrant's name."""
    records: dict[str, str]
    """As JSON, by the game's name."""


def sum_up(games: Iterable[tuple[ArenaGame, Outcome]]) -> Trial:
    by_seat: dict[str, dict[int, Result]] = {}
    records = {}
    for arena_game, (final, timings, record) in games:
        winners = {seat.side for seat in final.seats if seat.place == 1}
        for number, (entrant, seat) in enumerate(zip(arena_game.seated, final.seats, strict=True)):
            won = 1 / len(winners) if seat.side in winners else 0
            result = Result(seat.score / final.deal, won, timings[number])
            by_seat.setdefault(entrant.name, {})[number] = result
        if record:
            records[arena_game.name] = json_format.MessageToJson(record, indent=None)
    return Trial({name: _mean(list(seats.values())) for name, seats in by_seat.items()}, records)


def _mean(results: list[Result]) -> Result:
    scores, wins, timings = zip(*results, strict=True)
    return Result(fmean(scores), fmean(wins), Timing.total(timings))


def forbid_resigning(arena_game: ArenaGame, seat: int, move: str) -> None:
    """Resigning a bad hand would stop the score before the damage was done."""
    if move == "resign" and not arena_game.contest.is_solitaire:
        raise ArenaError(arena_game.blame(seat, "resigned, which leaves no score to compare"))
