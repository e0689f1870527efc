"""One Redis connection that every caller shares, with commands pipelined.

A process thus has a fixed number of connections, one fsync can serve many commits, and a caller
that is cancelled does not close the connection under the others.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError, RedisError, ResponseError

from varaq_service.store.redis.url import Address

SILENCE_LIMIT = 2.0

Argument = bytes | str | int
OnMessage = Callable[[list[Any]], None]


def fields_of(reply: list[bytes]) -> dict[str, str]:
    """A reply that has names and values by turns."""
    texts = [part.decode(errors="replace") for part in reply]
    return dict(zip(texts[::2], texts[1::2], strict=True))


class Pipe:
    """With `on_message` it is a subscriber's connection, and only PING has a reply."""

    def __init__(self, connection: AbstractConnection, on_message: OnMessage | None) -> None:
        self.failure: RedisError | None = None
        self._connection = connection
        self._on_message = on_message
        self._loop = asyncio.get_running_loop()
        self._replies: deque[asyncio.Future[Any]] = deque()
        self._heard = False
        self._outbox: list[bytes] = []
        self._has_mail = asyncio.Event()
        self._tasks = [asyncio.create_task(job()) for job in (self._read, self._write, self._watch)]

    async def call(self, *command: Argument) -> Any:
        if isinstance(result := await self._request(command), RedisError):
            raise result.with_traceback(None)
        return result

    async def try_all(self, *commands: tuple[Argument, ...]) -> list[Any]:
        """Several commands in one trip. Each gives its reply or its error."""
        replies = [self._request(command) for command in commands]
        return [await reply for reply in replies]

    async def call_all(self, *commands: tuple[Argument, ...]) -> list[Any]:
        results = await self.try_all(*commands)
        for result in results:
            if isinstance(result, RedisError):
                raise result.with_traceback(None)
        return results

    def _request(self, command: tuple[Argument, ...]) -> asyncio.Future[Any]:
        self.send(command)
        self._replies.append(reply := self._loop.create_future())
        return reply

    def send(self, command: tuple[Argument, ...]) -> None:
        if self.failure:
            raise self.failure.with_traceback(None)
        self._outbox.append(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._has_mail.set()

    async def _write(self) -> None:
        """Send all that one turn of the event loop has asked for, in one system call."""
        try:
            # redis-py would quietly reconnect, and replies would then go to the wrong callers.
            while await self._has_mail.wait() and self._connection.is_connected:
                self._has_mail.clear()
                batch, self._outbox = b"".join(self._outbox), []
                await self._connection.send_packed_command(batch, check_health=False)
        except RedisError as error:
            self._fail(error)
        self._fail(ConnectionError("the connection has closed"))

    async def close(self, cause: RedisError | None = None) -> None:
        self._fail(cause or ConnectionError("the connection was closed"))
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _read(self) -> None:
        try:
            while True:
                try:
                    reply = await self._connection.read_response(disconnect_on_error=False)
                except ResponseError as error:
                    if self._on_message:
                        raise
                    reply = error
                self._heard = True
                if self._on_message and isinstance(reply, list) and reply[0] != b"pong":
                    self._on_message(reply)
                elif not (waiting := self._replies.popleft()).done():
                    waiting.set_result(reply)
        except RedisError as error:
            self._fail(error)
        finally:
            self._fail(ConnectionError("the connection has closed"))
            await self._connection.disconnect(nowait=True)

    async def _watch(self) -> None:
        """Give up on a server that has gone silent, which TCP can take minutes to do."""
        ticks, silent_ticks = 4, 0
        while silent_ticks < ticks:
            self._heard = False
            if silent_ticks and not self._replies:
                self._request(("PING",))
            await asyncio.sleep(SILENCE_LIMIT / ticks)
            silent_ticks = 0 if self._heard else silent_ticks + 1
        self._fail(ConnectionError("the server does not answer"))

    def _fail(self, error: RedisError) -> None:
        if self.failure is None:
            self.failure = error
            for task in self._tasks:
                if task is not asyncio.current_task():
                    task.cancel()
        while self._replies:
            if not (waiting := self._replies.popleft()).done():
                waiting.set_result(self.failure)


class Pipes:
    """A pipe to each server, opened when first needed and again when it breaks."""

    def __init__(
        self, connect: Callable[[Address], AbstractConnection], on_message: OnMessage | None = None
    ) -> None:
        self._connect = connect
        self._on_message = on_message
        self._open: dict[Address, Pipe] = {}
        self._opening: dict[Address, asyncio.Task[Pipe | RedisError]] = {}
        self._timed_out: dict[Address, float] = {}

    def current(self, address: Address) -> Pipe | None:
        pipe = self._open.get(address)
        return pipe if pipe and not pipe.failure else None

    async def to(self, address: Address) -> Pipe:
        if pipe := self.current(address):
            return pipe
        if address not in self._opening:
            self._opening[address] = asyncio.create_task(self._try_opening(address))
        if time.monotonic() < self._timed_out.get(address, 0) + SILENCE_LIMIT:
            raise ConnectionError("the server does not answer")
        if isinstance(outcome := await asyncio.shield(self._opening[address]), RedisError):
            raise outcome.with_traceback(None)
        return outcome

    async def _try_opening(self, address: Address) -> Pipe | RedisError:
        connection = self._connect(address)
        try:
            async with asyncio.timeout(SILENCE_LIMIT):
                await connection.connect()  # type: ignore[no-untyped-call]
        except (RedisError, OSError) as error:
            await connection.disconnect(nowait=True)
            if isinstance(error, TimeoutError):
                self._timed_out[address] = time.monotonic()
            return error if isinstance(error, RedisError) else ConnectionError("no connection")
        finally:
            del self._opening[address]
        self._open[address] = Pipe(connection, self._on_message)
        return self._open[address]

    async def close(self) -> None:
        opening = list(self._opening.values())
        for task in opening:
            task.cancel()
        await asyncio.gather(*opening, return_exceptions=True)
        for pipe in self._open.values():
            await pipe.close()
