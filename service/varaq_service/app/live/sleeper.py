"""Lets one task sleep until it is woken or a deadline passes."""

import asyncio
import time


class Sleeper:
    """It can wake early. A stream puts its deadline off with every message, and setting a new
    timer each time would cost more than the odd needless look.
    """

    __slots__ = ("_alarm", "_loop", "_sleep")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._sleep: asyncio.Future[None] = self._loop.create_future()
        self._alarm: asyncio.TimerHandle | None = None

    def sleep(self, deadline: float) -> asyncio.Future[None]:
        """It ends at once if there has been a `wake` since the last `reset`.

        `deadline` is by `time.monotonic`, and no sooner than the last one.
        """
        if self._alarm is None:
            self._alarm = self._loop.call_later(deadline - time.monotonic(), self._ring)
        return self._sleep

    def reset(self) -> None:
        """Call this just before looking at whatever the task waits for."""
        self._sleep = self._loop.create_future()

    def wake(self) -> None:
        if not self._sleep.done():
            self._sleep.set_result(None)

    def _ring(self) -> None:
        self._alarm = None
        self.wake()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
