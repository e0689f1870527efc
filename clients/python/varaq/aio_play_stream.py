"""The play stream, for the asyncio client."""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator
from typing import Any, Self

from varaq import errors
from varaq import v1 as pb
from varaq._aio_connection import AsyncConnection, next_within
from varaq._dialogue import Asked, Dialogue, answer_from, on_the_stream
from varaq._retries import Retries
from varaq._shared import Requests


class AsyncPlayStream:
    """`PlayStream` for asyncio. Await `AsyncGame.connect`, or use it in `async with`."""

    def __init__(
        self, connection: AsyncConnection, requests: Requests, opening: pb.PlayOpen
    ) -> None:
        self._connection = connection
        self._requests = requests
        self._dialogue = Dialogue(opening, connection.limits.patience)
        self._changed = asyncio.Event()
        self._call: Any = None
        self._listener = asyncio.create_task(self._listen(), name="varaq-play")

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        try:
            await self._wait_for(self._dialogue.has_begun)
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> pb.PlayResponse:
        await self._wait_for(self._dialogue.has_news)
        news = self._dialogue.take()
        if news is None:
            raise StopAsyncIteration
        if not isinstance(news, range):
            return news
        request = self._requests.events(news.start - 1)
        page = await self._unary(self._connection.games.ListEvents, request)
        return self._dialogue.unread.recover(page)

    @property
    def state(self) -> pb.State:
        return self._dialogue.state

    @property
    def presence(self) -> list[bool]:
        return self._dialogue.presence

    @property
    def next_game_id(self) -> str:
        return self._dialogue.next_game_id

    def should_move(self, update: pb.PlayResponse) -> bool:
        return self._dialogue.should_move(update)

    async def move(self, move: str, *, expected_version: int | None = None) -> pb.PlayAnswer:
        request = self._requests.move(move, expected_version)
        return await self._carry_out(request, self._connection.games.SubmitMove)

    async def say(self, text: str) -> pb.PlayAnswer:
        request = self._requests.message("text", text)
        return await self._carry_out(request, self._connection.games.SendMessage)

    async def react(self, reaction: str) -> pb.PlayAnswer:
        request = self._requests.message("reaction", reaction)
        return await self._carry_out(request, self._connection.games.SendMessage)

    async def close(self) -> None:
        self._dialogue.close()
        self._changed.set()
        # A read must be left to finish, or gRPC may report it to a loop that has closed.
        if not (self._call and self._call.cancel()):
            self._listener.cancel()
        await asyncio.wait([self._listener])

    async def _unary(self, method: Any, request: object) -> Any:
        return await self._connection.call(method, request, self._requests.metadata)

    async def _carry_out(self, request: Asked, single_call: Any) -> pb.PlayAnswer:
        retries = Retries(self._connection.limits.patience)
        while (answer := await self._ask(request.request_id, on_the_stream(request))) is not None:
            if not answer.HasField("error"):
                return answer
            await asyncio.sleep(retries.pause_after(errors.from_status(answer.error)))
        return answer_from(request, await self._unary(single_call, request))

    async def _ask(self, request_id: str, request: pb.PlayRequest) -> pb.PlayAnswer | None:
        with self._dialogue.asking(request_id, request) as question:
            await self._wait_for(lambda: self._dialogue.is_settled(question))
            return self._dialogue.answer_to(question)

    async def _wait_for(self, condition: Callable[[], bool]) -> None:
        with self._dialogue.waiting():
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def _listen(self) -> None:
        try:
            while not self._dialogue.is_over:
                try:
                    await self._converse()
                except errors.VaraqError as error:
                    await asyncio.sleep(self._dialogue.pause_after(error))
        except Exception as error:
            self._dialogue.fail(error)
        except asyncio.CancelledError:  # which is also what a read of a cancelled call raises
            self._dialogue.fail(errors.Unavailable("the client has been closed"))
            raise
        finally:
            self._changed.set()

    async def _converse(self) -> None:
        outbox: asyncio.Queue[pb.PlayRequest | None] = asyncio.Queue()
        self._dialogue.open(outbox.put_nowait)
        requests, metadata = _sent_to(outbox), self._requests.metadata
        call = self._call = self._connection.games.Play(requests, metadata=metadata)
        try:
            while (update := await next_within(self._connection.limits.silence, call)) is not None:
                self._dialogue.hear(update)
                self._changed.set()
            self._dialogue.hear_the_end()
        finally:
            call.cancel()
            outbox.put_nowait(None)


async def _sent_to(outbox: asyncio.Queue[pb.PlayRequest | None]) -> AsyncIterator[pb.PlayRequest]:
    while (request := await outbox.get()) is not None:
        yield request
