"""Tells Redis which seats are connected to this process.

That is written only when it changes. What shows that it still holds is one lease for each shard, so
idle connections cost next to nothing, and a process that dies takes its seats with it.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from varaq_service.app.live.errands import Errands
from varaq_service.store import company, keys
from varaq_service.store.company import CompanyStore
from varaq_service.store.redis.polling import poll

# A client that reconnects at once, as after a drain, is never shown as gone.
LINGER_SECONDS = 3.0


class Presence:
    def __init__(self, store: CompanyStore) -> None:
        self.on_change: Callable[[str], None] = lambda game_id: None
        self._store = store
        self._streams: defaultdict[int, dict[str, Counter[int]]] = defaultdict(dict)
        """How many each seat has, by shard and game."""
        self._announcements = Errands(self._announce)
        self._is_running = False

    def seats_here(self, game_id: str) -> int:
        """As bits."""
        return sum(1 << seat for seat in self._streams[keys.shard_of(game_id)].get(game_id, ()))

    @contextmanager
    def connected(self, game_id: str, seat: int) -> Iterator[None]:
        self._count(game_id, seat, 1)
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._count, game_id, seat, -1)

    def _count(self, game_id: str, seat: int, change: int) -> None:
        games, before = self._streams[keys.shard_of(game_id)], self.seats_here(game_id)
        games[game_id] = games.get(game_id, Counter()) + Counter({seat: change})
        if not games[game_id]:
            del games[game_id]
        if self.seats_here(game_id) != before and self._is_running:
            self._announcements.ask(game_id)
            self.on_change(game_id)

    async def _announce(self, game_id: str) -> None:
        if not await self._store.announce(game_id, self.seats_here(game_id)):
            self._announce_again(keys.shard_of(game_id), besides=game_id)

    async def _renew(self, shard: int) -> None:
        if not await self._store.renew(shard):
            self._announce_again(shard)

    def _announce_again(self, shard: int, besides: str = "") -> None:
        """Others have taken this process for dead, and may have cleared its seats away."""
        for game_id in self._streams[shard].keys() - {besides}:
            self._announcements.ask(game_id)

    def _shards_in_use(self) -> list[int]:
        return [shard for shard, games in self._streams.items() if games]

    async def run(self) -> None:
        self._is_running = True
        try:
            await poll(company.LEASE_MS / 4000, self._shards_in_use, self._renew)
        finally:
            self._is_running = False
            self._announcements.cancel()
            await self._sign_off()

    async def _sign_off(self) -> None:
        """The seats that still linger go with the lease, so cut that short."""
        linger_ms = int(LINGER_SECONDS * 1000)
        renewals = [self._store.renew(shard, linger_ms) for shard in self._shards_in_use()]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*renewals, return_exceptions=True), 1)
