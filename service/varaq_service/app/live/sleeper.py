"""Lets one task sleep until it is woken or a deadline passes."""

import asyncio
import math
import time


class Sleeper:
    """It can wake early. A stream puts its deadline off with every message, and setting a new
    timer each time would cost more than the odd needless look.
    """

    __slots__ = ("_alarm", "_loop", "_rings_at", "_sleep")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._sleep: asyncio.Future[None] = self._loop.create_future()
        self._alarm: asyncio.TimerHandle | None = None
        self._rings_at = math.inf

    def sleep(self, deadline: float) -> asyncio.Future[None]:
        """Until a `time.monotonic`, or not at all if there has been a `wake` since `reset`."""
        if deadline < self._rings_at:
            self.close()
            self._rings_at = deadline
            self._alarm = self._loop.call_later(deadline - time.monotonic(), self._ring)
        return self._sleep

    def reset(self) -> None:
        """Call this just before looking at whatever the task waits for."""
        self._sleep = self._loop.create_future()

    def wake(self) -> None:
        if not self._sleep.done():
            self._sleep.set_result(None)

    def _ring(self) -> None:
        self._alarm, self._rings_at = None, math.inf
        self.wake()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
