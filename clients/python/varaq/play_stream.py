"""The play stream, for the blocking client."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, Self

from varaq import errors
from varaq import v1 as pb
from varaq._connection import Connection
from varaq._dialogue import Asked, Dialogue, answer_from, on_the_stream
from varaq._retries import Retries
from varaq._shared import Requests


class PlayStream:
    """A game's updates and a seat's moves, on one connection. Get it from `Game.connect`.

    It yields each update once and in order, also across breaks, and goes on for five minutes after
    the game's end. Any thread may move, talk or close.
    """

    def __init__(self, connection: Connection, requests: Requests, opening: pb.PlayOpen) -> None:
        self._connection = connection
        self._requests = requests
        self._dialogue = Dialogue(opening, connection.limits.patience)
        self._changed = threading.Condition()
        self._call: Any = None
        threading.Thread(target=self._listen, name="varaq-play", daemon=True).start()
        try:
            self._wait_for(self._dialogue.has_begun)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> pb.PlayResponse:
        with self._changed:
            self._wait_for(self._dialogue.has_news)
            news = self._dialogue.take()
        if news is None:
            raise StopIteration
        if not isinstance(news, range):
            return news
        page = self._unary(self._connection.games.ListEvents, self._requests.events(news.start - 1))
        with self._changed:
            return self._dialogue.unread.recover(page)

    @property
    def state(self) -> pb.State:
        """The latest state received, which may be ahead of the updates that have been read."""
        return self._dialogue.state

    @property
    def presence(self) -> list[bool]:
        """Whether each seat is connected, as last received."""
        return self._dialogue.presence

    @property
    def next_game_id(self) -> str:
        """The rematch, once one has been opened."""
        return self._dialogue.next_game_id

    def wait(self, seconds: float) -> bool:
        """Wait for an update, or the stream's end, without taking it. False if neither came."""
        return self._wait_for(self._dialogue.has_news, seconds)

    def should_move(self, update: pb.PlayResponse) -> bool:
        """Whether the seat is to act in this update's state, and nothing has happened since."""
        return self._dialogue.should_move(update)

    def move(self, move: str, *, expected_version: int | None = None) -> pb.PlayAnswer:
        """Make a move, exactly once. A refusal raises its error, and the stream goes on."""
        request = self._requests.move(move, expected_version)
        return self._carry_out(request, self._connection.games.SubmitMove)

    def say(self, text: str) -> pb.PlayAnswer:
        """Send a chat message, exactly once. One too many raises `RateLimited` at once."""
        request = self._requests.message("text", text)
        return self._carry_out(request, self._connection.games.SendMessage)

    def react(self, reaction: str) -> pb.PlayAnswer:
        """Send one of `REACTIONS`, as `say` sends a text."""
        request = self._requests.message("reaction", reaction)
        return self._carry_out(request, self._connection.games.SendMessage)

    def close(self) -> None:
        with self._changing():
            self._dialogue.close()
            if self._call:
                self._call.cancel()

    def _unary(self, method: Any, request: object) -> Any:
        return self._connection.call(method, request, self._requests.metadata)

    def _carry_out(self, request: Asked, single_call: Any) -> pb.PlayAnswer:
        retries = Retries(self._connection.limits.patience)
        while (answer := self._ask(request.request_id, on_the_stream(request))) is not None:
            if not answer.HasField("error"):
                return answer
            time.sleep(retries.pause_after(errors.from_status(answer.error)))
        return answer_from(request, self._unary(single_call, request))

    def _ask(self, request_id: str, request: pb.PlayRequest) -> pb.PlayAnswer | None:
        with self._changed, self._dialogue.asking(request_id, request) as question:
            self._wait_for(lambda: self._dialogue.is_settled(question))
            return self._dialogue.answer_to(question)

    def _wait_for(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        with self._changed, self._dialogue.waiting():
            return self._changed.wait_for(condition, seconds)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            yield
            self._changed.notify_all()

    def _listen(self) -> None:
        try:
            while not self._dialogue.is_over:
                try:
                    self._converse()
                except errors.VaraqError as error:
                    with self._changed:
                        pause = self._dialogue.pause_after(error)
                        self._changed.wait_for(lambda: self._dialogue.is_over, pause)
        except Exception as error:
            with self._changing():
                self._dialogue.fail(error)

    def _converse(self) -> None:
        outbox: SimpleQueue[pb.PlayRequest | None] = SimpleQueue()
        with self._changed:
            if self._dialogue.is_over:
                return
            self._dialogue.open(outbox.put)
            requests, metadata = iter(outbox.get, None), self._requests.metadata
            self._call = self._connection.games.Play(requests, metadata=metadata)
        try:
            for update in self._connection.replies(self._call):
                with self._changing():
                    self._dialogue.hear(update)
            with self._changing():
                self._dialogue.hear_the_end()
        finally:
            outbox.put(None)
