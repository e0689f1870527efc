"""Hands a play stream's answers from the task that takes requests to the one that sends."""

import asyncio
from collections.abc import Callable

from varaq import v1 as pb


class Answers:
    """One request is in hand at a time, so a client that does not read gets no more taken."""

    __slots__ = ("_answer", "_is_taken", "_sent", "_wake", "failure", "is_owed")

    def __init__(self, wake_the_sender: Callable[[], None]) -> None:
        self.is_owed = False
        self.failure: Exception | None = None
        self._wake = wake_the_sender
        self._answer: pb.PlayAnswer | None = None
        self._is_taken = False
        self._sent: asyncio.Future[None] | None = None

    async def owe(self) -> None:
        """Begin on a request, once the last one's answer has been sent."""
        if self.is_owed:
            self._sent = asyncio.get_running_loop().create_future()
            await self._sent
        self.is_owed = True

    def give(self, answer: pb.PlayAnswer) -> None:
        self._answer = answer
        self._wake()

    def fail(self, failure: Exception) -> None:
        """End the stream."""
        self.failure = failure
        self._wake()

    def is_ready(self, version: int) -> bool:
        """An answer never goes ahead of its move's event."""
        return self._answer is not None and self._answer.version <= version

    def take(self, version: int) -> list[bytes]:
        """What to add to a `PlayResponse` that brings the viewer to this version."""
        if not self.is_ready(version):
            return []
        answer, self._answer, self._is_taken = self._answer, None, True
        return [pb.PlayResponse(answer=answer).SerializeToString()]

    def note_sent(self) -> None:
        if self._is_taken:
            self.is_owed = self._is_taken = False
            if self._sent and not self._sent.done():
                self._sent.set_result(None)
