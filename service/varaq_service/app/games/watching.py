"""A game's history: streamed, or in pages."""

import re
import time
from collections.abc import AsyncGenerator

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.app.auth.permissions import Caller
from varaq_service.app.auth.principal import Principal
from varaq_service.app.games.entering import enter
from varaq_service.app.live.feeds import Feed, Feeds
from varaq_service.app.refusals import NotFound, ShuttingDown
from varaq_service.app.views.events import event_message
from varaq_service.app.views.state import views_of
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.store.cache import Stored
from varaq_service.store.games import GameStore
from varaq_service.table.refusals import StaleVersion
from varaq_service.table.table import Table

KEEP_ALIVE_SECONDS = 15.0
EVENTS_PER_PART = 100
USUAL_PAGE = 100
LARGEST_PAGE = 1000


class Watching:
    def __init__(self, store: GameStore, feeds: Feeds) -> None:
        self._store = store
        self._feeds = feeds

    async def stream_events(
        self, request: pb.StreamEventsRequest, principal: Principal
    ) -> AsyncGenerator[pb.StreamEventsResponse]:
        caller = Caller.seated(principal, request)
        fields.number("after_version", request.after_version)
        stored = await enter(self._store, caller)
        sent = request.after_version if request.HasField("after_version") else stored.table.version
        with self._feeds.follow(stored) as feed:
            while True:
                table = stored.table
                _check_not_ahead(sent, table)
                while table.version - sent > EVENTS_PER_PART:
                    upto = sent + EVENTS_PER_PART
                    yield pb.StreamEventsResponse(
                        events=await self._events(table, sent, upto, caller.seat)
                    )
                    sent = upto
                yield await self._news(feed, table, sent, caller, request.with_choices)
                sent = table.version
                if table.is_over:
                    return
                while (stored := await self._next(feed, stored, caller)).table.version == sent:
                    self._feeds.recheck(feed)
                    yield pb.StreamEventsResponse()

    async def _news(
        self, feed: Feed, table: Table, sent: int, caller: Caller, with_choices: bool
    ) -> pb.StreamEventsResponse:
        if (recent := feed.recent(sent, table.version)) is not None:
            events = [event_message(event, caller.seat) for event in recent]
        else:
            events = await self._events(table, sent, table.version, caller.seat)
        news = pb.StreamEventsResponse(events=events)
        views_of(table).write(news.state, caller.viewer, self._store.now(), with_choices)
        return news

    async def _next(self, feed: Feed, stored: Stored, caller: Caller) -> Stored:
        """The game at another version, or at the same one when a keep-alive is due."""
        version, deadline = stored.table.version, time.monotonic() + KEEP_ALIVE_SECONDS
        while stored.table.version == version and (seconds := deadline - time.monotonic()) > 0:
            if self._feeds.closing:
                raise ShuttingDown
            stored = await feed.after(stored, seconds)
            caller.admit(stored.table)
        return stored

    async def list_events(
        self, request: pb.ListEventsRequest, principal: Principal
    ) -> pb.ListEventsResponse:
        caller = Caller.seated(principal, request)
        after = fields.number("after_version", request.after_version)
        size = min(fields.number("page_size", request.page_size) or USUAL_PAGE, LARGEST_PAGE)
        if request.page_token:
            if not re.fullmatch(r"after-[0-9]{1,9}", request.page_token):
                raise InvalidRequest("page_token", "is not one that this service gave out")
            after = int(request.page_token.removeprefix("after-"))
        table = (await enter(self._store, caller)).table
        _check_not_ahead(after, table)
        upto = min(after + size, table.version)
        return pb.ListEventsResponse(
            events=await self._events(table, after, upto, caller.seat),
            next_page_token=f"after-{upto}" if upto < table.version else "",
        )

    async def _events(
        self, table: Table, after: int, upto: int, seat: int | None
    ) -> list[pb.Event]:
        events = await self._store.events(table.setup, after, upto)
        if len(events) < upto - after:
            raise NotFound
        return [event_message(event, seat) for event in events]


def _check_not_ahead(version: int, table: Table) -> None:
    if version > table.version:
        raise StaleVersion(version, table.version)
