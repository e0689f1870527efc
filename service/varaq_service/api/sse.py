"""A stream as server-sent events."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from google.protobuf.message import Message
from starlette.types import Receive, Send

from varaq import v1 as pb
from varaq_service.api import errors
from varaq_service.api.json_out import to_json
from varaq_service.app.games.following import News
from varaq_service.cards.refusals import Refusal

Reply = Message | News

_ALIVE = b": keep-alive\n\n"
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]


class EventStream:
    def __init__(self, receive: Receive, send: Send, headers: list[tuple[bytes, bytes]]) -> None:
        self.has_begun = False
        self._receive = receive
        self._send = send
        self._headers = _HEADERS + headers

    async def relay(self, replies: AsyncIterator[Reply], resumed: bool) -> None:
        """Send every reply, stopping early if the client hangs up."""
        try:
            async with asyncio.timeout(None) as cut_off:
                watcher = asyncio.create_task(self._cut_on_hang_up(cut_off))
                try:
                    await self._relay(replies, resumed)
                finally:
                    watcher.cancel()
        except TimeoutError:
            if not cut_off.expired():
                raise

    async def _cut_on_hang_up(self, cut_off: asyncio.Timeout) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass
        cut_off.reschedule(0)

    async def _relay(self, replies: AsyncIterator[Reply], resumed: bool) -> None:
        async for reply in replies:
            if not self.has_begun:
                # 204 is how an EventSource is told to stop reconnecting.
                spent = resumed and _has_nothing_to_come(reply)
                await self._begin(204 if spent else 200)
                if spent:
                    break
            frame = _frame(reply)
            del reply  # an idle stream should hold no state
            await self._write(frame, more=True)
        await self._write(b"", more=False)

    async def fail(self, refusal: Refusal) -> None:
        error = msgspec.json.encode(errors.json_of(refusal))
        await self._write(b"event: failure\ndata: %b\n\n" % error, more=False)

    async def _begin(self, status: int) -> None:
        self.has_begun = True
        await self._send(
            {"type": "http.response.start", "status": status, "headers": self._headers}
        )

    async def _write(self, body: bytes, more: bool) -> None:
        await self._send({"type": "http.response.body", "body": body, "more_body": more})


def _has_nothing_to_come(reply: Reply) -> bool:
    return isinstance(reply, News) and reply.is_last and not reply.pieces


def _frame(reply: Reply) -> bytes:
    if isinstance(reply, News):
        return (
            b"id: %d\ndata: %b\n\n" % (reply.version, to_json(reply)) if reply.version else _ALIVE
        )
    if not reply.ListFields():
        return _ALIVE
    if isinstance(reply, pb.StreamTurnsResponse):
        # A bare cursor has a name of its own, so that every unnamed event is a turn.
        name = b"" if reply.HasField("turn") else b"event: cursor\n"
        cursor = reply.cursor or reply.turn.cursor
        return b"%bid: %b\ndata: %b\n\n" % (name, cursor.encode(), to_json(reply))
    return b"data: %b\n\n" % to_json(reply)
