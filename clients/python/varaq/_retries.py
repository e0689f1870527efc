"""When to try again, and where a broken stream goes on from."""

import math
import random
import time

from varaq import v1 as pb
from varaq.errors import RateLimited, Unavailable, VaraqError

_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0


class Retries:
    """Allows retries for `patience` seconds from the first failure in a row."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._deadline = math.inf
        self._ceiling = _FIRST_PAUSE

    def reset(self) -> None:
        self._deadline, self._ceiling = math.inf, _FIRST_PAUSE

    def pause_after(self, error: VaraqError, is_awaited: bool = True) -> float:
        """The seconds to wait before trying again. Raises the error if there is no point.

        Patience is spent only while someone awaits the outcome, and not while a player thinks.
        """
        now = time.monotonic()
        self._deadline = min(self._deadline, now + self._patience) if is_awaited else math.inf
        # Jitter keeps the clients of a server that has died from all returning at once.
        pause = error.retry_after + random.uniform(self._ceiling / 4, self._ceiling)
        self._ceiling = min(self._ceiling * 2, _LONGEST_PAUSE)
        # Waiting out the chat's pace would hold up the caller's next move.
        may_pass = isinstance(error, Unavailable | RateLimited) and error.rule != "chat_pace"
        if not may_pass or now + pause > self._deadline:
            raise error from None
        return pause


class StreamPosition:
    """Keeps a stream's request pointing just past what has been received."""

    def __init__(self, request: pb.StreamEventsRequest) -> None:
        self.request = request
        self._shown = 0

    def is_news(self, update: pb.StreamEventsResponse) -> bool:
        """False for a keep-alive, and for the state that a resumed stream repeats."""
        version = update.events[-1].version if update.events else update.state.version
        if not update.events and version in (0, self._shown):
            return False
        self.request.after_version = version
        self._shown = update.state.version
        return True


class TurnPosition:
    """Keeps a request for turns pointing just past the endings that have been received."""

    def __init__(self, player_id: str, after: str) -> None:
        self.request = pb.StreamTurnsRequest(player_id=player_id, after=after)

    def is_news(self, message: pb.StreamTurnsResponse) -> bool:
        self.request.after = message.turn.cursor or message.cursor or self.request.after
        return message.HasField("turn")


def silence(seconds: float) -> Unavailable:
    return Unavailable(f"the stream was silent for {seconds:g} s")
