"""The play stream's protocol, with no I/O. The blocking and async streams both follow it."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from varaq import v1 as pb
from varaq._retries import Retries
from varaq._shared import has_ended
from varaq.errors import Unavailable, VaraqError

MOST_UNREAD = 1000
_MOST_MESSAGES = 100

Asked = pb.SubmitMoveRequest | pb.SendMessageRequest


@dataclass
class Question:
    request: pb.PlayRequest
    answer: pb.PlayAnswer | None = None


class Unread:
    """The updates that wait for a reader. The oldest give way, and their events are fetched."""

    def __init__(self) -> None:
        self._updates: deque[pb.PlayResponse] = deque()
        self._missed = range(0)

    def __bool__(self) -> bool:
        return bool(self._updates)

    def add(self, update: pb.PlayResponse) -> None:
        self._updates.append(update)
        if len(self._updates) <= MOST_UNREAD:
            return
        oldest = self._updates.popleft()
        _hand_down(oldest, self._updates[0])
        if events := oldest.events:
            first = self._missed.start if self._missed else events[0].version
            self._missed = range(first, events[-1].version + 1)

    def take(self) -> pb.PlayResponse | range:
        """The next update or, before it, the versions whose events must be fetched."""
        return self._missed or self._updates.popleft()

    def recover(self, page: pb.ListEventsResponse) -> pb.PlayResponse:
        events = [event for event in page.events if event.version in self._missed]
        self._missed = self._missed[len(events) :]
        return pb.PlayResponse(events=events)


def _hand_down(dropped: pb.PlayResponse, heir: pb.PlayResponse) -> None:
    """Give the next update whatever it does not outdate."""
    messages = [*dropped.messages, *heir.messages][-_MOST_MESSAGES:]
    heir.ClearField("messages")
    heir.messages.extend(messages)
    heir.next_game_id = heir.next_game_id or dropped.next_game_id
    if dropped.HasField("presence") and not heir.HasField("presence"):
        heir.presence.CopyFrom(dropped.presence)
    if dropped.HasField("state") and not (heir.HasField("state") or heir.events):
        heir.state.CopyFrom(dropped.state)


class Dialogue:
    """What has been asked and heard, over as many calls as it takes."""

    def __init__(self, opening: pb.PlayOpen, patience: float) -> None:
        self.state = pb.State()
        self.presence: list[bool] = []
        self.next_game_id = ""
        self.unread = Unread()
        self.is_over = False
        self._failure: Exception | None = None
        self._is_closed = False
        self._opening = opening
        self._questions: dict[str, Question] = {}
        self._send: Callable[[pb.PlayRequest], None] = lambda request: None
        self._retries = Retries(patience)
        self._waiters = 0

    def open(self, send: Callable[[pb.PlayRequest], None]) -> None:
        """Go on with a fresh call, from where the last one broke."""
        self._send = send
        send(pb.PlayRequest(open=self._opening))
        for question in self._questions.values():
            if question.answer is None:
                send(question.request)

    @contextmanager
    def asking(self, request_id: str, request: pb.PlayRequest) -> Iterator[Question]:
        question = self._questions[request_id] = Question(request)
        try:
            if not self.is_over:
                self._send(request)
            yield question
        finally:
            del self._questions[request_id]

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self._waiters += 1
        try:
            yield
        finally:
            self._waiters -= 1

    def hear(self, update: pb.PlayResponse) -> None:
        self._retries.reset()
        if update.events:
            self._opening.after_version = update.events[-1].version
        if update.messages:
            self._opening.after_message = update.messages[-1].number
        self._drop_repeats(update)
        if update.HasField("state"):
            self.state, self._opening.after_version = update.state, update.state.version
        self.presence = list(update.presence.connected) or self.presence
        self.next_game_id = update.next_game_id or self.next_game_id
        if question := self._questions.get(update.answer.request_id):
            question.answer = update.answer
        if update.ListFields() and not self._is_closed:
            self.unread.add(update)

    def _drop_repeats(self, update: pb.PlayResponse) -> None:
        """A fresh call starts with these three, changed or not."""
        if update.presence.connected == self.presence:
            update.ClearField("presence")
        if update.next_game_id == self.next_game_id:
            update.ClearField("next_game_id")
        if update.state.version == self.state.version and not update.next_game_id:
            update.ClearField("state")

    def hear_the_end(self) -> None:
        if not has_ended(self.state):
            raise Unavailable("the stream ended before the game did")
        self.is_over = True

    def pause_after(self, error: VaraqError) -> float:
        return self._retries.pause_after(error, is_awaited=self._waiters > 0)

    def fail(self, error: Exception) -> None:
        if not self.is_over:
            self.is_over, self._failure = True, error

    def close(self) -> None:
        self.is_over = self._is_closed = True
        self._failure, self.unread = None, Unread()

    def has_begun(self) -> bool:
        """Raises the error that has kept the first state from coming."""
        if not self.state.version:
            self._check()
        return self.is_over or self.state.version > 0

    def has_news(self) -> bool:
        return self.is_over or bool(self.unread)

    def is_settled(self, question: Question) -> bool:
        return self.is_over or question.answer is not None

    def take(self) -> pb.PlayResponse | range | None:
        """Nothing at the end. An error comes after the updates that came before it."""
        if self.unread:
            return self.unread.take()
        self._check()
        return None

    def answer_to(self, question: Question) -> pb.PlayAnswer | None:
        """Nothing if the stream has ended with the game, so that a call must ask instead."""
        if question.answer is None:
            self._check()
            if self._is_closed:
                raise Unavailable("the stream has been closed")
        return question.answer

    def should_move(self, update: pb.PlayResponse) -> bool:
        # A move's event comes no later than its answer, so it outdates the states before it.
        is_newest = update.state.version == self._opening.after_version
        return is_newest and bool(update.state.legal_moves)

    def _check(self) -> None:
        if self._failure:
            raise self._failure


def on_the_stream(request: Asked) -> pb.PlayRequest:
    if isinstance(request, pb.SendMessageRequest):
        field = request.WhichOneof("content") or "text"
        say = pb.PlaySay(request_id=request.request_id, **{field: getattr(request, field)})
        return pb.PlayRequest(say=say)
    expected = request.expected_version if request.HasField("expected_version") else None
    move = pb.PlayMove(move=request.move, request_id=request.request_id, expected_version=expected)
    return pb.PlayRequest(move=move)


def answer_from(
    request: Asked, reply: pb.SubmitMoveResponse | pb.SendMessageResponse
) -> pb.PlayAnswer:
    if isinstance(reply, pb.SendMessageResponse):
        return pb.PlayAnswer(request_id=request.request_id, message_number=reply.message.number)
    return pb.PlayAnswer(request_id=request.request_id, move=reply.move, version=reply.version)
