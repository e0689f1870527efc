"""A game's history, in pages."""

import re

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.app.auth.permissions import Caller
from varaq_service.app.auth.principal import Principal
from varaq_service.app.games.entering import enter
from varaq_service.app.refusals import NotFound
from varaq_service.app.views.events import event_message
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.store.games import GameStore
from varaq_service.table.events import AnyEvent
from varaq_service.table.refusals import StaleVersion
from varaq_service.table.table import Table

EVENTS_PER_PART = 100
USUAL_PAGE = 100
LARGEST_PAGE = 1000


class History:
    def __init__(self, store: GameStore) -> None:
        self._store = store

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
        check_not_ahead(after, table)
        upto = min(after + size, table.version)
        events = await read_events(self._store, table, after, upto)
        return pb.ListEventsResponse(
            events=[event_message(event, caller.seat) for event in events],
            next_page_token=f"after-{upto}" if upto < table.version else "",
        )


async def read_events(store: GameStore, table: Table, after: int, upto: int) -> list[AnyEvent]:
    events = await store.events(table.setup, after, upto)
    if len(events) < upto - after:
        raise NotFound
    return events


def check_not_ahead(version: int, table: Table) -> None:
    if version > table.version:
        raise StaleVersion(version, table.version)
