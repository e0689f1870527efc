"""The blocking client."""

from collections.abc import Generator, Mapping
from contextlib import closing
from typing import Any, Self, Unpack

from varaq import _shared, _tournaments
from varaq import v1 as pb
from varaq._connection import Connection
from varaq._retries import TurnPosition
from varaq._shared import (
    GameFilter,
    GameSettings,
    Limits,
    Requests,
    Seconds,
)
from varaq._tournaments import Entries, TournamentSettings
from varaq.game import Game
from varaq.tournament import TournamentHandle


class Client:
    """A connection to the service, which threads may share.

    An address that starts with https:// uses TLS. A call gets `timeout` seconds, plus its `wait`.
    One that finds the service unavailable is repeated for `patience` seconds, and takes effect
    once. A stream that is quiet for `silence` seconds is opened again.
    """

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
        self._connection = Connection(address, root_certificates, limits)
        self._stub = self._connection.games
        self._api_key = api_key

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.channel.close()

    def rulesets(self) -> list[pb.Ruleset]:
        """The games, with their options and defaults."""
        return list(
            self._connection.call(self._stub.ListRulesets, pb.ListRulesetsRequest(), ()).rulesets
        )

    def create_game(
        self,
        game: str | pb.Rules,
        options: Mapping[str, Any] | None = None,
        **settings: Unpack[GameSettings],
    ) -> pb.CreateGameResponse:
        """Create a game, as in `create_game("pasur", {"target": 62}, hints=True)`."""
        request = _shared.creation(game, options, **settings)
        return self._connection.call(self._stub.CreateGame, request, _shared.bearer(self._api_key))

    def game(
        self, token: str | None = None, *, game_id: str | None = None, seat: int | None = None
    ) -> Game:
        """A game by its token, or by `game_id` with the API key. An owner may name a `seat`."""
        return Game(self._connection, Requests(token or self._api_key, game_id, seat))

    def games(self, **filters: Unpack[GameFilter]) -> Generator[pb.State, None, None]:
        """The app's games, newest first. Pages are fetched as they are needed."""
        request = _shared.listing(filters)
        while True:
            page = self._connection.call(
                self._stub.ListGames, request, _shared.bearer(self._api_key)
            )
            yield from page.games
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def turns(self, player_id: str = "", after: str = "") -> Generator[pb.Turn, None, None]:
        """The app's waiting turns, then each new turn and ending.

        A reconnection repeats waiting turns, and misses no ending. To go on where an earlier
        process left off, pass the `cursor` of its last turn as `after`.
        """
        position, metadata = TurnPosition(player_id, after), _shared.bearer(self._api_key)
        stream = self._connection.follow(
            self._stub.StreamTurns, position.request, metadata, position.is_news
        )
        with closing(stream) as messages:
            for message in messages:
                yield message.turn

    def results(
        self, after: str = "", *, page_size: int = 0, wait: Seconds | None = None
    ) -> pb.ListResultsResponse:
        """A page of the app's results. Store its `cursor` as you settle them, and pass it next."""
        request = pb.ListResultsRequest(
            after=after, page_size=page_size, wait=_shared.duration(wait)
        )
        return self._connection.call(self._stub.ListResults, request, _shared.bearer(self._api_key))

    def create_tournament(
        self, entries: Entries, **settings: Unpack[TournamentSettings]
    ) -> pb.CreateTournamentResponse:
        """Start a duplicate bridge event, as in `create_tournament([{}] * 8, rounds=4)`."""
        request, metadata = (
            _tournaments.creation(entries, **settings),
            _shared.bearer(self._api_key),
        )
        return self._connection.call(
            self._connection.tournaments.CreateTournament, request, metadata
        )

    def tournament(
        self, token: str | None = None, *, tournament_id: str | None = None
    ) -> TournamentHandle:
        """An event by one of its tokens, or by `tournament_id` with the API key."""
        return TournamentHandle(self._connection, token or self._api_key, tournament_id)
