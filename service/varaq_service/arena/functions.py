"""Loads a bot author's Python function, and asks it for moves."""

import asyncio
import inspect
import random
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache

from varaq import v1 as pb
from varaq_service.app.plugins.imports import CannotImport, import_place, trace
from varaq_service.arena.contest import ArenaGame
from varaq_service.arena.entrants import ArenaError, Kind
from varaq_service.arena.watchdog import watched
from varaq_service.cards.words import quoted

_MOVES_SHOWN = 12


class _TimeIsUp(BaseException):
    """Not an Exception, so that a bot's own `except Exception` lets it by."""


@cache
def load(source: str) -> Callable[[pb.State], object]:
    place, _, name = source.rpartition(":")
    try:
        module = import_place(place)
    except CannotImport as why:
        raise ArenaError(f"cannot load {source}:{why}") from None
    function: Callable[[pb.State], object] | None = getattr(module, name, None)
    if not callable(function):
        raise ArenaError(f"cannot load {source}: {place} has no function {name}")
    if inspect.iscoroutinefunction(function):
        raise ArenaError(f"cannot load {source}: write it with `def`, not `async def`")
    return function


def prepare(arena_game: ArenaGame) -> None:
    """Load a game's functions, and seed `random` so that they play alike in any process."""
    for entrant in arena_game.seated:
        if entrant.kind is Kind.FUNCTION:
            load(entrant.source)
    random.seed(f"{arena_game.seed} rotation {arena_game.rotation}")


def ask(arena_game: ArenaGame, state: pb.State) -> tuple[str, float]:
    """The move of the function that has the state's seat, and the CPU seconds that it took."""
    seat, timeout = state.seat, arena_game.contest.timeout
    function = load(arena_game.seated[seat].source)
    copy = pb.State()
    copy.CopyFrom(state)  # the function may change its own
    try:
        with watched(arena_game, seat), _time_limit(timeout), redirect_stdout(sys.stderr):
            started = time.process_time()
            move = function(copy)
            seconds = time.process_time() - started
    except _TimeIsUp:
        raise late(arena_game, seat) from None
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        deed = f"raised an exception at version {state.version}:\n{trace(error, __file__)}"
        raise ArenaError(arena_game.blame(seat, deed)) from None
    if not isinstance(move, str):
        deed = f"returned {type(move).__name__} at version {state.version}, not a move's text"
        raise ArenaError(arena_game.blame(seat, deed))
    return move, seconds


def late(arena_game: ArenaGame, seat: int) -> ArenaError:
    deed = f"made no move in {arena_game.contest.timeout:g} s: see --timeout"
    return ArenaError(arena_game.blame(seat, deed))


def refused(arena_game: ArenaGame, state: pb.State, move: str, why: str) -> ArenaError:
    legal = ", ".join(state.legal_moves[:_MOVES_SHOWN])
    more = ", …" if len(state.legal_moves) > _MOVES_SHOWN else ""
    deed = f"returned {quoted(move)} at version {state.version}: {why}\nLegal moves: {legal}{more}"
    return ArenaError(arena_game.blame(state.seat, deed))


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    is_up = False

    def interrupt(*_: object) -> None:
        nonlocal is_up
        is_up = True
        raise _TimeIsUp

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
    if is_up:  # the function caught it with a bare `except`
        raise _TimeIsUp
