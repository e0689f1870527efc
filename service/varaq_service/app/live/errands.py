"""Work that must be done once more after each time it is asked for, such as reading a game."""

import asyncio
import random
from collections.abc import Awaitable, Callable

from varaq_service.store.errors import StoreUnavailable
from varaq_service.telemetry.logs import log


class Errands:
    """One runs at a time for each subject, and is tried until Redis answers."""

    def __init__(self, do: Callable[[str], Awaitable[None]]) -> None:
        self._do = do
        self._wanted: set[str] = set()
        self._running: dict[str, asyncio.Task[None]] = {}

    def ask(self, subject: str) -> None:
        self._wanted.add(subject)
        if subject not in self._running:
            self._running[subject] = asyncio.create_task(self._run(subject))

    def cancel(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def _run(self, subject: str) -> None:
        try:
            while subject in self._wanted:
                self._wanted.remove(subject)
                try:
                    await self._do(subject)
                except StoreUnavailable:
                    self._wanted.add(subject)
                    await asyncio.sleep(random.uniform(0.2, 1))
        except Exception as error:
            log.error("an errand failed", game_id=subject, exc_info=error)
        finally:
            del self._running[subject]
