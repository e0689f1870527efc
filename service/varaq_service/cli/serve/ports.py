"""Opens the listening ports."""

import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from varaq_service.cli.files import UsageError
from varaq_service.cli.serve.settings import Settings

# A phone in a tunnel never says goodbye, and TCP would take a quarter of an hour to give it up.
UNACKNOWLEDGED_MS = 60_000


def bind(host: str, port: int, shared: bool) -> socket.socket:
    family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    if host == "localhost":
        family, address = socket.AF_INET, ("127.0.0.1", port)
    listener = socket.socket(family, kind, protocol)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, shared)
        if sys.platform == "linux":
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
        listener.bind(address)
    except OSError:
        listener.close()
        raise
    return listener


def with_free_ports(settings: Settings) -> Settings:
    """Choose any port given as 0, and make sure that no other server has the rest.

    Workers share their ports, and would otherwise share them with a stranger just as happily.
    """
    with ExitStack() as held:

        def try_port(flag: str, port: int) -> int:
            with _explained(flag, settings.host, port):
                listener = held.enter_context(bind(settings.host, port, shared=False))
                listener.listen()
            return int(listener.getsockname()[1])

        metrics = settings.metrics_port
        return replace(
            settings,
            grpc_port=try_port("--grpc-port", settings.grpc_port),
            http_port=try_port("--http-port", settings.http_port),
            metrics_port=None if metrics is None else try_port("--metrics-port", metrics),
        )


@contextmanager
def _explained(flag: str, host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or "").lower()
        raise UsageError(f"cannot listen on {address(host, port)} ({cause}): see {flag}") from None


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
