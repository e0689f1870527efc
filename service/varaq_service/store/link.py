"""Runs scripts on the right server, again if need be, and keeps Redis's time."""

import asyncio
import random
import time
from collections.abc import Sequence
from typing import Any

from redis.exceptions import (
    AuthenticationError,
    NoPermissionError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from varaq_service.store import keys
from varaq_service.store.errors import StoreFull, StoreUnavailable, UnfitStore
from varaq_service.store.pipe import Argument, Pipe, Pipes
from varaq_service.store.scripts import PROBE, Script
from varaq_service.store.topology import Topology
from varaq_service.store.url import RedisUrl
from varaq_service.telemetry import metrics, traces
from varaq_service.telemetry.logs import log

PATIENCE = 2.0
_WARNING_INTERVAL = 5.0


class Link:
    def __init__(self, url: RedisUrl, replicas: int = 0) -> None:
        self.url = url
        self.replicas = replicas
        self.topology = Topology(url)
        self._pipes = Pipes(url.connection)
        self._clock_offset = (time.time() - time.monotonic()) * 1000
        self._failing_since: dict[int, float] = {}
        self._warned = -_WARNING_INTERVAL

    def now(self) -> int:
        """Redis's time in milliseconds: its last word, plus what has passed here since."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    async def run(
        self,
        shard: int,
        script: Script,
        key_names: Sequence[str],
        arguments: Sequence[Argument] = (),
        once: bool = False,
    ) -> list[Any]:
        """A script's answer. Unless `once`, it is sent again through a short outage."""
        started = time.monotonic()
        with traces.span(f"redis {script.name}"):
            while True:
                try:
                    answer = await self._run(
                        shard, script, (len(key_names), *key_names, *arguments)
                    )
                except OutOfMemoryError as error:
                    self._report(error)
                    raise StoreFull from None
                except RedisError as error:
                    self.topology.doubt()
                    # The shard's failures count too, so callers do not each wait out an outage.
                    since = min(started, self._failing_since.setdefault(shard, started))
                    if once or time.monotonic() - since > PATIENCE:
                        self._report(error)
                        raise StoreUnavailable from None
                    await asyncio.sleep(random.uniform(0.02, 0.1))
                else:
                    self._failing_since.pop(shard, None)
                    return answer

    async def _run(self, shard: int, script: Script, tail: tuple[Argument, ...]) -> list[Any]:
        pipe = await self._pipes.to(self.topology.home(shard))
        try:
            now, durable, *answer = await _evaluate(pipe, script, tail)
        except ReadOnlyError:
            # It has become a replica. Its name or address may now lead to the new primary.
            await pipe.close()
            raise
        self._clock_offset = now - time.monotonic() * 1000
        if durable and self.replicas:
            await self._replicate(pipe)
        return list(answer)

    async def _replicate(self, pipe: Pipe) -> None:
        copies = await pipe.replicas_in_step(self.replicas)
        if copies < self.replicas:
            self.topology.doubt()
            self._report(RedisError(f"{copies} of {self.replicas} replicas are in step"))
            raise StoreUnavailable("not_replicated", "the store has too few replicas")

    def _report(self, error: RedisError) -> None:
        metrics.STORE_FAILURES.inc()
        if time.monotonic() - self._warned > _WARNING_INTERVAL:
            self._warned = time.monotonic()
            log.warning("Redis is unavailable", cause=str(error)[:200])

    async def takes_changes(self) -> bool:
        """Whether any primary is up. With part of a Cluster down, other shards are still served."""
        return any(await asyncio.gather(*map(self._takes_changes, self._a_shard_at_each_home())))

    async def _takes_changes(self, shard: int) -> bool:
        try:
            await self.run(shard, PROBE, [keys.probe(shard)], once=True)
        except StoreUnavailable:
            return False
        return True

    def _a_shard_at_each_home(self) -> list[int]:
        return list({home: shard for shard, home in self.topology.homes().items()}.values())

    async def vet(self) -> bool:
        """Check that Redis can keep games safely. False if it cannot be reached yet."""
        try:
            await self.topology.refresh()
            for shard in self._a_shard_at_each_home():
                pipe = await self._pipes.to(self.topology.home(shard))
                await self._vet(pipe)
                await pipe.call("SPUBLISH", keys.probe(shard), "")
        except NoPermissionError:
            raise UnfitStore(
                "the Redis user may not publish: give it &varaq:* and +@pubsub"
            ) from None
        except AuthenticationError:
            raise UnfitStore("Redis refused the user name or password in its URL") from None
        except RedisError as error:
            self._report(error)
            return False
        return bool(self.topology.homes())

    async def _vet(self, pipe: Pipe) -> None:
        try:
            text = (await pipe.call("INFO")).decode(errors="replace")
        except ResponseError:
            text = ""
        facts = dict(line.partition(":")[::2] for line in text.splitlines())
        version, policy = facts.get("redis_version", "7"), facts.get("maxmemory_policy")
        if int(version.partition(".")[0]) < 7:
            raise UnfitStore(f"Redis is version {version}, and 7.0 or later is needed")
        if facts.get("cluster_enabled") == "1" and self.url.form != "cluster":
            raise UnfitStore("this Redis is a Cluster: start its URL with redis+cluster://")
        if policy is None:
            log.warning("cannot read Redis's maxmemory-policy: make sure that it is noeviction")
        elif policy != "noeviction":
            raise UnfitStore(
                f"Redis's maxmemory-policy is {policy}, which can drop games: set it to noeviction"
            )

    async def close(self) -> None:
        await self._pipes.close()
        await self.topology.close()


async def _evaluate(pipe: Pipe, script: Script, tail: tuple[Argument, ...]) -> Any:
    try:
        return await pipe.call("EVALSHA", script.sha, *tail)
    except NoScriptError:
        return await pipe.call("EVAL", script.source, *tail)
