"""The processes that benchmarks measure: real servers on a real Redis, all on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from redis import Redis, RedisError

from varaq_service.store.redis import binary
from varaq_service.store.redis.private import private_redis

_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def give_a_core_to(pid: int) -> psutil.Process:
    """Keep a measured server apart from the clients and Redis, which would flush its caches."""
    process = psutil.Process(pid)
    if len(_CORES) > 1:
        for thread in process.threads():
            os.sched_setaffinity(thread.id, _CORES[:1])
    return process


def keep_off_that_core() -> None:
    if len(_CORES) > 1:
        os.sched_setaffinity(0, _CORES[1:])


@contextmanager
def on_any_core(*processes: psutil.Process) -> Iterator[None]:
    """Leave these processes and this one to the kernel, as they are in production."""
    if len(_CORES) > 1:
        for process in (*processes, psutil.Process()):
            for thread in process.threads():
                os.sched_setaffinity(thread.id, _CORES)
    try:
        yield
    finally:
        keep_off_that_core()


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    grpc: str
    http_port: int


@contextmanager
def fresh_redis() -> Iterator[str]:
    """The private Redis, with an fsync for every commit."""
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as url:
        yield url


@contextmanager
def replicated_redis(replicas: int) -> Iterator[str]:
    """A primary and its replicas, each with an fsync for every commit."""
    with ExitStack() as stack:
        ports: list[int] = []
        for _ in range(1 + replicas):
            with socket.create_server(("127.0.0.1", 0)) as spare:
                ports.append(spare.getsockname()[1])
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            flags = ["--bind", "127.0.0.1", "--port", ports[-1], "--dir", folder, "--save", ""]
            flags += ["--appendonly", "yes", "--appendfsync", "always"]
            flags += ["--replicaof", "127.0.0.1", ports[0]] if ports[1:] else []
            command = [binary.find_or_install(), *flags]
            stack.enter_context(running(command, stdout=subprocess.DEVNULL))
        while _replicas_in_step(ports[0], replicas) < replicas:
            time.sleep(0.1)
        yield f"redis://127.0.0.1:{ports[0]}"


def _replicas_in_step(port: int, wanted: int) -> int:
    with suppress(RedisError), Redis("127.0.0.1", port, single_connection_client=True) as client:
        client.set("ready", "")
        return int(client.wait(wanted, 100))
    return -1


def redis_process(url: str) -> psutil.Process:
    return psutil.Process(Redis.from_url(url).info()["process_id"])


@contextmanager
def running(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen([str(word) for word in command], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def server(redis_url: str, *more_flags: str, source: Path | None = None) -> Iterator[Server]:
    """`source` is another checkout to run."""
    paths = {"PYTHONPATH": f"{source}/service:{source}/clients/python"} if source else {}
    flags = [
        "--redis-url",
        redis_url,
        "--grpc-port",
        0,
        "--http-port",
        0,
        "--host",
        "127.0.0.1",
        *more_flags,
    ]
    with (
        tempfile.NamedTemporaryFile("w+") as log,
        running(
            [sys.executable, "-m", "varaq_service", "serve", *flags],
            stderr=log,
            env=os.environ | paths,
        ) as process,
    ):
        while not (found := re.search(r'.*"listening".*\n', Path(log.name).read_text())):
            time.sleep(0.05)
        where = json.loads(found[0])
        port = int(where["http"].rpartition(":")[2])
        yield Server(give_a_core_to(process.pid), where["grpc"], port)


@contextmanager
def checkout_of(commit: str) -> Iterator[Path]:
    root = Path(__file__).parents[1]
    command = ["git", "-C", str(root), "archive", commit, "service", "clients/python"]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


class CpuMeter:
    """Adds up the CPU time that some processes spend on the operations done inside `with`."""

    def __init__(self, *processes: psutil.Process) -> None:
        self.operations = 0
        self._processes = processes
        self.seconds = 0.0

    def _spent(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes)

    def __enter__(self) -> None:
        self.seconds -= self._spent()

    def __exit__(self, *exception: object) -> None:
        self.seconds += self._spent()

    @property
    def microseconds(self) -> float:
        return self.seconds / self.operations * 1e6


def report(measure: str, value: float, unit: str, target: float | None, detail: str = "") -> None:
    verdict = (
        "" if target is None else f"{'meets' if value <= target else 'MISSES'} {target:g}{unit}"
    )
    print(f"{measure:<58} {value:>7.2f}{unit:<4} {verdict:<15} {detail}", flush=True)


def report_ratio(measure: str, ours: CpuMeter, base: CpuMeter, target: float | None) -> None:
    detail = f"{ours.microseconds:.0f} against {base.microseconds:.0f} µs"
    report(measure, ours.microseconds / base.microseconds, "×", target, detail)
