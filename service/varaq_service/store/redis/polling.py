"""Regular checks on shards or servers, of which one that hangs holds up no other."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import TypeVar

from varaq_service.store.errors import StoreUnavailable

Subject = TypeVar("Subject", bound=Hashable)


async def poll(
    seconds: float,
    subjects: Callable[[], Iterable[Subject]],
    check: Callable[[Subject], Awaitable[None]],
) -> None:
    """Runs until it is cancelled. Checks start together, so they share their trips to Redis."""
    busy: set[Subject] = set()

    async def check_once(subject: Subject) -> None:
        try:
            await check(subject)
        except StoreUnavailable:
            pass
        finally:
            busy.remove(subject)

    async with asyncio.TaskGroup() as checks:
        while True:
            for subject in set(subjects()) - busy:
                busy.add(subject)
                checks.create_task(check_once(subject))
            await asyncio.sleep(seconds * random.uniform(0.8, 1.2))
