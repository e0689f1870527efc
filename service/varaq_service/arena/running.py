"""Plays a contest's trials, in this process or in several."""

import faulthandler
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection

from varaq_service.app.plugins.loading import load_plugins, named_plugins
from varaq_service.arena import functions, in_process
from varaq_service.arena.contest import ArenaGame, Contest
from varaq_service.arena.entrants import ArenaError
from varaq_service.arena.outcomes import Outcome, Trial, sum_up
from varaq_service.arena.watchdog import Watchdog, submit_to

Venue = Callable[[ArenaGame], Outcome]

# Enough that one long trial does not leave the other workers idle.
_QUEUED_PER_WORKER = 16
_WATCH_SECONDS = 0.25


def trials(
    contest: Contest, count: int, workers: int = 0, venue: Venue = in_process.play
) -> Generator[Trial, None, None]:
    """In order, so that a contest cut short does not favour the trials that end soonest.

    With no workers, they are played in this process.
    """
    job = partial(_play_trial, contest, venue)
    numbers = range(1, count + 1)
    yield from _in_workers(contest, job, numbers, workers) if workers else map(job, numbers)


def _play_trial(contest: Contest, venue: Venue, trial: int) -> Trial:
    games = []
    for arena_game in contest.arena_games(trial):
        functions.prepare(arena_game)
        games.append((arena_game, venue(arena_game)))
    return sum_up(games)


def _in_workers(
    contest: Contest, job: Callable[[int], Trial], numbers: range, workers: int
) -> Generator[Trial, None, None]:
    # Spawned, because gRPC's threads do not survive a fork.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    queued: deque[tuple[int, Future[Trial]]] = deque()
    most_queued = workers * _QUEUED_PER_WORKER
    watchdog = Watchdog(most_queued)
    with (
        lifeline,
        ProcessPoolExecutor(
            workers, context, _become_a_worker, (lifeline, watchdog, named_plugins())
        ) as pool,
        held_end,
    ):
        try:
            for number in numbers:
                queued.append((number, _submit(pool, job, number)))
                if len(queued) == most_queued:
                    yield _result(contest, watchdog, *queued.popleft())
            while queued:
                yield _result(contest, watchdog, *queued.popleft())
        except BrokenProcessPool:
            raise ArenaError("a worker died: a bot crashed it, or memory ran out") from None
        finally:
            watchdog.stop()


def _result(contest: Contest, watchdog: Watchdog, number: int, future: Future[Trial]) -> Trial:
    while not wait([future], _WATCH_SECONDS).done:
        if overdue := watchdog.overdue(number):
            rotation, seat = overdue
            raise functions.late(contest.arena_games(number)[rotation - 1], seat)
    return future.result()


def _submit(pool: ProcessPoolExecutor, job: Callable[[int], Trial], number: int) -> Future[Trial]:
    """A worker that this starts inherits a block on Ctrl-C, which is the parent's to handle."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(job, number)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _become_a_worker(lifeline: Connection, watchdog: Watchdog, plugins: list[str]) -> None:
    """It ends at once, whatever it is playing, when the parent lets go of the line or dies."""

    def watch() -> None:
        with suppress(EOFError):
            lifeline.recv()
        os._exit(0)

    faulthandler.enable()  # shows the author which line crashed in native code
    submit_to(watchdog)
    threading.Thread(target=watch, daemon=True).start()
    load_plugins(plugins)
