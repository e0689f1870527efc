"""One game, for the asyncio client."""

import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

from varaq import _autoplay, _shared, errors
from varaq import v1 as pb
from varaq._aio_connection import AsyncConnection, Method, Reply, Request
from varaq._retries import StreamPosition
from varaq._shared import Requests, Seconds
from varaq.aio_play_stream import AsyncPlayStream


class AsyncGame:
    """`Game` for asyncio. Get it from `AsyncClient.game`."""

    def __init__(self, connection: AsyncConnection, requests: Requests) -> None:
        self.id = requests.game_id
        self._connection = connection
        self._stub = connection.games
        self._requests = requests

    async def _call(self, method: "Method[Request, Reply]", request: Request) -> Reply:
        return await self._connection.call(method, request, self._requests.metadata)

    async def state(self, wait: Seconds | None = None, with_choices: bool = False) -> pb.State:
        reply = await self._call(self._stub.GetState, self._requests.state(wait, with_choices))
        return reply.state

    async def move(
        self,
        move: str,
        *,
        expected_version: int | None = None,
        wait: Seconds | None = None,
        with_choices: bool = False,
        request_id: str | None = None,
    ) -> pb.SubmitMoveResponse:
        request = self._requests.move(move, expected_version, wait, with_choices, request_id)
        return await self._call(self._stub.SubmitMove, request)

    def connect(
        self,
        after_version: int | None = None,
        with_choices: bool = False,
        states: pb.States.ValueType = pb.STATES_ALWAYS,
        after_message: int = 0,
    ) -> AsyncPlayStream:
        opening = self._requests.opening(after_version, with_choices, states, after_message)
        return AsyncPlayStream(self._connection, self._requests, opening)

    async def play(
        self, bot: Callable[[pb.State], str | Awaitable[str]], with_choices: bool = False
    ) -> pb.State:
        """The bot may be a plain function or a coroutine function."""
        while True:
            with _autoplay.until_rewound():
                async with self.connect(None, with_choices, pb.STATES_ON_TURN) as stream:
                    return await self._play_on(stream, bot)

    async def _play_on(
        self, stream: AsyncPlayStream, bot: Callable[[pb.State], str | Awaitable[str]]
    ) -> pb.State:
        seat, returned_at = _autoplay.seat_of(stream.state), 0
        async for update in stream:
            if _shared.has_ended(stream.state):
                break
            if _autoplay.is_away_after(returned_at, seat, update):
                with _autoplay.unless_overtaken():
                    returned_at = (await self.return_to_game()).version
            if stream.should_move(update):
                choice = bot(update.state)
                move = await choice if inspect.isawaitable(choice) else choice
                with _autoplay.unless_overtaken():
                    await stream.move(move, expected_version=update.state.version)
        return stream.state

    async def hint(self) -> str:
        return (await self._call(self._stub.SuggestMove, self._requests.hint())).move

    async def events(self, after_version: int = 0) -> AsyncGenerator[pb.Event, None]:
        request = self._requests.events(after_version)
        while True:
            page = await self._call(self._stub.ListEvents, request)
            for event in page.events:
                yield event
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def stream(
        self, after_version: int | None = None, with_choices: bool = False
    ) -> AsyncGenerator[pb.StreamEventsResponse, None]:
        position = StreamPosition(self._requests.stream(after_version, with_choices))
        metadata = self._requests.metadata
        return self._connection.follow(
            self._stub.StreamEvents, position.request, metadata, position.is_news
        )

    async def join(
        self, name: str = "", entropy: str | None = None, player_id: str = ""
    ) -> pb.JoinGameResponse:
        return await self._call(self._stub.JoinGame, self._requests.join(name, entropy, player_id))

    async def start(self, bot: pb.BotLevel.ValueType = pb.BOT_LEVEL_EASY) -> pb.State:
        return (await self._call(self._stub.StartGame, self._requests.start(bot))).state

    async def leave(self) -> pb.State:
        return (await self._call(self._stub.LeaveGame, self._requests.leave())).state

    async def return_to_game(self) -> pb.State:
        return (await self._call(self._stub.ReturnToGame, self._requests.return_to_game())).state

    async def pause(self) -> pb.State:
        return (await self._call(self._stub.PauseGame, self._requests.pause())).state

    async def resume(self) -> pb.State:
        return (await self._call(self._stub.ResumeGame, self._requests.resume())).state

    async def say(self, text: str) -> pb.ChatMessage:
        return (
            await self._call(self._stub.SendMessage, self._requests.message("text", text))
        ).message

    async def react(self, reaction: str) -> pb.ChatMessage:
        request = self._requests.message("reaction", reaction)
        return (await self._call(self._stub.SendMessage, request)).message

    async def messages(self, after: int = 0, wait: Seconds | None = None) -> list[pb.ChatMessage]:
        request = self._requests.messages(after, wait)
        return list((await self._call(self._stub.ListMessages, request)).messages)

    async def presence(self) -> list[bool]:
        reply = await self._call(self._stub.GetState, self._requests.presence())
        return list(reply.presence.connected)

    async def rematch(self) -> pb.RematchGameResponse:
        return await self._call(self._stub.RematchGame, self._requests.rematch())

    async def export(self) -> pb.GameRecord:
        return (await self._call(self._stub.ExportGame, self._requests.export())).record

    async def export_pbn(self) -> str:
        return (await self._call(self._stub.ExportGame, self._requests.export(with_pbn=True))).pbn

    async def issue_token(self, seat: int | None = None) -> str:
        return (await self._call(self._stub.IssueToken, self._requests.issue_token(seat))).token

    async def abandon(self) -> pb.State:
        return (await self._call(self._stub.AbandonGame, self._requests.abandon())).state

    async def delete(self) -> None:
        await self.state()
        with suppress(errors.NotFound):
            await self._call(self._stub.DeleteGame, self._requests.delete())
