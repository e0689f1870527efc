"""One game, for the blocking client."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from varaq import _autoplay, _shared, errors
from varaq import v1 as pb
from varaq._connection import Connection, Method, Reply, Request
from varaq._retries import StreamPosition
from varaq._shared import Requests, Seconds
from varaq.play_stream import PlayStream


class Game:
    """One game, as one credential sees it. Get it from `Client.game`."""

    def __init__(self, connection: Connection, requests: Requests) -> None:
        self.id = requests.game_id
        self._connection = connection
        self._stub = connection.games
        self._requests = requests

    def _call(self, method: "Method[Request, Reply]", request: Request) -> Reply:
        return self._connection.call(method, request, self._requests.metadata)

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

    def connect(
        self,
        after_version: int | None = None,
        with_choices: bool = False,
        states: pb.States.ValueType = pb.STATES_ALWAYS,
        after_message: int = 0,
    ) -> PlayStream:
        """Open one connection for the game's updates and this seat's moves. Close it after use."""
        opening = self._requests.opening(after_version, with_choices, states, after_message)
        return PlayStream(self._connection, self._requests, opening)

    def play(self, bot: Callable[[pb.State], str], with_choices: bool = False) -> pb.State:
        """Let a function from a state to a move play this seat. Returns the final state.

        It sits out a pause, and takes the seat back from a stand-in.
        """
        while True:
            with (
                _autoplay.until_rewound(),
                self.connect(None, with_choices, pb.STATES_ON_TURN) as stream,
            ):
                return self._play_on(stream, bot)

    def _play_on(self, stream: PlayStream, bot: Callable[[pb.State], str]) -> pb.State:
        seat, returned_at = _autoplay.seat_of(stream.state), 0
        for update in stream:
            if _shared.has_ended(stream.state):
                break
            if _autoplay.is_away_after(returned_at, seat, update):
                with _autoplay.unless_overtaken():
                    returned_at = self.return_to_game().version
            if stream.should_move(update):
                move = bot(update.state)
                with _autoplay.unless_overtaken():
                    stream.move(move, expected_version=update.state.version)
        return stream.state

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
        return self._connection.follow(
            self._stub.StreamEvents, position.request, metadata, position.is_news
        )

    def join(
        self, name: str = "", entropy: str | None = None, player_id: str = ""
    ) -> pb.JoinGameResponse:
        """Take a seat in a lobby, adding fresh entropy to the shuffles. The reply has its token.

        With the API key, `player_id` says who joins.
        """
        return self._call(self._stub.JoinGame, self._requests.join(name, entropy, player_id))

    def start(self, bot: pb.BotLevel.ValueType = pb.BOT_LEVEL_EASY) -> pb.State:
        """Start a lobby now, with bots in the free seats."""
        return (self._call(self._stub.StartGame, self._requests.start(bot))).state

    def leave(self) -> pb.State:
        """Give up a lobby's seat, or let a stand-in play. An owner kicks the seat that it named."""
        return self._call(self._stub.LeaveGame, self._requests.leave()).state

    def return_to_game(self) -> pb.State:
        """Take the seat back from its stand-in."""
        return self._call(self._stub.ReturnToGame, self._requests.return_to_game()).state

    def pause(self) -> pb.State:
        """Stop the game's moves, bots and clocks, as its owner."""
        return self._call(self._stub.PauseGame, self._requests.pause()).state

    def resume(self) -> pb.State:
        """Let a paused game go on."""
        return self._call(self._stub.ResumeGame, self._requests.resume()).state

    def say(self, text: str) -> pb.ChatMessage:
        """Send a chat message, exactly once. One too many raises `RateLimited` at once."""
        return self._call(self._stub.SendMessage, self._requests.message("text", text)).message

    def react(self, reaction: str) -> pb.ChatMessage:
        """Send one of `REACTIONS`, as `say` sends a text."""
        request = self._requests.message("reaction", reaction)
        return self._call(self._stub.SendMessage, request).message

    def messages(self, after: int = 0, wait: Seconds | None = None) -> list[pb.ChatMessage]:
        """The last 100 chat messages after a number or, with `wait`, the next to come."""
        request = self._requests.messages(after, wait)
        return list(self._call(self._stub.ListMessages, request).messages)

    def presence(self) -> list[bool]:
        """Whether each seat's own token has a stream open."""
        reply = self._call(self._stub.GetState, self._requests.presence())
        return list(reply.presence.connected)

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
