"""The asyncio client. It has the calls of the blocking one, which documents them."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any, Self, Unpack

from varaq import _shared, _tournaments
from varaq import v1 as pb
from varaq._aio_connection import AsyncConnection
from varaq._retries import TurnPosition
from varaq._shared import (
    GameFilter,
    GameSettings,
    Limits,
    Requests,
    Seconds,
)
from varaq._tournaments import Entries, TournamentSettings
from varaq.aio_game import AsyncGame
from varaq.tournament import AsyncTournamentHandle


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
        limits = Limits(timeout, patience, silence)
        self._connection = AsyncConnection(address, root_certificates, limits)
        self._stub = self._connection.games
        self._api_key = api_key

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._connection.channel.close()

    async def rulesets(self) -> list[pb.Ruleset]:
        reply = await self._connection.call(self._stub.ListRulesets, pb.ListRulesetsRequest(), ())
        return list(reply.rulesets)

    async def create_game(
        self,
        game: str | pb.Rules,
        options: Mapping[str, Any] | None = None,
        **settings: Unpack[GameSettings],
    ) -> pb.CreateGameResponse:
        request = _shared.creation(game, options, **settings)
        return await self._connection.call(
            self._stub.CreateGame, request, _shared.bearer(self._api_key)
        )

    def game(
        self, token: str | None = None, *, game_id: str | None = None, seat: int | None = None
    ) -> AsyncGame:
        return AsyncGame(self._connection, Requests(token or self._api_key, game_id, seat))

    async def games(self, **filters: Unpack[GameFilter]) -> AsyncGenerator[pb.State, None]:
        request = _shared.listing(filters)
        while True:
            page = await self._connection.call(
                self._stub.ListGames, request, _shared.bearer(self._api_key)
            )
            for game in page.games:
                yield game
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def turns(self, player_id: str = "", after: str = "") -> AsyncGenerator[pb.Turn, None]:
        position, metadata = TurnPosition(player_id, after), _shared.bearer(self._api_key)
        stream = self._connection.follow(
            self._stub.StreamTurns, position.request, metadata, position.is_news
        )
        async with aclosing(stream) as messages:
            async for message in messages:
                yield message.turn

    async def results(
        self, after: str = "", *, page_size: int = 0, wait: Seconds | None = None
    ) -> pb.ListResultsResponse:
        request = pb.ListResultsRequest(
            after=after, page_size=page_size, wait=_shared.duration(wait)
        )
        return await self._connection.call(
            self._stub.ListResults, request, _shared.bearer(self._api_key)
        )

    async def create_tournament(
        self, entries: Entries, **settings: Unpack[TournamentSettings]
    ) -> pb.CreateTournamentResponse:
        request, metadata = (
            _tournaments.creation(entries, **settings),
            _shared.bearer(self._api_key),
        )
        return await self._connection.call(
            self._connection.tournaments.CreateTournament, request, metadata
        )

    def tournament(
        self, token: str | None = None, *, tournament_id: str | None = None
    ) -> AsyncTournamentHandle:
        return AsyncTournamentHandle(self._connection, token or self._api_key, tournament_id)
