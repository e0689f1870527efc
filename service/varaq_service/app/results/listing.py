"""Lists an app's results."""

import time

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.app.auth.principal import Principal
from varaq_service.app.games.playing import LONGEST_WAIT
from varaq_service.app.live.inboxes import Inbox, Inboxes
from varaq_service.app.results.present import result_message
from varaq_service.app.results.reader import ResultReader
from varaq_service.store.results import ResultStore

USUAL_PAGE = 100
LARGEST_PAGE = 1000
# Well within the 4 MiB that a gRPC client takes by default, however long the labels are.
_FULL_PAGE_BYTES = 2 << 20


class ResultListing:
    def __init__(self, store: ResultStore, inboxes: Inboxes) -> None:
        self._store = store
        self._inboxes = inboxes

    async def list_results(
        self, request: pb.ListResultsRequest, principal: Principal
    ) -> pb.ListResultsResponse:
        app = principal.app
        size = min(fields.number("page_size", request.page_size) or USUAL_PAGE, LARGEST_PAGE)
        wait = fields.milliseconds("wait", request.wait, LONGEST_WAIT)
        deadline = time.monotonic() + wait / 1000
        reader = ResultReader(self._store, app)
        if request.after:
            await reader.skip_to(request.after)
        page = await _page(reader, size)
        if wait and not page:
            with self._inboxes.open(app, "", Inbox(reader.unread)) as inbox:
                while not (page := await _page(reader, size)) and not self._inboxes.closing:
                    if (seconds := deadline - time.monotonic()) <= 0:
                        break
                    await inbox.wait(seconds)
        return pb.ListResultsResponse(results=page, cursor=reader.cursor)


async def _page(reader: ResultReader, size: int) -> list[pb.GameResult]:
    page: list[pb.GameResult] = []
    room = _FULL_PAGE_BYTES
    while len(page) < size and room > 0 and (result := await reader.take()):
        page.append(result_message(result))
        room -= page[-1].ByteSize()
    return page
