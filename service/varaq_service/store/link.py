"""Runs scripts on the right server, again if need be, and keeps Redis's time."""

import asyncio
import random
import time
from collections.abc import Sequence
from typing import Any

from redis.exceptions import (
    AuthenticationError,
    NoScriptError,
    OutOfMemoryError,
    RedisError,
    ResponseError,
)

from varaq_service.store.errors import StoreUnavailable, UnfitStore
from varaq_service.store.pipe import Argument, Pipe, Pipes
from varaq_service.store.scripts import Script
from varaq_service.store.topology import Topology
from varaq_service.store.url import Address, RedisUrl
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
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        once: bool = False,
    ) -> list[Any]:
        """A script's answer. Unless `once`, it is sent again through a short outage."""
        with traces.span(f"redis {script.name}"):
            while True:
                started = time.monotonic()
                try:
                    answer = await self._run(shard, script, (len(keys), *keys, *arguments))
                except OutOfMemoryError as error:
                    self._report(error)
                    raise StoreUnavailable("store_full", "the store is full") from None
                except RedisError as error:
                    self.topology.doubt()
                    # Patience is the shard's, so that callers do not each wait out a long outage.
                    since = self._failing_since.setdefault(shard, started)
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
            now, durable, *answer = await pipe.call("EVALSHA", script.sha, *tail)
        except NoScriptError:
            now, durable, *answer = await pipe.call("EVAL", script.source, *tail)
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

    async def answers(self) -> bool:
        """Whether any server is up. With part of a Cluster down, other shards are still served."""
        return any(await asyncio.gather(*map(self._answers, self.topology.homes())))

    async def _answers(self, address: Address) -> bool:
        try:
            pipe = await self._pipes.to(address)
            await pipe.call("PING")
        except RedisError:
            return False
        return True

    async def vet(self) -> bool:
        """Check that Redis can keep games safely. False if it cannot be reached yet."""
        try:
            await self.topology.refresh()
            for address in self.topology.homes():
                await self._vet(await self._pipes.to(address))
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
