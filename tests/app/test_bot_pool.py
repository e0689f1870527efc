import asyncio
import os
import signal
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from varaq_service.app.bot_pool import BotPool


async def test_slow_jobs_run_elsewhere_and_survive_the_death_of_a_process():
    bot_pool = BotPool(1)
    try:
        assert await bot_pool.run(os.getpid, slow=False) == os.getpid()
        first = await bot_pool.run(os.getpid, slow=True)
        os.kill(first, signal.SIGKILL)
        assert await bot_pool.run(os.getpid, slow=True) not in (first, os.getpid())
    finally:
        bot_pool.close()


async def test_a_job_that_never_ends_is_killed(monkeypatch):
    monkeypatch.setattr("varaq_service.app.bot_pool.MOST_CPU_SECONDS", 0.05)
    bot_pool = BotPool(1)
    try:
        with pytest.raises(BrokenProcessPool):
            await bot_pool.run(partial(sum, range(10**15)), slow=True)
    finally:
        bot_pool.close()


async def test_a_bot_waits_for_one_of_the_callers_jobs_at_most():
    bot_pool = BotPool(1)
    try:
        hints = [bot_pool.run_for_a_caller(time.monotonic_ns, slow=True) for _ in range(20)]
        *hinted, moved = await asyncio.gather(*hints, bot_pool.run(time.monotonic_ns, slow=True))
        assert sum(each < moved for each in hinted) == 1
    finally:
        bot_pool.close()
