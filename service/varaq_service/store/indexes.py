"""The indexes of an app's games.

A game is in exactly one index for its app, and in one for each of its players. So any filter reads
a few indexes and nothing else, and a page costs the same however many games there are.
"""

import asyncio
from collections import deque
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from varaq_service.store import keys, scripts
from varaq_service.store.redis.link import Link
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Status
from varaq_service.table.table import Table

_TIME_DIGITS = 12
_ANYONE = ""


class Index(StrEnum):
    WAITING = "waiting"
    AWAITING_MOVE = "awaiting"
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


def indexes_for(status: Status | None, awaiting_move: bool) -> list[Index]:
    indexes = list(Index) if status is None else [Index[status.name]]
    if status is Status.ACTIVE:
        indexes.append(Index.AWAITING_MOVE)
    return [index for index in indexes if index is Index.AWAITING_MOVE or not awaiting_move]


def indexes_of(table: Table) -> dict[str, Index]:
    """The game's index for each player id, and for the app. Nobody can list a game with no app."""
    if not table.setup.app:
        return {}
    everyone = [_ANYONE, *(seat.player_id for seat in table.seats)]
    indexes = dict.fromkeys(everyone, Index[table.snapshot.status.name])
    for seat in table.awaited_clients():
        indexes[_ANYONE] = indexes[table.seats[seat].player_id] = Index.AWAITING_MOVE
    return indexes


def entry(setup: Setup) -> str:
    """Entries sort by the time of creation, and then by id."""
    return f"{setup.created:0{_TIME_DIGITS}x}{setup.game_id}"


def game_of(entry: str) -> str:
    return entry[_TIME_DIGITS:]


class IndexMoves(NamedTuple):
    """The keys of the indexes that a change takes a game out of, and of those that it joins."""

    entry: str
    left: list[str]
    joined: list[str]


def moves_between(setup: Setup, before: Table | None, after: Table | None) -> IndexMoves | None:
    if not setup.app:
        return None
    old, new = (set(indexes_of(table).items() if table else ()) for table in (before, after))
    return IndexMoves(entry(setup), _keys(setup, old - new), _keys(setup, new - old))


def _keys(setup: Setup, places: Collection[tuple[str, Index]]) -> list[str]:
    shard = keys.shard_of(setup.game_id)
    return [keys.index(shard, setup.app, player, index) for player, index in places]


class Listing:
    """Some of an app's indexes, newest game first."""

    def __init__(self, link: Link, app: str, player_id: str, indexes: list[Index]) -> None:
        self._link = link
        self._app, self._player_id, self._indexes = app, player_id, indexes

    async def of_shard(self, shard: int, before: str, most: int) -> list[str]:
        """The entries that come before another, or the newest if `before` is empty."""
        indexes = [keys.index(shard, self._app, self._player_id, each) for each in self._indexes]
        (entries,) = await self._link.run(shard, scripts.INDEXES, indexes, (before, most))
        return sorted((entry.decode() for entry in entries), reverse=True)[:most]

    async def page(self, before: str, size: int) -> list[str]:
        """Merges the shards, taking about its share from each, and more only if need be."""
        batch = 2 * size // keys.SHARDS + 4
        shards = range(keys.SHARDS if self._indexes else 0)
        fetched = await asyncio.gather(*(self.of_shard(shard, before, batch) for shard in shards))
        queues = {shard: deque(entries) for shard, entries in enumerate(fetched) if entries}
        page: list[str] = []
        while queues and len(page) < size:
            shard = max(queues, key=lambda each: queues[each][0])
            page.append(queues[shard].popleft())
            if not queues[shard] and len(fetched[shard]) == batch:
                fetched[shard] = await self.of_shard(shard, page[-1], batch)
                queues[shard].extend(fetched[shard])
            if not queues[shard]:
                del queues[shard]
        return page
