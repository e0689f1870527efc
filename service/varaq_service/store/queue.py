"""Due work in Redis. Any process may lease it, and a dead one's lease runs out."""

from typing import NamedTuple

from varaq_service.store import keys, scripts
from varaq_service.store.heartbeat import Heartbeat
from varaq_service.store.redis.link import Link
from varaq_service.table.due import WORK_WHILE_CLOCKS_RUN, Work

LEASE_MS = 5000


class Lease(NamedTuple):
    game_id: str
    work: Work
    taken: int
    attempt: int

    @property
    def expiry(self) -> int:
        return self.taken + LEASE_MS


class Booking(NamedTuple):
    """The due work that a commit leaves. With a `lease`, its own process starts on it at once."""

    work: Work
    at: int
    lease: Lease | None = None


class DueQueue:
    def __init__(self, link: Link, heartbeat: Heartbeat) -> None:
        self._link = link
        self._heartbeat = heartbeat

    def now(self) -> int:
        return self._link.now()

    async def peek(self, shard: int) -> list[int | None]:
        """When the shard's first work of each kind is due."""
        (firsts,) = await self._link.run(shard, scripts.PEEK, keys.queues(shard), once=True)
        if any(firsts[work] for work in WORK_WHILE_CLOCKS_RUN):
            self._heartbeat.watch(shard)
        return list(firsts)

    async def lease(self, shard: int, work: Work, most: int) -> tuple[list[Lease], int | None]:
        """Take some due work. Also says when the next of its kind is due."""
        now, taken, next_at = await self._link.run(
            shard, scripts.LEASE, _keys(shard, work), (most, LEASE_MS), once=True
        )
        return [Lease(game_id.decode(), work, now, attempt) for game_id, attempt in taken], next_at

    async def renew(self, lease: Lease) -> Lease:
        """Keep work that is still in hand from others. It has no effect if the lease has gone."""
        shard, renewed = keys.shard_of(lease.game_id), lease._replace(taken=self.now())
        arguments = (lease.game_id, lease.expiry, renewed.expiry)
        await self._link.run(shard, scripts.RENEW, _keys(shard, lease.work), arguments)
        return renewed

    async def hand_back(self, lease: Lease, pause_ms: int) -> None:
        """Leave work for later or for another process, without counting the attempt."""
        shard = keys.shard_of(lease.game_id)
        arguments = (lease.game_id, lease.expiry, pause_ms)
        await self._link.run(shard, scripts.HAND_BACK, _keys(shard, lease.work), arguments)


def _keys(shard: int, work: Work) -> list[str]:
    return [keys.queues(shard)[work], keys.attempts(shard)]
