"""Which server holds each shard: the only one, a Sentinel's primary, or a Cluster node."""

import asyncio
from contextlib import suppress
from functools import partial

from redis.exceptions import ConnectionError, RedisError

from varaq_service.store import keys
from varaq_service.store.pipe import Pipes
from varaq_service.store.url import Address, RedisUrl

_REFRESH_SECONDS = 1.0
_LEAST_PAUSE = 0.05


class Topology:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._guides = Pipes(partial(url.connection, to_sentinel=url.form == "sentinel"))
        self._to_ask = list(url.seeds)
        self._homes: list[Address | None] = [
            url.seeds[0] if url.form == "single" else None
        ] * keys.SHARDS
        self._in_doubt = asyncio.Event()

    def home(self, shard: int) -> Address:
        if address := self._homes[shard]:
            return address
        raise ConnectionError("no server is known for the shard")

    def homes(self) -> dict[int, Address]:
        return {shard: home for shard, home in enumerate(self._homes) if home}

    def doubt(self) -> None:
        """Ask again soon, because a server failed or turned a command away."""
        self._in_doubt.set()

    async def follow(self) -> None:
        """Keep up with failovers and moving slots, until cancelled."""
        while self._url.form != "single":
            with suppress(TimeoutError):
                await asyncio.wait_for(self._in_doubt.wait(), _REFRESH_SECONDS)
            if self._in_doubt.is_set():
                self._in_doubt.clear()
                # The last guide's answer may be the stale one.
                self._to_ask.append(self._to_ask.pop(0))
            with suppress(RedisError):
                await self.refresh()
            await asyncio.sleep(_LEAST_PAUSE)

    async def refresh(self) -> None:
        if self._url.form == "single":
            return
        ask = self._ask_sentinel if self._url.form == "sentinel" else self._ask_cluster
        *others, last = guides = list(self._to_ask)
        for position, guide in enumerate(others):
            with suppress(RedisError):
                self._to_ask = guides[position:] + guides[:position]
                await ask(guide)
                return
        self._to_ask = [last, *others]
        await ask(last)

    async def _ask_sentinel(self, guide: Address) -> None:
        pipe = await self._guides.to(guide)
        primary = await pipe.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.primary_name)
        if not primary:
            raise ConnectionError(f"Sentinel knows no primary named {self._url.primary_name}")
        self._homes = [(primary[0].decode(), int(primary[1]))] * keys.SHARDS

    async def _ask_cluster(self, guide: Address) -> None:
        pipe = await self._guides.to(guide)
        for first, last, (host, port, *_), *_ in await pipe.call("CLUSTER", "SLOTS"):
            for shard, tag in enumerate(keys.TAGS):
                if first <= keys.slot_of(tag) <= last:
                    # A node that does not know its own address leaves it empty.
                    self._homes[shard] = (host.decode() if host else guide[0], port)
        known = {*self._url.seeds, *self.homes().values()}
        kept = [address for address in self._to_ask if address in known]
        self._to_ask = kept + sorted(known - set(kept))

    async def close(self) -> None:
        await self._guides.close()
