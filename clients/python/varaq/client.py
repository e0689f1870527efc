"""The blocking client."""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from typing import Any, Self, TypeAlias, TypeVar, Unpack, cast

import grpc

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
from varaq.tournament import TournamentHandle

Request = TypeVar("Request")
Reply = TypeVar("Reply")
Method: TypeAlias = "grpc.UnaryUnaryMultiCallable[Request, Reply]"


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
        self._channel = cast(
            grpc.Channel, _shared.channel(grpc, address, root_certificates, timeout)
        )
        self._stub = pb.GameServiceStub(self._channel)
        self._tournament_stub = pb.TournamentServiceStub(self._channel)
        self._api_key = api_key
        self._limits = Limits(timeout, patience, silence)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def rulesets(self) -> list[pb.Ruleset]:
        """The games, with their options and defaults."""
        return list(self._call(self._stub.ListRulesets, pb.ListRulesetsRequest(), ()).rulesets)

    def create_game(
        self,
        game: str | pb.Rules,
        options: Mapping[str, Any] | None = None,
        **settings: Unpack[GameSettings],
    ) -> pb.CreateGameResponse:
        """Create a game, as in `create_game("pasur", {"target": 62}, hints=True)`."""
        request = _shared.creation(game, options, **settings)
        return self._call(self._stub.CreateGame, request, _shared.bearer(self._api_key))

    def game(
        self, token: str | None = None, *, game_id: str | None = None, seat: int | None = None
    ) -> "Game":
        """A game by its token, or by `game_id` with the API key. An owner may name a `seat`."""
        return Game(self, Requests(token or self._api_key, game_id, seat))

    def games(self, **filters: Unpack[GameFilter]) -> Generator[pb.State, None, None]:
        """The app's games, newest first. Pages are fetched as they are needed."""
        request = pb.ListGamesRequest(**filters)
        while True:
            page = self._call(self._stub.ListGames, request, _shared.bearer(self._api_key))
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
        stream = self._follow(self._stub.StreamTurns, position.request, metadata, position.is_news)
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
        return self._call(self._stub.ListResults, request, _shared.bearer(self._api_key))

    def create_tournament(
        self, entries: Entries, **settings: Unpack[TournamentSettings]
    ) -> pb.CreateTournamentResponse:
        """Start a duplicate bridge event, as in `create_tournament([{}] * 8, rounds=4)`."""
        request, metadata = (
            _tournaments.creation(entries, **settings),
            _shared.bearer(self._api_key),
        )
        return self._call(self._tournament_stub.CreateTournament, request, metadata)

    def tournament(
        self, token: str | None = None, *, tournament_id: str | None = None
    ) -> TournamentHandle:
        """An event by one of its tokens, or by `tournament_id` with the API key."""
        return TournamentHandle(self, token or self._api_key, tournament_id)

    def _follow(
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

    def _call(
        self, method: "Method[Request, Reply]", request: Request, metadata: Metadata
    ) -> Reply:
        retries = Retries(self._limits.patience)
        while True:
            try:
                return method(request, metadata=metadata, timeout=self._limits.for_call(request))
            except grpc.RpcError as error:
                time.sleep(retries.pause_after(errors.from_rpc_error(error)))


class Game:
    """One game, as one credential sees it. Get it from `Client.game`."""

    def __init__(self, client: Client, requests: Requests) -> None:
        self.id = requests.game_id
        self._client = client
        self._stub = client._stub
        self._requests = requests

    def _call(self, method: "Method[Request, Reply]", request: Request) -> Reply:
        return self._client._call(method, request, self._requests.metadata)

    def state(self, wait: Seconds | None = None, with_choices: bool = False) -> pb.State:
        """The game now or, with `wait`, as soon as this seat is to act."""
        return self._call(self._stub.GetState, self._requests.state(wait, with_choices)).state

    def move(
        self,
        move: str,
        *,
        expected_version: int | None = None,
        wait: Seconds | None = None,
        with_choices: bool = False,
        request_id: str | None = None,
    ) -> pb.SubmitMoveResponse:
        """Make a move, exactly once."""
        request = self._requests.move(move, expected_version, wait, with_choices, request_id)
        return self._call(self._stub.SubmitMove, request)

    def play(self, bot: Callable[[pb.State], str], with_choices: bool = False) -> pb.State:
        """Let a function from a state to a move play this seat. Returns the final state."""
        state = self.state(None, with_choices)
        _shared.check_seated(state)
        while not _shared.has_ended(state):
            if not state.legal_moves:
                state = self.state(LONGEST_WAIT, with_choices)
                continue
            request = self._requests.move(
                bot(state), state.version, LONGEST_WAIT, with_choices, None
            )
            try:
                state = self._call(self._stub.SubmitMove, request).state
            except (errors.StaleVersion, errors.GameOver):
                state = self.state(None, with_choices)
        return state

    def hint(self) -> str:
        """The move that a bot would make in this seat."""
        return self._call(self._stub.SuggestMove, self._requests.hint()).move

    def events(self, after_version: int = 0) -> Iterator[pb.Event]:
        """The history so far."""
        request = self._requests.events(after_version)
        while True:
            page = self._call(self._stub.ListEvents, request)
            yield from page.events
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def stream(
        self, after_version: int | None = None, with_choices: bool = False
    ) -> Generator[pb.StreamEventsResponse, None, None]:
        """Follow the game to its end, resuming with no gap or repeat when a connection is lost."""
        position = StreamPosition(self._requests.stream(after_version, with_choices))
        metadata = self._requests.metadata
        return self._client._follow(
            self._stub.StreamEvents, position.request, metadata, position.is_news
        )

    def join(self, name: str = "", entropy: str | None = None) -> pb.JoinGameResponse:
        """Take a seat in a lobby, adding fresh entropy to the shuffles. The reply has its token."""
        return self._call(self._stub.JoinGame, self._requests.join(name, entropy))

    def start(self, bot: pb.BotLevel.ValueType = pb.BOT_LEVEL_EASY) -> pb.State:
        """Start a lobby now, with bots in the free seats."""
        return (self._call(self._stub.StartGame, self._requests.start(bot))).state

    def rematch(self) -> pb.RematchGameResponse:
        """Get the lobby of the next game at this table, and a token to `join` it with."""
        return self._call(self._stub.RematchGame, self._requests.rematch())

    def export(self) -> pb.GameRecord:
        """The whole record of a game that has ended."""
        return self._call(self._stub.ExportGame, self._requests.export()).record

    def export_pbn(self) -> str:
        """A game of standard Bridge that has ended, as the text of a PBN file."""
        return self._call(self._stub.ExportGame, self._requests.export(with_pbn=True)).pbn

    def issue_token(self, seat: int | None = None) -> str:
        """Replace a seat's token, or the spectators'."""
        return self._call(self._stub.IssueToken, self._requests.issue_token(seat)).token

    def abandon(self) -> pb.State:
        """End the game with no places or payouts."""
        return self._call(self._stub.AbandonGame, self._requests.abandon()).state

    def delete(self) -> None:
        """Remove the game. `NotFound` means that it was gone before the call."""
        self.state()
        # From here on, NotFound can only be the work of our own first attempt.
        with suppress(errors.NotFound):
            self._call(self._stub.DeleteGame, self._requests.delete())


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
