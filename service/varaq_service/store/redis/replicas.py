"""Waits for a primary's replicas, so that whichever of them is promoted has every change.

A count of copies is not enough. In a planned failover the old primary goes on taking writes, and
the replica that was not promoted goes on acknowledging them. So every replica is waited for, and a
silent one is let go only once it is certain that it has not been promoted.
"""

import asyncio
import math
import time
from collections import Counter
from typing import Any, NamedTuple

from redis.exceptions import ReadOnlyError, RedisError

from varaq_service.store import keys, scripts
from varaq_service.store.redis.fitness import Examination
from varaq_service.store.redis.pipe import Pipe, Pipes
from varaq_service.store.redis.topology import Topology
from varaq_service.store.redis.url import Address
from varaq_service.telemetry.logs import log

# Long enough for every Sentinel to hear of a promotion, and to miss a primary that is cut off.
GRACE_SECONDS = 3.0
_SURVEY_SECONDS = 0.5
# After this long, no more changes are sent until the replicas have caught up or been let go.
_STALL_SECONDS = 1.0
# With no replica to wait for, this is how soon a new one is noticed.
_LOOK_SECONDS = 0.1
# With none in step, only Sentinel can say that the primary is still the primary.
_CONFIRMATION_SECONDS = 2.5
# With a plain URL, one that has been gone for this long is taken to have been removed.
_FORGETTING_MS = 3600 * 1000


class NotReplicated(RedisError):
    def __init__(self, message: str, since: float) -> None:
        super().__init__(message)
        self.since = since


class _Survey(NamedTuple):
    offset: int
    """How far the primary's stream of writes has got."""
    acknowledged: dict[object, int]
    """How far each replica has."""

    def reaching(self, offset: int) -> set[object]:
        return {replica for replica, reached in self.acknowledged.items() if reached >= offset}


class _Stall(NamedTuple):
    since: float
    in_step: int
    cause: str


class Replicas:
    def __init__(self, address: Address, topology: Topology, spares: Pipes, fewest: int) -> None:
        self._spares = spares
        self._address = address
        self._topology = topology
        self._fewest = fewest
        self._awaited: set[object] = set()
        self._has_met_them = False
        """Until it has, one may be missing because it has just been promoted."""
        self._stall: _Stall | None = None
        self._offset = self._recent_offset = self._caught_up_at = 0
        """The primary's offset at the last survey, at the last check, and at the one before."""
        self._surveyed = self._confirmed = -math.inf
        self._most_lately = self._most_since_check = 0
        self._next_round: asyncio.Task[RedisError | None] | None = None
        self._one_round_at_a_time = asyncio.Lock()

    @property
    def behind(self) -> int:
        """How many replicas could be promoted without the latest changes."""
        known = max(self._most_lately, self._topology.replicas_of(self._address))
        return max(0, known - len(self._awaited)) if self._has_met_them else 0

    def raise_if_stalled(self) -> None:
        if self._stall:
            raise NotReplicated(self._stall.cause, self._stall.since)

    async def wait(self, pipe: Pipe, shard: int, server: Examination) -> None:
        """Return once every replica has all that the primary had when this was called."""
        is_alone = not (self._wanted() or self._stall or self._leans_on_sentinel())
        if is_alone and time.monotonic() - self._surveyed < _LOOK_SECONDS:
            return
        # Callers share a round, but never one that began before their own command was answered.
        if self._next_round is None:
            self._next_round = asyncio.create_task(self._take_turn(pipe, shard, server))
        if failure := await asyncio.shield(self._next_round):
            raise failure.with_traceback(None)
        if pipe.failure:
            raise pipe.failure.with_traceback(None)  # the round may have been another server's

    async def check(self, pipe: Pipe, shard: int, server: Examination) -> None:
        """Called regularly, so that replicas come and go without waiting for a caller."""
        self._caught_up_at, self._recent_offset = self._recent_offset, self._offset
        if self._leans_on_sentinel():
            await self._confirm(pipe, time.monotonic())
        if not server.shows_replicas:
            await self._count_them(shard, server)
        await self.wait(pipe, shard, server)
        if self._topology.form == "single":
            # Nobody else knows how many there should be, and a restart must not clear the alert.
            arguments = (1, keys.most_replicas(shard), self._most_since_check, _FORGETTING_MS)
            *_, self._most_lately = await pipe.call(
                "EVAL", scripts.MOST_REPLICAS.source, *arguments
            )
            self._most_since_check = len(self._awaited)

    async def _count_them(self, shard: int, server: Examination) -> None:
        """Without ROLE, a new one is found by waiting for it, which needs a spare connection."""
        spare = await self._spares.to(self._address)
        while True:
            wanted = len(self._awaited) + 1
            survey = await _survey(spare, shard, wanted, server)
            self._welcome(survey.reaching(survey.offset))
            if len(survey.acknowledged) < wanted:
                return

    def _wanted(self) -> int:
        reported = 0 if self._has_met_them else self._topology.replicas_of(self._address)
        return max(len(self._awaited), reported, self._fewest)

    def _leans_on_sentinel(self) -> bool:
        """A Cluster's primary steps down by itself when it is cut off. Sentinel's does not."""
        has_heirs = self._topology.replicas_of(self._address) > 0
        return self._topology.form == "sentinel" and has_heirs and not self._awaited

    async def _take_turn(self, pipe: Pipe, shard: int, server: Examination) -> RedisError | None:
        async with self._one_round_at_a_time:
            self._next_round = None
            try:
                await self._round(pipe, shard, server)
            except RedisError as error:
                return error
            return None

    async def _round(self, pipe: Pipe, shard: int, server: Examination) -> None:
        if not (server.shows_replicas or self._has_met_them or self._stall):
            await self._count_them(shard, server)
        began, target = time.monotonic(), None
        while True:
            wanted = self._wanted()
            survey = await _survey(pipe, shard, wanted, server)
            self._surveyed, self._offset = time.monotonic(), survey.offset
            self._welcome(survey.reaching(min(self._caught_up_at, survey.offset)))
            if wanted and target is None:
                target = survey.offset  # a slow replica need not reach the later surveys' writes
            in_step = survey.reaching(target or survey.offset)
            if self._awaited <= in_step and len(in_step) >= wanted >= len(self._awaited):
                break
            is_late = time.monotonic() - began >= _STALL_SECONDS
            if is_late and await self._go_on_without_the_silent(pipe, in_step, began):
                break
            await asyncio.sleep(0.005)
        self._has_met_them = True
        self._most_since_check = max(self._most_since_check, len(in_step))
        if self._leans_on_sentinel() and began - self._confirmed > _CONFIRMATION_SECONDS:
            self._note_stall(began, 0, "no replica is in step, and Sentinel does not vouch for it")
            self.raise_if_stalled()
        self._stall = None

    def _welcome(self, caught_up: set[object]) -> None:
        if not caught_up <= self._awaited:
            self._awaited |= caught_up
            log.info("waiting for Redis replicas", replicas=len(self._awaited))

    async def _go_on_without_the_silent(
        self, pipe: Pipe, in_step: set[object], began: float
    ) -> bool:
        """False while they may yet answer."""
        wanted = self._wanted()
        cause = f"{len(in_step)} of {wanted} replicas are in step"
        stall = self._note_stall(began, len(in_step), cause)
        is_replaced = self._address not in self._topology.homes().values()
        if time.monotonic() - stall.since < GRACE_SECONDS and not is_replaced:
            return False
        if is_replaced or not await self._confirm(pipe, stall.since):
            raise NotReplicated(stall.cause, stall.since)
        if self._awaited != in_step or not self._has_met_them:
            log.warning("let a silent Redis replica go", in_step=len(in_step), of=wanted)
            self._awaited, self._has_met_them = in_step, True
            self._caught_up_at = self._recent_offset = self._offset
            if self._topology.form == "single":
                # Its name may lead to another server by now.
                await pipe.close(NotReplicated(stall.cause, stall.since))
        if len(in_step) < self._fewest:
            raise NotReplicated(stall.cause, stall.since)
        return True

    def _note_stall(self, began: float, in_step: int, cause: str) -> _Stall:
        """Each replica that falls silent gets the whole of the grace."""
        if self._stall:
            began = self._stall.since if in_step >= self._stall.in_step else time.monotonic()
        self._stall = _Stall(began, in_step, cause)
        return self._stall

    async def _confirm(self, pipe: Pipe, since: float) -> bool:
        asked = time.monotonic()
        if is_confirmed := await self._topology.confirms(self._address, pipe, asked - since):
            self._confirmed = asked
        return is_confirmed


async def _survey(pipe: Pipe, shard: int, wanted: int, server: Examination) -> _Survey:
    """Make a write, give that many replicas a moment to acknowledge it, and see which have."""
    fence = ("EVAL", scripts.FENCE.source, 1, keys.probe(shard))
    wait = ("WAIT", wanted, int(_SURVEY_SECONDS * 1000))
    if not server.shows_replicas:
        # They can only be counted, so each is known by its number.
        _, count = await pipe.call_all(fence, wait) if wanted else (None, 0)
        return _Survey(1, dict.fromkeys(range(count), 1))
    if wanted:
        _, before, _, after = await pipe.call_all(fence, ("ROLE",), wait, ("ROLE",))
    else:
        before = after = await pipe.call("ROLE")
    return _Survey(before[1], _acknowledgements(before, after))


def _acknowledgements(before: list[Any], after: list[Any]) -> dict[object, int]:
    if not before[0] == after[0] == b"master":
        raise ReadOnlyError("the server is a replica")
    # Behind NAT several can have one address, and are then known by their rank.
    acknowledged: dict[object, int] = {}
    seen = Counter[tuple[bytes, bytes]]()
    for host, port, offset in sorted(after[2], key=lambda replica: -int(replica[2])):
        seen[host, port] += 1
        acknowledged[host, port, seen[host, port]] = int(offset)
    return acknowledged
