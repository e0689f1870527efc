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
        self._sleeper = Sleeper()
        self.answers = Answers(self._sleeper.wake)
        self.app = ""
        """Whose game it is. It is known from the first news on."""

    async def news(self) -> AsyncGenerator[News]:
        stored, answers = await enter(self._store, self._caller), self.answers
        self._start_at(stored.table)
        with self._feeds.follow(stored, self._sleeper) as feed:
            is_first = True
            while True:
                table = stored.table
                while table.version - self._sent > EVENTS_PER_PART:
                    yield await self._part_of_backlog(table)
                if is_first or table.version > self._sent:
                    yield self._update(table, await self._events(feed, table), is_first)
                else:
                    self._feeds.recheck(feed)
                    yield News(self._kind, answers.take(self._sent))
                answers.note_sent()
                if table.is_over and not answers.is_owed:
                    return
                keep_alive_at = time.monotonic() + KEEP_ALIVE_SECONDS
                while not self._has_news(feed) and time.monotonic() < keep_alive_at:
                    await self._sleeper.sleep(keep_alive_at)
                stored, is_first = feed.latest, False

    def _start_at(self, table: Table) -> None:
        check_not_ahead(self._sent, table)
        self.app = table.setup.app
        if not self._resumes:
            self._sent = table.version

    def _has_news(self, feed: Feed) -> bool:
        """Raises whatever ends the stream early."""
        if self.answers.failure:
            raise self.answers.failure
        if self._feeds.closing and not self.answers.is_owed:
            raise ShuttingDown
        table = feed.current().table
        self._caller.admit(table)
        return table.version > self._sent or self.answers.is_ready(self._sent)

    async def _part_of_backlog(self, table: Table) -> News:
        upto = self._sent + EVENTS_PER_PART
        events = await self._events_in_log(table, upto)
        self._sent = upto
        return News(self._kind, events, version=upto)

    async def _events(self, feed: Feed, table: Table) -> list[bytes]:
        if (recent := feed.recent(self._sent, table.version)) is None:
            return await self._events_in_log(table, table.version)
        views = views_of(table)
        return [views.event(event, self._viewer.seat) for event in recent]

    async def _events_in_log(self, table: Table, upto: int) -> list[bytes]:
        events = await read_events(self._store, table, self._sent, upto)
        return [event_piece(event, self._viewer.seat) for event in events]

    def _update(self, table: Table, events: list[bytes], is_first: bool) -> News:
        self._sent, is_last, seat = table.version, table.is_over, self._viewer.seat
        news = News(self._kind, events + self.answers.take(self._sent), (), self._sent, is_last)
        has_state = is_first or is_last or not self._only_on_turn
        if has_state or (seat is not None and table.awaits_client(seat)):
            news.state = views_of(table).state(self._viewer, self._store.now(), self._with_choices)
        return news
