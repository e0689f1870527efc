"""A duplicate bridge event, for the blocking client and for the asyncio one."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from contextlib import aclosing, suppress

from varaq import _tournaments, errors
from varaq import v1 as pb
from varaq._aio_connection import AsyncConnection
from varaq._connection import Connection
from varaq._shared import LONGEST_WAIT, Requests, Seconds, bearer, has_ended
from varaq.aio_game import AsyncGame
from varaq.game import Game


class TournamentHandle:
    """One event, as one credential sees it. Get it from `Client.tournament`."""

    def __init__(
        self, connection: Connection, credential: str | None, tournament_id: str | None
    ) -> None:
        self.id = _tournaments.identify(credential, tournament_id)
        self._connection = connection
        self._stub = connection.tournaments
        self._credential = credential
        self._metadata = bearer(credential)

    def get(
        self,
        wait: Seconds | None = None,
        *,
        after_version: int | None = None,
        results_round: int = 0,
    ) -> pb.GetTournamentResponse:
        """The round, tables and standings. A player also gets its present game and seat token.

        `wait` holds the reply until the player has a game or, with `after_version`, until the
        event has passed that version. The event's end stops either wait.
        """
        request = _tournaments.question(self.id, wait, after_version, results_round)
        return self._connection.call(self._stub.GetTournament, request, self._metadata)

    def results(self, round: int) -> pb.RoundResults:
        """The boards of a round that all tables have finished. The round must have begun."""
        return self.get(results_round=_tournaments.check_round(round)).results

    def follow(self) -> Generator[pb.GetTournamentResponse, None, None]:
        """The event now, and again whenever it has changed, up to its end."""
        yield (view := self.get())
        while not has_ended(view.tournament):
            version = view.tournament.version
            view = self.get(LONGEST_WAIT, after_version=version)
            if view.tournament.version != version:
                yield view

    def games(self) -> Generator[Game, None, None]:
        """A player's present game and each later one as it begins, up to the event's end."""
        itinerary, view = _tournaments.Itinerary(), self.get()
        while True:
            if itinerary.has_new_game(view):
                yield Game(self._connection, Requests(view.seat_token, None, None))
            if has_ended(view.tournament):
                return
            view = self.get(LONGEST_WAIT, after_version=itinerary.after_version)

    def play(self, bot: Callable[[pb.State], str], with_choices: bool = False) -> pb.Tournament:
        """Let a function play all of a player's games. Returns the event as it ended."""
        for game in self.games():
            game.play(bot, with_choices)
        return self.get().tournament

    def game(self, game_id: str, *, seat: int | None = None) -> Game:
        """A table's game, for the event's owner: as that game's owner, or as one seat."""
        return Game(self._connection, Requests(self._credential, game_id, seat))

    def export_pbn(self) -> str:
        """An event that has ended, as the text of a PBN file."""
        request = pb.ExportTournamentRequest(tournament_id=self.id)
        return self._connection.call(self._stub.ExportTournament, request, self._metadata).pbn

    def delete(self) -> None:
        """Remove the event and its games. `NotFound` means that it was gone before the call."""
        self.get()
        request = pb.DeleteTournamentRequest(tournament_id=self.id)
        # From here on, NotFound can only be the work of our own first attempt.
        with suppress(errors.NotFound):
            self._connection.call(self._stub.DeleteTournament, request, self._metadata)


class AsyncTournamentHandle:
    """`TournamentHandle` for asyncio. Get it from `AsyncClient.tournament`."""

    def __init__(
        self, connection: AsyncConnection, credential: str | None, tournament_id: str | None
    ) -> None:
        self.id = _tournaments.identify(credential, tournament_id)
        self._connection = connection
        self._stub = connection.tournaments
        self._credential = credential
        self._metadata = bearer(credential)

    async def get(
        self,
        wait: Seconds | None = None,
        *,
        after_version: int | None = None,
        results_round: int = 0,
    ) -> pb.GetTournamentResponse:
        request = _tournaments.question(self.id, wait, after_version, results_round)
        return await self._connection.call(self._stub.GetTournament, request, self._metadata)

    async def results(self, round: int) -> pb.RoundResults:
        return (await self.get(results_round=_tournaments.check_round(round))).results

    async def follow(self) -> AsyncGenerator[pb.GetTournamentResponse, None]:
        yield (view := await self.get())
        while not has_ended(view.tournament):
            version = view.tournament.version
            view = await self.get(LONGEST_WAIT, after_version=version)
            if view.tournament.version != version:
                yield view

    async def games(self) -> AsyncGenerator[AsyncGame, None]:
        itinerary, view = _tournaments.Itinerary(), await self.get()
        while True:
            if itinerary.has_new_game(view):
                yield AsyncGame(self._connection, Requests(view.seat_token, None, None))
            if has_ended(view.tournament):
                return
            view = await self.get(LONGEST_WAIT, after_version=itinerary.after_version)

    async def play(
        self, bot: Callable[[pb.State], str | Awaitable[str]], with_choices: bool = False
    ) -> pb.Tournament:
        async with aclosing(self.games()) as games:
            async for game in games:
                await game.play(bot, with_choices)
        return (await self.get()).tournament

    def game(self, game_id: str, *, seat: int | None = None) -> AsyncGame:
        return AsyncGame(self._connection, Requests(self._credential, game_id, seat))

    async def export_pbn(self) -> str:
        request = pb.ExportTournamentRequest(tournament_id=self.id)
        return (
            await self._connection.call(self._stub.ExportTournament, request, self._metadata)
        ).pbn

    async def delete(self) -> None:
        await self.get()
        request = pb.DeleteTournamentRequest(tournament_id=self.id)
        with suppress(errors.NotFound):
            await self._connection.call(self._stub.DeleteTournament, request, self._metadata)
