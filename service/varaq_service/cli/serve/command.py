"""`varaq serve`: one replica in this process, or several under it."""

import asyncio
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore
from pathlib import Path

import uvloop
from prometheus_client import multiprocess

from varaq_service.app.bot_pool import on_parent_exit
from varaq_service.app.plugins.loading import PluginError, load_plugins, named_plugins
from varaq_service.cli.files import UsageError
from varaq_service.cli.serve import ports
from varaq_service.cli.serve.banner import announce
from varaq_service.cli.serve.replica import Replica
from varaq_service.cli.serve.settings import Settings
from varaq_service.store.errors import UnfitStore
from varaq_service.store.redis import url
from varaq_service.store.redis.private import private_redis
from varaq_service.telemetry import logs, metrics
from varaq_service.telemetry.logs import log

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


def serve(settings: Settings, data_dir: Path) -> None:
    logs.configure(settings.log_level)
    _allow_many_connections()
    for number in STOP_SIGNALS:
        # Until a replica takes over, so that the private Redis is stopped on the way out.
        signal.signal(number, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        settings = ports.with_free_ports(settings)
        private = not settings.redis_url
        if private:
            settings = replace(settings, redis_url=stack.enter_context(private_redis(data_dir)))
        url.parse(settings.redis_url)

        def on_listening() -> None:
            announce(settings, data_dir if private else None)

        if settings.workers == 1:
            _run_replica(settings, on_listening)
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="varaq-metrics-"))
            os.environ[metrics.SHARED_FOLDER_VARIABLE] = folder
            _Supervisor(settings).run(on_listening)
    log.info("stopped")


def _allow_many_connections() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _run_replica(settings: Settings, on_listening: Callable[[], object]) -> None:
    async def run() -> None:
        replica = Replica(settings)
        for number in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, replica.stop)
        await replica.run(on_listening)

    uvloop.run(run())


def _worker(settings: Settings, listening: Semaphore, plugins: list[str]) -> None:
    logs.configure(settings.log_level)
    on_parent_exit(lambda: os.kill(os.getpid(), signal.SIGTERM))
    try:
        load_plugins(plugins)
        _run_replica(settings, listening.release)
    except (PluginError, UsageError, UnfitStore) as error:
        log.error(str(error))
        sys.exit(os.EX_CONFIG)


class _Supervisor:
    """Keeps the workers running. They share the ports, and the kernel spreads connections."""

    def __init__(self, settings: Settings) -> None:
        # Spawned, because gRPC's threads do not survive a fork.
        self._context = multiprocessing.get_context("spawn")
        self._settings = settings
        self._listening = self._context.Semaphore(0)
        self._workers: list[BaseProcess] = []

    def run(self, on_listening: Callable[[], object]) -> None:
        try:
            for _ in range(self._settings.workers):
                self._start_worker()
            for _ in self._workers:
                while not self._listening.acquire(timeout=0.1):
                    if not all(worker.is_alive() for worker in self._workers):
                        raise UsageError("a worker could not start: see the log above")
            on_listening()
            while wait([worker.sentinel for worker in self._workers]):
                self._replace_the_dead()
        except SystemExit:
            pass
        finally:
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            for worker in self._workers:
                worker.terminate()
            for worker in self._workers:
                worker.join()

    def _start_worker(self) -> None:
        arguments = (self._settings, self._listening, named_plugins())
        worker = self._context.Process(target=_worker, args=arguments)
        worker.start()
        self._workers.append(worker)

    def _replace_the_dead(self) -> None:
        for worker in [worker for worker in self._workers if not worker.is_alive()]:
            if worker.exitcode == os.EX_CONFIG:
                raise UsageError("a worker cannot run: see the log above")
            log.error("a worker died: starting another", exit_code=worker.exitcode)
            multiprocess.mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
            self._workers.remove(worker)
            self._start_worker()
