"""Lets a contest stop a function that its own process cannot interrupt.

An alarm does not reach one that catches every exception, or one that is busy in native code. So
each worker posts, in shared memory, which function is thinking and until when.
"""

import ctypes
import multiprocessing
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.sharedctypes import RawArray, RawValue

from varaq_service.arena.contest import ArenaGame

# The alarm goes first, since it leaves the worker whole.
_GRACE_SECONDS = 1


class _Post(ctypes.Structure):
    _fields_ = (
        ("deadline", ctypes.c_double),  # by `time.monotonic`, or 0 while no function thinks
        ("rotation", ctypes.c_int),
        ("seat", ctypes.c_int),
        ("pid", ctypes.c_int),
    )


class Watchdog:
    def __init__(self, trials_at_once: int) -> None:
        self._posts = RawArray(_Post, trials_at_once)
        self.is_stopped = RawValue(ctypes.c_bool)

    def post(self, trial: int) -> _Post:
        post: _Post = self._posts[trial % len(self._posts)]
        return post

    def overdue(self, trial: int) -> tuple[int, int] | None:
        """The rotation and seat of the trial's function, if it is past its time."""
        post = self.post(trial)
        now = time.monotonic()
        return (post.rotation, post.seat) if 0 < post.deadline < now else None

    def stop(self) -> None:
        """Kill the workers that think: native code can keep one from ending itself."""
        self.is_stopped.value = True
        thinking = {post.pid for post in self._posts if post.deadline}
        for worker in multiprocessing.active_children():
            if worker.pid in thinking:
                worker.kill()


_watching: Watchdog | None = None


def submit_to(watchdog: Watchdog) -> None:
    """Called once in a worker."""
    global _watching
    _watching = watchdog


@contextmanager
def watched(arena_game: ArenaGame, seat: int) -> Iterator[None]:
    post = _watching.post(arena_game.trial) if _watching else _Post()
    post.rotation, post.seat, post.pid = arena_game.rotation, seat, os.getpid()
    post.deadline = time.monotonic() + arena_game.contest.timeout + _GRACE_SECONDS
    if _watching and _watching.is_stopped.value:
        os._exit(0)  # posted too late to be killed
    try:
        yield
    finally:
        post.deadline = 0
