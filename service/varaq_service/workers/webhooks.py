"""Posts turns to apps' webhooks. Each app has its own courier, so none can delay another."""

import asyncio
import math
import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

import httpx
from google.protobuf.json_format import MessageToJson
from standardwebhooks.webhooks import Webhook as Signer

from varaq import v1 as pb
from varaq_service.app.results.present import ending_message, turn_message
from varaq_service.store import keys
from varaq_service.store.errors import StoreUnavailable
from varaq_service.store.games import GameStore
from varaq_service.store.notices import Notice, NoticeQueue
from varaq_service.table.codec import TooNew
from varaq_service.telemetry import logs, metrics
from varaq_service.telemetry.logs import log
from varaq_service.workers.scheduler import poll_shards

POSTS_AT_ONCE = 16
TIMEOUT_SECONDS = 10.0
FIRST_RETRY_MS = 1000
LONGEST_RETRY_MS = 3600 * 1000
MOST_ATTEMPTS = 36  # about a day
# A receiver that refuses at once would otherwise be called as fast as we can go.
_REST_AFTER_FAILURE = 0.25
_GONE = "HTTP 410"


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)
    """A post is signed with each, so that a secret can be rotated."""


class Webhooks:
    def __init__(self, queue: NoticeQueue, store: GameStore, hooks: Mapping[str, Webhook]) -> None:
        self._queue = queue
        self._couriers = {app: _Courier(app, hook, queue, store) for app, hook in hooks.items()}
        queue.on_queued = lambda app, shard: self._couriers[app].note(shard, queue.now())

    async def run(self) -> None:
        if self._couriers:
            async with asyncio.TaskGroup() as group:
                group.create_task(poll_shards(self._peek))
                for courier in self._couriers.values():
                    group.create_task(courier.run())

    async def _peek(self, shard: int) -> None:
        for app, at in (await self._queue.peek(shard)).items():
            self._couriers[app].note(shard, at)


class _Courier:
    def __init__(self, app: str, hook: Webhook, queue: NoticeQueue, store: GameStore) -> None:
        self._app, self._hook, self._queue, self._store = app, hook, queue, store
        self._free = POSTS_AT_ONCE
        self._earliest = [math.inf] * keys.SHARDS
        self._nudge = asyncio.Event()

    def note(self, shard: int, at: float | None) -> None:
        if at is not None and at < self._earliest[shard]:
            self._earliest[shard] = at
            self._nudge.set()

    async def run(self) -> None:
        """A post that is cut off by a shutdown is made again when its lease runs out."""
        async with httpx.AsyncClient(timeout=None) as http, asyncio.TaskGroup() as posts:
            while True:
                self._nudge.clear()
                first = min(self._earliest)
                if self._free and first <= self._queue.now():
                    for notice, attempt in await self._lease(self._earliest.index(first)):
                        self._free -= 1
                        posts.create_task(self._deliver(http, notice, attempt))
                    continue
                pause_ms = first - self._queue.now() if self._free else math.inf
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(pause_ms / 1000, 60)):
                        await self._nudge.wait()

    async def _lease(self, shard: int) -> list[tuple[Notice, int]]:
        self._earliest[shard] = math.inf
        try:
            leases, next_at = await self._queue.lease(self._app, shard, self._free)
        except StoreUnavailable:
            return []
        self.note(shard, next_at)
        return leases

    async def _deliver(self, http: httpx.AsyncClient, notice: Notice, attempt: int) -> None:
        logs.request_id.set(logs.new_request_id())
        try:
            failure = await self._post(http, notice)
            retry_at = self._when_to_retry(notice, attempt, failure) if failure else None
            await self._queue.settle(self._app, notice, retry_at)
            self.note(keys.shard_of(notice.game_id), retry_at)
            await asyncio.sleep(_REST_AFTER_FAILURE if failure else 0)
        except (StoreUnavailable, TooNew):
            pass  # the lease runs out
        except Exception:
            log.exception("a webhook could not be sent", app=self._app, game_id=notice.game_id)
        finally:
            self._free += 1
            self._nudge.set()

    async def _post(self, http: httpx.AsyncClient, notice: Notice) -> str | None:
        """What went wrong, if anything. It never names the URL, which may hold a secret."""
        if (turn := await self._turn(notice)) is None:
            return None
        body = MessageToJson(turn, indent=None, always_print_fields_with_no_presence=True)
        message_id, now = f"turn_{notice.game_id}_{notice.version}", datetime.now(UTC)
        signatures = (Signer(secret).sign(message_id, now, body) for secret in self._hook.secrets)
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                http.stream("POST", self._hook.url, content=body, headers=headers) as reply,
            ):
                await _skim(reply)
        except (httpx.HTTPError, TimeoutError) as error:
            return type(error).__name__
        if not reply.is_success:
            return f"HTTP {reply.status_code}"
        metrics.WEBHOOKS.labels(self._app, "delivered").inc()
        return None

    async def _turn(self, notice: Notice) -> pb.Turn | None:
        """None for a turn of a game that has gone. Reading waits for Redis's replicas, too."""
        is_ending = not notice.seats
        if is_ending and (result := await self._store.results.of_game(self._app, notice.game_id)):
            return ending_message(result)
        if stored := (await self._store.load(notice.game_id)).stored:
            return turn_message(notice, stored.table)
        return turn_message(notice, None) if is_ending else None

    def _when_to_retry(self, notice: Notice, attempt: int, failure: str) -> int | None:
        is_last = attempt >= MOST_ATTEMPTS or failure == _GONE
        metrics.WEBHOOKS.labels(self._app, "dropped" if is_last else "failed").inc()
        if attempt == 1 or is_last:
            outcome = "gave up a webhook" if is_last else "a webhook failed, and will be retried"
            log.warning(outcome, app=self._app, game_id=notice.game_id, cause=failure)
        pause = min(FIRST_RETRY_MS << min(attempt - 1, 20), LONGEST_RETRY_MS)
        return None if is_last else self._queue.now() + int(pause * random.uniform(0.8, 1.2))


async def _skim(reply: httpx.Response) -> None:
    """Read a short body, so that its connection can be used again. A long one is dropped."""
    async for _ in reply.aiter_raw():
        if reply.num_bytes_downloaded > 16_384:
            return
