"""Leases due work as this process has room for it, the most urgent kind first."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

from varaq_service.app.games.jobs import ABANDONING_ATTEMPT, Job
from varaq_service.store import keys, queue
from varaq_service.store.errors import StoreUnavailable
from varaq_service.store.queue import Booking, DueQueue, Lease
from varaq_service.store.redis.polling import poll
from varaq_service.table.codec import TooNew
from varaq_service.table.due import SEARCHES, Due, Work
from varaq_service.telemetry import logs, metrics, traces
from varaq_service.telemetry.logs import log

# Each kind has its own workers, and searches have one for each thinking process. All-bot games get
# few, because they never pause: with many, they would fill the event loop and delay people's calls.
WORKERS = {
    Work.DEADLINE: 32,
    Work.BOT: 32,
    Work.TOURNAMENT: 64,
    Work.UNATTENDED_BOT: 2,
    Work.EXPIRY: 4,
}
# A kind waits while any of these is overdue. Expiry never does: others can be overdue for ever.
_GIVES_WAY_TO: dict[Work, tuple[Work, ...]] = dict.fromkeys(Work, ()) | {
    Work.BOT: (Work.DEADLINE,),
    Work.SEARCH: (Work.DEADLINE,),
    Work.AWAITED_SEARCH: (Work.DEADLINE,),
    Work.UNATTENDED_BOT: (Work.DEADLINE, Work.BOT),
    Work.UNATTENDED_SEARCH: (Work.DEADLINE, Work.SEARCH, Work.AWAITED_SEARCH),
}
# Work that this process books is started on time. Polling finds the work of one that has died.
POLL_SECONDS = 1.0
_PAUSE_WHEN_STUCK_MS = 3600 * 1000

Perform = Callable[[Job], Awaitable[int | None]]


async def poll_shards(peek: Callable[[int], Awaitable[None]]) -> None:
    await poll(POLL_SECONDS, lambda: range(keys.SHARDS), peek)


class Scheduler:
    def __init__(self, due_queue: DueQueue, bot_pool: int) -> None:
        self._queue = due_queue
        self._perform: Perform | None = None
        self._free = WORKERS | dict.fromkeys(SEARCHES, bot_pool)
        self._earliest: dict[Work, list[float]] = {work: [math.inf] * keys.SHARDS for work in Work}
        self._asleep_until = math.inf
        self._nudge = asyncio.Event()
        self._running: dict[asyncio.Task[None], Job] = {}

    def book(self, game_id: str, due: Due) -> Booking:
        now = self._queue.now()
        # A moment's grace, since each reply from Redis nudges our idea of its time.
        if self._perform and due.at <= now + 5 and self._may_start(due.work, now):
            self._free[due.work] -= 1
            return Booking(due.work, due.at, Lease(game_id, due.work, max(now, due.at), attempt=1))
        return Booking(due.work, due.at)

    def _may_start(self, work: Work, now: int) -> bool:
        """There must be a free worker, and no work as urgent that is waiting for one."""
        ahead = (work, *_GIVES_WAY_TO[work])
        return self._free[work] > 0 and all(min(self._earliest[other]) > now for other in ahead)

    def settle(self, game_id: str, booking: Booking, committed: bool | None) -> None:
        if committed is False:
            if booking.lease:
                self._free_a_worker(booking.work)
        elif booking.lease:
            self._start(booking.lease, just_committed=bool(committed))
        else:
            self._note(booking.work, keys.shard_of(game_id), booking.at)

    def _note(self, work: Work, shard: int, at: float | None) -> None:
        if at is not None and at < self._earliest[work][shard]:
            self._earliest[work][shard] = at
            if at < self._asleep_until:
                self._nudge.set()

    async def run(self, perform: Perform) -> None:
        self._perform = perform
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(poll_shards(self._peek))
                group.create_task(self._lease_what_is_due())
                group.create_task(self._renew_leases())
        finally:
            self._perform = None

    async def finish(self) -> None:
        """Once `run` has been cancelled: let the work in hand end. No more is taken on."""
        while self._running:
            await asyncio.wait(self._running)

    async def _peek(self, shard: int) -> None:
        for work, at in zip(Work, await self._queue.peek(shard), strict=True):
            self._note(work, shard, at)

    async def _lease_what_is_due(self) -> None:
        while True:
            self._nudge.clear()
            now = self._queue.now()
            firsts = {work: min(times) for work, times in self._earliest.items()}
            if (work := self._next_kind(firsts, now)) is not None:
                await self._lease(work, self._earliest[work].index(firsts[work]))
                continue
            self._asleep_until = min((at for at in firsts.values() if at > now), default=math.inf)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(self._asleep_until - now, 60_000) / 1000):
                    await self._nudge.wait()

    def _next_kind(self, firsts: dict[Work, float], now: int) -> Work | None:
        overdue = {work for work in Work if firsts[work] <= now}
        allowed = (work for work in sorted(overdue) if overdue.isdisjoint(_GIVES_WAY_TO[work]))
        return next((work for work in allowed if self._free[work] > 0), None)

    async def _lease(self, work: Work, shard: int) -> None:
        self._earliest[work][shard] = math.inf
        with suppress(StoreUnavailable):
            leases, next_at = await self._queue.lease(shard, work, self._free[work])
            self._note(work, shard, next_at)
            for lease in leases:
                self._free[work] -= 1
                self._start(lease, just_committed=False)

    async def _renew_leases(self) -> None:
        """A search on a busy machine can outlast its lease, and must not count as a failure."""
        while True:
            await asyncio.sleep(queue.LEASE_MS / 4000)
            for task, job in list(self._running.items()):
                if not task.done() and self._queue.now() - job.lease.taken > queue.LEASE_MS / 4:
                    with suppress(StoreUnavailable):
                        job.lease = await self._queue.renew(job.lease)

    def _start(self, lease: Lease, just_committed: bool) -> None:
        job = Job(lease, just_committed, self._free_a_worker)
        task = asyncio.create_task(self._work(job))
        self._running[task] = job
        task.add_done_callback(self._running.pop)

    def _free_a_worker(self, work: Work) -> None:
        self._free[work] += 1
        if min(self._earliest[work]) <= self._queue.now():
            self._nudge.set()

    async def _work(self, job: Job) -> None:
        lease, kind = job.lease, job.lease.work.name.lower()
        if not job.just_committed:
            logs.request_id.set(logs.new_request_id())
        try:
            if self._perform is None:
                await self._hand_back(job.lease)
                return
            with traces.span(f"due {kind}", headers={}):
                later = await self._perform(job)
            if later is not None:
                await self._hand_back(job.lease, max(0, later - self._queue.now()))
        except (StoreUnavailable, TooNew):
            await self._hand_back(job.lease)
        except Exception:
            # The lease is left to run out, and the attempt counts.
            metrics.DUE_FAILURES.labels(kind).inc()
            log.exception("due work failed", game_id=lease.game_id, attempt=lease.attempt)
            if lease.attempt >= ABANDONING_ATTEMPT:
                # It cannot even be abandoned. Keep it, for a later release may open it.
                metrics.STUCK_GAMES.inc()
                await self._hand_back(job.lease, _PAUSE_WHEN_STUCK_MS)
        finally:
            job.free_the_worker()

    async def _hand_back(self, lease: Lease, pause_ms: int = 1000) -> None:
        with suppress(StoreUnavailable):
            await self._queue.hand_back(lease, pause_ms)
            self._note(lease.work, keys.shard_of(lease.game_id), self._queue.now() + pause_ms)
