"""The asyncio client. It has the calls of the blocking one, which documents them."""

import asyncio
import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from typing import Any, Self, TypeAlias, TypeVar, Unpack, cast

import grpc
from google.protobuf.message import Message

from varaq import _shared, _tournaments, errors
from varaq import v1 as pb
from varaq._retries import Retries, StreamPosition, TurnPosition, silence
from varaq._shared import (
    LONGEST_WAIT,
    GameFilter,
    GameSettings,
    Limits,
    Metadata,
    Requests,
    Seconds,
)
from varaq._tournaments import Entries, TournamentSettings
from varaq.tournament import AsyncTournamentHandle

Request = TypeVar("Request")
Reply = TypeVar("Reply")
Method: TypeAlias = "grpc.aio.UnaryUnaryMultiCallable[Request, Reply]"


class AsyncClient:
    """`Client` for asyncio. Make it inside the event loop that will use it."""

    def __init__(
        self,
        address: str = _shared.DEFAULT_ADDRESS,
        api_key: str | None = None,
        *,
        timeout: float = 10,
        patience: float = 60,
        silence: float = 40,
        root_certificates: bytes | None = None,
    ) -> None:
        self._channel = cast(
            grpc.aio.Channel, _shared.channel(grpc.aio, address, root_certificates, timeout)
        )
        self._stub = pb.GameServiceStub(self._channel)
        self._tournament_stub = pb.TournamentServiceStub(self._channel)
        self._api_key = api_key
        self._limits = Limits(timeout, patience, silence)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def rulesets(self) -> list[pb.Ruleset]:
        reply = await self._call(self._stub.ListRulesets, pb.ListRulesetsRequest(), ())
        return list(reply.rulesets)

    async def create_game(
        self,
        game: str | pb.Rules,
        options: Mapping[str, Any] | None = None,
        **settings: Unpack[GameSettings],
    ) -> pb.CreateGameResponse:
        request = _shared.creation(game, options, **settings)
        return await self._call(self._stub.CreateGame, request, _shared.bearer(self._api_key))

    def game(
        self, token: str | None = None, *, game_id: str | None = None, seat: int | None = None
    ) -> "AsyncGame":
        return AsyncGame(self, Requests(token or self._api_key, game_id, seat))

    async def games(self, **filters: Unpack[GameFilter]) -> AsyncGenerator[pb.State, None]:
        request = pb.ListGamesRequest(**filters)
        while True:
            page = await self._call(self._stub.ListGames, request, _shared.bearer(self._api_key))
            for game in page.games:
                yield game
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def turns(self, player_id: str = "", after: str = "") -> AsyncGenerator[pb.Turn, None]:
        position, metadata = TurnPosition(player_id, after), _shared.bearer(self._api_key)
        stream = self._follow(self._stub.StreamTurns, position.request, metadata, position.is_news)
        async with aclosing(stream) as messages:
            async for message in messages:
                yield message.turn

    async def results(
        self, after: str = "", *, page_size: int = 0, wait: Seconds | None = None
    ) -> pb.ListResultsResponse:
        request = pb.ListResultsRequest(
            after=after, page_size=page_size, wait=_shared.duration(wait)
        )
        return await self._call(self._stub.ListResults, request, _shared.bearer(self._api_key))

    async def create_tournament(
        self, entries: Entries, **settings: Unpack[TournamentSettings]
    ) -> pb.CreateTournamentResponse:
        request, metadata = (
            _tournaments.creation(entries, **settings),
            _shared.bearer(self._api_key),
        )
        return await self._call(self._tournament_stub.CreateTournament, request, metadata)

    def tournament(
        self, token: str | None = None, *, tournament_id: str | None = None
    ) -> AsyncTournamentHandle:
        return AsyncTournamentHandle(self, token or self._api_key, tournament_id)

    async def _follow(
        self,
        method: Callable[..., Any],
        request: object,
        metadata: Metadata,
        is_news: Callable[[Reply], bool],
    ) -> AsyncGenerator[Reply, None]:
        limits = self._limits
        retries = Retries(limits.patience)
        while True:
            call = method(request, metadata=metadata)
            try:
                while (update := await _next_within(limits.silence, call)) is not None:
                    retries.reset()
                    if is_news(update):
                        yield update
                return
            except errors.VaraqError as error:
                await asyncio.sleep(retries.pause_after(error))
            finally:
                call.cancel()  # gRPC does not cancel a call that is merely dropped

    async def _call(
        self, method: "Method[Request, Reply]", request: Request, metadata: Metadata
    ) -> Reply:
        retries = Retries(self._limits.patience)
        timeout = self._limits.for_call(request)
        while True:
            try:
                return await method(request, metadata=metadata, timeout=timeout)
            except grpc.RpcError as error:
                await asyncio.sleep(retries.pause_after(errors.from_rpc_error(error)))


class AsyncGame:
    """`Game` for asyncio. Get it from `AsyncClient.game`."""

    def __init__(self, client: AsyncClient, requests: Requests) -> None:
        self.id = requests.game_id
        self._client = client
        self._stub = client._stub
        self._requests = requests

    async def _call(self, method: "Method[Request, Reply]", request: Request) -> Reply:
        return await self._client._call(method, request, self._requests.metadata)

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

    async def play(
        self, bot: Callable[[pb.State], str | Awaitable[str]], with_choices: bool = False
    ) -> pb.State:
        """The bot may be a plain function or a coroutine function."""
        state = await self.state(None, with_choices)
        _shared.check_seated(state)
        while not _shared.has_ended(state):
            if not state.legal_moves:
                state = await self.state(LONGEST_WAIT, with_choices)
                continue
            answer = bot(state)
            move = await answer if inspect.isawaitable(answer) else answer
            request = self._requests.move(move, state.version, LONGEST_WAIT, with_choices, None)
            try:
                state = (await self._call(self._stub.SubmitMove, request)).state
            except (errors.StaleVersion, errors.GameOver):
                state = await self.state(None, with_choices)
        return state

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
        return self._client._follow(
            self._stub.StreamEvents, position.request, metadata, position.is_news
        )

    async def join(self, name: str = "", entropy: str | None = None) -> pb.JoinGameResponse:
        return await self._call(self._stub.JoinGame, self._requests.join(name, entropy))

    async def start(self, bot: pb.BotLevel.ValueType = pb.BOT_LEVEL_EASY) -> pb.State:
        return (await self._call(self._stub.StartGame, self._requests.start(bot))).state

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


async def _next_within(seconds: float, call: Any) -> Any:
    try:
        async with asyncio.timeout(seconds):
            update = await call.read()
    except TimeoutError:
        raise silence(seconds) from None
    except grpc.RpcError as error:
        raise errors.from_rpc_error(error) from None
    return update if isinstance(update, Message) else None
