"""A service of the terminal's own, on a thread, with a Redis that goes when it does."""

import asyncio
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import uvloop

from varaq_service.cli.serve import ports
from varaq_service.cli.serve.replica import Replica
from varaq_service.cli.serve.settings import Settings
from varaq_service.store.redis.private import private_redis
from varaq_service.telemetry import logs


@contextmanager
def private_service(wanted: Settings | None = None) -> Iterator[str]:
    """Gives its gRPC address."""
    logs.configure("warning")
    with (
        tempfile.TemporaryDirectory(prefix="varaq-") as folder,
        private_redis(Path(folder)) as redis_url,
    ):
        settings = ports.with_free_ports(replace(wanted or Settings(), redis_url=redis_url))
        stopper: Future[Callable[[], object]] = Future()
        thread = threading.Thread(target=uvloop.run, args=(_run(settings, stopper),), daemon=True)
        thread.start()
        stop = stopper.result()
        try:
            yield ports.address(settings.host, settings.grpc_port)
        finally:
            stop()
            thread.join()


async def _run(settings: Settings, stopper: Future[Callable[[], object]]) -> None:
    loop, replica = asyncio.get_running_loop(), Replica(settings)
    try:
        await replica.run(
            lambda: stopper.set_result(lambda: loop.call_soon_threadsafe(replica.stop))
        )
    except Exception as error:
        if stopper.done():
            raise
        stopper.set_exception(error)
