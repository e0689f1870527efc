"""The indexes of an app's games.

A game is on exactly one shelf for its app, and on one for each of its players. So any filter reads
a few shelves and nothing else, and a page costs the same however many games there are.
"""

import asyncio
from collections import deque
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from varaq_service.store import keys, scripts
from varaq_service.store.link import Link
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Status
from varaq_service.table.table import Table

_TIME_DIGITS = 12
_ANYONE = ""


class Shelf(StrEnum):
    WAITING = "waiting"
    AWAITING_MOVE = "awaiting"
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


def shelves_for(status: Status | None, awaiting_move: bool) -> list[Shelf]:
    shelves = list(Shelf) if status is None else [Shelf[status.name]]
    if status is Status.ACTIVE:
        shelves.append(Shelf.AWAITING_MOVE)
    return [shelf for shelf in shelves if shelf is Shelf.AWAITING_MOVE or not awaiting_move]


def shelving(table: Table) -> dict[str, Shelf]:
    """The game's shelf for each player id, and for the app. Nobody can list a game with no app."""
    if not table.setup.app:
        return {}
    everyone = [_ANYONE, *(seat.player_id for seat in table.seats)]
    shelves = dict.fromkeys(everyone, Shelf[table.snapshot.status.name])
    for seat in table.awaited_clients():
        shelves[_ANYONE] = shelves[table.seats[seat].player_id] = Shelf.AWAITING_MOVE
    return shelves


def entry(setup: Setup) -> str:
    """Entries sort by the time of creation, and then by id."""
    return f"{setup.created:0{_TIME_DIGITS}x}{setup.game_id}"


def game_of(entry: str) -> str:
    return entry[_TIME_DIGITS:]


class IndexMoves(NamedTuple):
    """The keys of the shelves that a change takes a game off, and of those that it puts it on."""

    entry: str
    left: list[str]
    joined: list[str]


def moves_between(setup: Setup, before: Table | None, after: Table | None) -> IndexMoves | None:
    if not setup.app:
        return None
    old, new = (set(shelving(table).items() if table else ()) for table in (before, after))
    return IndexMoves(entry(setup), _keys(setup, old - new), _keys(setup, new - old))


def _keys(setup: Setup, places: Collection[tuple[str, Shelf]]) -> list[str]:
    shard = keys.shard_of(setup.game_id)
    return [keys.shelf(shard, setup.app, player, shelf) for player, shelf in places]


class Listing:
    """Some of an app's shelves, newest game first."""

    def __init__(self, link: Link, app: str, player_id: str, shelves: list[Shelf]) -> None:
        self._link = link
        self._app, self._player_id, self._shelves = app, player_id, shelves

    async def of_shard(self, shard: int, before: str, most: int) -> list[str]:
        """The entries that come before another, or the newest if `before` is empty."""
        shelves = [keys.shelf(shard, self._app, self._player_id, each) for each in self._shelves]
        (entries,) = await self._link.run(shard, scripts.SHELVES, shelves, (before, most))
        return sorted((entry.decode() for entry in entries), reverse=True)[:most]

    async def page(self, before: str, size: int) -> list[str]:
        """Merges the shards, taking about its share from each, and more only if need be."""
        batch = 2 * size // keys.SHARDS + 4
        shards = range(keys.SHARDS if self._shelves else 0)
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
