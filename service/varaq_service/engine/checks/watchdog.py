"""Stops a call into a game's code that does not return."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.frames import calls_from_the_checks, is_game_code, where_now

T = TypeVar("T")

_TICK = 0.1
_SEARCHES_MAY_TAKE = 12
# The limit is on processor time, so that a busy machine fails no game. A call that sleeps uses
# none, and gets this many times as long by the clock.
_WAITS_MAY_TAKE = 4


def patiently(search: Callable[[], T]) -> T:
    """Make a call that is meant to be slow. The watchdog sees this function on the stack."""
    return search()


class _Watchdog:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._call: FrameType | None = None
        self._since = (0.0, 0.0)

    def look(self, number: int, frame: FrameType | None) -> None:
        stack = list(calls_from_the_checks(frame))
        call = next(filter(is_game_code, reversed(stack)), None)
        if call is None:
            return
        now = time.process_time(), time.monotonic()
        if call is not self._call:
            self._call, self._since = call, now
        worked, waited = now[0] - self._since[0], now[1] - self._since[1]
        limit = self._seconds * (_SEARCHES_MAY_TAKE if _is_a_search(call) else 1)
        if worked > limit or waited > limit * _WAITS_MAY_TAKE:
            raise Fault(
                f"A call to {call.f_code.co_name}() did not return within {limit:g} seconds. "
                f"It was stopped here:{where_now(frame)}"
            )


def _is_a_search(frame: FrameType | None) -> bool:
    while frame and frame.f_code is not patiently.__code__:
        frame = frame.f_back
    return frame is not None


@contextmanager
def stopping_hangs(seconds: float) -> Iterator[None]:
    """Only the main thread gets signals, so in any other this does nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, _Watchdog(seconds).look)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)
