"""The blocking client's channel, with the retries of calls and the resuming of streams."""

import threading
import time
from collections.abc import Callable, Generator
from typing import Any, TypeAlias, TypeVar, cast

import grpc

from varaq import _shared, errors
from varaq import v1 as pb
from varaq._retries import Retries, silence
from varaq._shared import (
    Limits,
    Metadata,
)

Request = TypeVar("Request")
Reply = TypeVar("Reply")
Method: TypeAlias = "grpc.UnaryUnaryMultiCallable[Request, Reply]"


class Connection:
    def __init__(self, address: str, root_certificates: bytes | None, limits: Limits) -> None:
        channel = _shared.channel(grpc, address, root_certificates, limits.timeout)
        self.channel = cast(grpc.Channel, channel)
        self.games = pb.GameServiceStub(self.channel)
        self.tournaments = pb.TournamentServiceStub(self.channel)
        self._limits = limits

    def follow(
        self,
        method: Callable[..., Any],
        request: object,
        metadata: Metadata,
        is_news: Callable[[Reply], bool],
    ) -> Generator[Reply, None, None]:
        limits = self._limits
        retries = Retries(limits.patience)
        while True:
            call = method(request, metadata=metadata)
            try:
                while (update := _next_within(limits.silence, call)) is not None:
                    retries.reset()
                    if is_news(update):
                        yield update
                return
            except errors.VaraqError as error:
                time.sleep(retries.pause_after(error))
            finally:
                call.cancel()

    def call(self, method: "Method[Request, Reply]", request: Request, metadata: Metadata) -> Reply:
        retries = Retries(self._limits.patience)
        while True:
            try:
                return method(request, metadata=metadata, timeout=self._limits.for_call(request))
            except grpc.RpcError as error:
                time.sleep(retries.pause_after(errors.from_rpc_error(error)))


def _next_within(seconds: float, call: Any) -> Any:
    alarm = threading.Timer(seconds, call.cancel)
    alarm.daemon = True
    alarm.start()
    try:
        return next(call, None)
    except grpc.RpcError as error:
        raise silence(seconds) if call.cancelled() else errors.from_rpc_error(error) from None
    finally:
        alarm.cancel()
