"""Which server holds each shard: the only one, a Sentinel's primary, or a Cluster node."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

from redis.exceptions import ConnectionError, RedisError, ResponseError

from varaq_service.store import keys
from varaq_service.store.redis import confirmation
from varaq_service.store.redis.pipe import Pipe, Pipes, fields_of
from varaq_service.store.redis.url import Address, RedisUrl

_REFRESH_SECONDS = 1.0
_LEAST_PAUSE = 0.05


class Topology:
    def __init__(self, url: RedisUrl) -> None:
        self.form = url.form
        self._url = url
        self._guides = Pipes(partial(url.connection, to_sentinel=url.form == "sentinel"))
        self._to_ask = list(url.seeds)
        self._homes: list[Address | None] = [
            url.seeds[0] if url.form == "single" else None
        ] * keys.SHARDS
        self._replicas: dict[Address, int] = {}
        self._in_doubt = asyncio.Event()

    def home(self, shard: int) -> Address:
        if address := self._homes[shard]:
            return address
        raise ConnectionError("no server is known for the shard")

    def homes(self) -> dict[int, Address]:
        return {shard: home for shard, home in enumerate(self._homes) if home}

    def replicas_of(self, primary: Address) -> int:
        """How many replicas Sentinel or the Cluster knows it to have."""
        return self._replicas.get(primary, 0)

    async def confirms(self, primary: Address, pipe: Pipe, seconds: float) -> bool:
        """Whether a server whose replica fell silent `seconds` ago is safely the primary."""
        if self.form == "sentinel":
            url = self._url
            return await confirmation.by_sentinels(
                self._guides, url.seeds, url.primary_name, primary
            )
        if self.form == "cluster":
            return await confirmation.by_cluster(pipe, seconds)
        return True  # there is nobody to ask but the server, which has just said that it is

    def doubt(self) -> None:
        """Ask again soon, because a server failed or turned a command away."""
        self._in_doubt.set()

    async def follow(self) -> None:
        """Keep up with failovers and moving slots, until cancelled."""
        while self.form != "single":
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
        if self.form == "single":
            return
        ask = self._ask_sentinel if self.form == "sentinel" else self._ask_cluster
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
        home = primary[0].decode(), int(primary[1])
        with suppress(ResponseError):
            view = fields_of(await pipe.call("SENTINEL", "MASTER", self._url.primary_name))
            self._replicas[home] = int(view["num-slaves"])
        self._homes = [home] * keys.SHARDS

    async def _ask_cluster(self, guide: Address) -> None:
        pipe = await self._guides.to(guide)
        slots, nodes = await pipe.call_all(("CLUSTER", "SLOTS"), ("CLUSTER", "NODES"))
        # The slots leave out a replica that has failed, which could yet come back and be promoted.
        followed = Counter(line.split()[3] for line in nodes.splitlines())
        for first, last, (host, port, name, *_), *_ in slots:
            # A node that does not know its own address leaves it empty.
            home = host.decode() if host else guide[0], port
            self._replicas[home] = followed[name]
            for shard, tag in enumerate(keys.TAGS):
                if first <= keys.slot_of(tag) <= last:
                    self._homes[shard] = home
        known = {*self._url.seeds, *self.homes().values()}
        kept = [address for address in self._to_ask if address in known]
        self._to_ask = kept + sorted(known - set(kept))

    async def close(self) -> None:
        await self._guides.close()
