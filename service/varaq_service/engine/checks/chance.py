"""A game's only chance is its Draw: the same seed and moves give the same game."""

import cProfile
import gc
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from types import FrameType
from typing import Any

from varaq_service.cards.refusals import Refusal
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.frames import (
    calls_from_the_checks,
    is_game_code,
    module_of,
    where_now,
)
from varaq_service.engine.checks.moments import stored
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.engine.checks.wording import difference
from varaq_service.table import codec
from varaq_service.table.offline import OfflineTable

ADVICE = "Take all chance from the Draw that shuffle() is given, or from step.draw."

_SHARED_RANDOM = getattr(random.random, "__self__")  # noqa: B009 - unknown to mypy


def check_chance(play: Playthrough) -> None:
    """Watching is slow, so it is kept for the landmarks, and for explaining a difference."""
    if unlike := _replay(play, watched=set(play.landmarks)):
        cursor = play.cursor
        _replay(play, watched={cursor})
        play.cursor = cursor
        raise Fault(
            f"The same seed and moves gave two different games: {unlike}. {ADVICE} Keep nothing "
            "outside the game's fields."
        )


def _replay(play: Playthrough, watched: set[int]) -> str | None:
    play.cursor = 0
    is_slow = play.variant.new_game().shuffles_slowly()
    with nullcontext() if is_slow else _refusing_other_chance():
        offline = play.deal()
    for index, (seat, text) in enumerate(play.moves, start=1):
        if unlike := _difference(play, offline):
            return unlike
        play.cursor = index
        with _refusing_other_chance() if index in watched else nullcontext():
            try:
                offline.move(seat, text)
            except Refusal as refusal:
                return f"the second refuses the last move ({refusal.message})"
            if index in watched:
                _look(offline, seat)
    return _difference(play, offline)


def _look(offline: OfflineTable, mover: int) -> None:
    game = offline.table.game
    game.piles(mover)
    game.details(mover)
    for seat in offline.table.to_act()[:1]:
        game.legal_moves(seat)


def _difference(play: Playthrough, offline: OfflineTable) -> str | None:
    first, second = play.events[play.cursor], offline.events[-1]
    if first != second:
        return difference("effects", first.effects, second.effects)
    if (data := stored(offline.table)) != play.moments[play.cursor].stored:
        games = play.table_at(play.cursor).game, codec.decode_snapshot(play.setup, data).game
        return None if games[0] == games[1] else difference("self", *games)
    return None


@contextmanager
def _refusing_other_chance() -> Iterator[None]:
    """Finds even a source that gave the same twice, as today's date does."""
    found: list[str] = []

    def on_call(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and (source := _source_of_chance(function)):
            stack = list(calls_from_the_checks(frame))
            if any(map(is_game_code, stack)) and "logging" not in map(module_of, stack):
                found.append(f"The game's code uses {source}:{where_now(frame)}\n{ADVICE}")

    profiler: Any = sys.getprofile()
    # A collection runs other people's callbacks, and Hypothesis's reads the time.
    was_collecting = gc.isenabled()
    gc.disable()
    sys.setprofile(on_call)
    try:
        yield
    finally:
        if isinstance(profiler, cProfile.Profile):  # which is not a function that can be set
            profiler.enable()
        else:
            sys.setprofile(profiler)
        if was_collecting:
            gc.enable()
    if found:
        raise Fault(found[0])


def _source_of_chance(function: Any) -> str | None:
    owner = getattr(function, "__self__", None)
    if owner is _SHARED_RANDOM:
        return "the `random` module"
    if function is os.urandom:
        return "the system's randomness, as `secrets` and `uuid` do"
    if owner is sys.modules["time"]:
        return None if function.__name__ == "sleep" else "the time"
    if isinstance(owner, type) and issubclass(owner, date):
        return "the time" if function.__name__ in ("now", "utcnow", "today") else None
    return None
