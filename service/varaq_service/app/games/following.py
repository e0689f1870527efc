"""One viewer's stream of a game: its events, with no gap or repeat, and the state after them."""

import time
from collections.abc import AsyncGenerator

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.app.auth.permissions import Caller
from varaq_service.app.games.answers import Answers
from varaq_service.app.games.entering import enter
from varaq_service.app.games.history import EVENTS_PER_PART, check_not_ahead, read_events
from varaq_service.app.live.feeds import Feed, Feeds
from varaq_service.app.live.sleeper import Sleeper
from varaq_service.app.refusals import ShuttingDown
from varaq_service.app.views.events import event_piece
from varaq_service.app.views.pieces import Pieced
from varaq_service.app.views.state import views_of
from varaq_service.store.games import GameStore
from varaq_service.table.events import AnyEvent
from varaq_service.table.table import Table

KEEP_ALIVE_SECONDS = 15.0


class News(Pieced, gc=False):
    version: int = 0
    """How far it brings the viewer. 0 if it has neither events nor a state."""
    is_last: bool = False


class Follower:
    """It holds only how far its reader has got, so one that stalls costs no more memory."""

    def __init__(
        self,
        store: GameStore,
        feeds: Feeds,
        caller: Caller,
        request: pb.PlayOpen | pb.StreamEventsRequest,
    ) -> None:
        self._store = store
        self._feeds = feeds
        self._caller = caller
        self._viewer = caller.viewer
        self._with_choices = request.with_choices
        self._kind = pb.StreamEventsResponse.DESCRIPTOR
        self._only_on_turn = False
        if isinstance(request, pb.PlayOpen):
            self._kind = pb.PlayResponse.DESCRIPTOR
            self._only_on_turn = request.states == pb.STATES_ON_TURN
        self._resumes = request.HasField("after_version")
        self._sent = fields.number("after_version", request.after_version)
        self._is_first = True
        self._admission: object = None
        self._sleeper = Sleeper()
        self.answers = Answers(self._sleeper.wake)
        self.app = ""
        """Whose game it is. It is known from the first news on."""

    async def news(self) -> AsyncGenerator[News]:
        stored, answers = await enter(self._store, self._caller), self.answers
        self._start_at(stored.table)
        with self._feeds.follow(stored, self._sleeper) as feed:
            self._sleeper.wake()  # the feed may be ahead already
            while True:
                table = stored.table
                version, is_over = table.version, table.is_over
                while version - self._sent > EVENTS_PER_PART:
                    yield await self._part_of_backlog(table)
                if self._is_first or version > self._sent:
                    if (recent := feed.recent(self._sent, version)) is None:
                        recent = await read_events(self._store, table, self._sent, version)
                    yield self._update(table, recent, is_over)
                else:
                    self._feeds.recheck(feed)
                    yield News(self._kind, answers.take(version))
                if answers.is_owed:
                    answers.note_sent()
                if is_over and not answers.is_owed:
                    return
                if self._feeds.closing and not answers.is_owed:
                    raise ShuttingDown
                keep_alive_at = time.monotonic() + KEEP_ALIVE_SECONDS
                await self._sleeper.sleep(keep_alive_at)
                while not self._has_news(feed) and time.monotonic() < keep_alive_at:
                    await self._sleeper.sleep(keep_alive_at)
                stored = feed.latest

    def _start_at(self, table: Table) -> None:
        check_not_ahead(self._sent, table)
        self.app = table.setup.app
        if not self._resumes:
            self._sent = table.version

    def _has_news(self, feed: Feed) -> bool:
        """Raises whatever ends the stream early."""
        self._sleeper.reset()
        if failure := self.answers.failure or feed.failure:
            raise failure.with_traceback(None)
        if self._feeds.closing and not self.answers.is_owed:
            raise ShuttingDown
        table = feed.latest.table
        if feed.admission != self._admission:
            self._caller.admit(table)
            self._admission = feed.admission
        return table.snapshot.version > self._sent or self.answers.is_ready(self._sent)

    async def _part_of_backlog(self, table: Table) -> News:
        after, self._sent = self._sent, self._sent + EVENTS_PER_PART
        events = await read_events(self._store, table, after, self._sent)
        pieces = [event_piece(event, self._viewer.seat) for event in events]
        return News(self._kind, pieces, version=self._sent)

    def _update(self, table: Table, events: list[AnyEvent], is_last: bool) -> News:
        views, seat = views_of(table), self._viewer.seat
        version = self._sent = table.snapshot.version
        pieces = views.events(events, seat)
        if self.answers.is_owed:
            pieces += self.answers.take(version)
        news = News(self._kind, pieces, (), version, is_last)
        has_state = self._is_first or is_last or not self._only_on_turn
        if has_state or (seat is not None and table.awaits_client(seat)):
            now = self._store.now() if table.setup.clock else 0
            news.state = views.state(self._viewer, now, self._with_choices)
        self._is_first = False
        return news
