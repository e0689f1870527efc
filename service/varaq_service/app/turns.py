"""Streams an app's turns. A published word only says which game to look at."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from varaq import v1 as pb
from varaq_service.app import fields, watching
from varaq_service.app.gate import Gate
from varaq_service.app.refusals import ShuttingDown
from varaq_service.store import keys, listing
from varaq_service.store.errors import StoreUnavailable
from varaq_service.store.games import GameStore
from varaq_service.store.link import PATIENCE, Link
from varaq_service.store.notices import Notice
from varaq_service.store.wakeups import Wakeups
from varaq_service.table.table import Table

BATCH = 100
# A reader that is further behind than this is given the waiting games afresh instead.
MOST_PENDING = 10_000
_EVERY_PLAYER = ""


def turn_message(table: Table, notice: Notice) -> pb.Turn:
    return pb.Turn(
        game_id=notice.game_id,
        version=notice.version,
        status=pb.GameStatus.ValueType(notice.status),
        labels=table.setup.labels,
        to_act=[pb.AwaitedSeat(seat=n, player_id=table.seats[n].player_id) for n in notice.seats],
    )


class _Reader:
    def __init__(self, player_id: str) -> None:
        self.player_id = player_id
        self.pending: dict[str, None] = {}
        self.unscanned = dict.fromkeys(range(keys.SHARDS), "")
        """The shards whose waiting games are yet to be read, and how far each has been."""
        self.has_work = asyncio.Event()
        self._told: dict[str, int] = {}

    def look_at(self, game_id: str) -> None:
        if len(self.pending) < MOST_PENDING:
            self.pending[game_id] = None
            self.has_work.set()
        else:
            self.scan(keys.shard_of(game_id))

    def scan(self, shard: int) -> None:
        self.unscanned[shard] = ""
        self.has_work.set()

    def is_news(self, table: Table) -> bool:
        """Whether the game has a turn or an ending that this reader has not just been told of."""
        mine = [n for n, seat in enumerate(table.seats) if self.player_id in ("", seat.player_id)]
        since = [table.seats[n].acting_since for n in mine if table.awaits_client(n)]
        version = table.version if table.is_over and mine else max(since, default=0)
        game_id = table.setup.game_id
        if not version or self._told.get(game_id) == version:
            return False
        self._told[game_id] = version
        if len(self._told) > MOST_PENDING:
            del self._told[next(iter(self._told))]
        return True


class Turns:
    def __init__(self, link: Link, store: GameStore, gate: Gate) -> None:
        self._link = link
        self._store = store
        self._gate = gate
        self._closing = False
        self._wakeups = Wakeups(link, self._on_word)
        self._readers: defaultdict[str, dict[str, set[_Reader]]] = defaultdict(dict)
        """By app, and then by the tag of the player that they follow."""
        self._subscribed: defaultdict[str, set[int]] = defaultdict(set)

    async def run(self) -> None:
        await self._wakeups.run()

    def close(self) -> None:
        self._closing = True
        for app in self._readers:
            for reader in self._all_readers(app):
                reader.has_work.set()

    async def stream_turns(
        self, request: pb.StreamTurnsRequest, credential: str
    ) -> AsyncGenerator[pb.StreamTurnsResponse]:
        app = await self._gate.app(credential)
        reader = _Reader(fields.text("player_id", request.player_id))
        waiting = listing.Listing(self._link, app, reader.player_id, [listing.Shelf.AWAITING_MOVE])
        with self._following(app, reader):
            await self._until_subscribed(app)
            last_sent = -math.inf
            while not self._closing:
                if (quiet := time.monotonic() - last_sent) >= watching.KEEP_ALIVE_SECONDS:
                    yield pb.StreamTurnsResponse()
                    last_sent = time.monotonic()
                elif reader.pending:
                    for table in await self._next_tables(reader):
                        yield pb.StreamTurnsResponse(turn=turn_message(table, Notice.of(table)))
                elif reader.unscanned:
                    await _scan(reader, waiting)
                else:
                    reader.has_work.clear()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(watching.KEEP_ALIVE_SECONDS - quiet):
                            await reader.has_work.wait()
        raise ShuttingDown

    async def _next_tables(self, reader: _Reader) -> list[Table]:
        batch = list(islice(reader.pending, BATCH))
        for game_id in batch:
            del reader.pending[game_id]
        loaded = await asyncio.gather(*map(self._store.load, batch))
        return [stored.table for stored, _, _ in loaded if stored and reader.is_news(stored.table)]

    async def _until_subscribed(self, app: str) -> None:
        """So that no ending is missed once the stream has sent its first message."""
        deadline = time.monotonic() + 2 * PATIENCE
        while len(self._subscribed[app]) < keys.SHARDS:
            if time.monotonic() > deadline:
                raise StoreUnavailable
            await asyncio.sleep(0.01)

    @contextmanager
    def _following(self, app: str, reader: _Reader) -> Iterator[None]:
        tag = keys.player_tag(reader.player_id)
        readers = self._readers[app]
        channels = [keys.turns_channel(shard, app) for shard in range(keys.SHARDS)]
        if not readers:
            self._subscribed[app].clear()
            for channel in channels:
                self._wakeups.follow(channel)
        readers.setdefault(tag, set()).add(reader)
        try:
            yield
        finally:
            readers[tag].remove(reader)
            if not readers[tag]:
                del readers[tag]
            if not readers:
                for channel in channels:
                    self._wakeups.unfollow(channel)

    def _all_readers(self, app: str) -> Iterator[_Reader]:
        return (reader for readers in self._readers[app].values() for reader in readers)

    def _on_word(self, channel: str, word: bytes | None) -> None:
        app = keys.subject_of(channel)
        if word is None:
            shard = keys.shard_of_key(channel)
            self._subscribed[app].add(shard)
            for reader in self._all_readers(app):
                reader.scan(shard)
            return
        game_id, *players = word.decode().split()
        for tag in (keys.player_tag(_EVERY_PLAYER), *players):
            for reader in self._readers[app].get(tag, ()):
                reader.look_at(game_id)


async def _scan(reader: _Reader, waiting: listing.Listing) -> None:
    """Read a batch of waiting games from each shard that has more."""
    cursors, reader.unscanned = reader.unscanned, {}
    batches = await asyncio.gather(*(waiting.of_shard(*at, BATCH) for at in cursors.items()))
    for shard, entries in zip(cursors, batches, strict=True):
        reader.pending |= dict.fromkeys(map(listing.game_of, entries))
        if len(entries) == BATCH:
            reader.unscanned.setdefault(shard, entries[-1])
