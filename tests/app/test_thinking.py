import os
import signal

from varaq_service.app.thinking import Thinkers


async def test_slow_jobs_run_elsewhere_and_survive_a_thinkers_death():
    thinkers = Thinkers(1)
    try:
        assert await thinkers.run(os.getpid, slow=False) == os.getpid()
        first = await thinkers.run(os.getpid, slow=True)
        os.kill(first, signal.SIGKILL)
        assert await thinkers.run(os.getpid, slow=True) not in (first, os.getpid())
    finally:
        thinkers.close()
