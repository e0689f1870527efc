"""This process's copies of games. A copy may be stale: only Redis can say that it is not."""

from collections import OrderedDict
from typing import Self

from msgspec import Struct, structs

from varaq_service.table import codec
from varaq_service.table.table import Table


class Stored(Struct, frozen=True):
    """A game as one commit left it. Its table is shared, so change a `draft`."""

    table: Table
    commit: bytes
    snapshot: bytes
    setup_size: int
    outage: int = 0
    """The downtime since that commit, which the table's clocks have been credited with."""

    def draft(self) -> Table:
        return Table(self.table.setup, codec.decode_snapshot(self.table.setup, self.snapshot))

    def after_outage(self, outage: int, now: int) -> Self:
        table = self.draft()
        table.credit_clocks(outage, now)
        return structs.replace(
            self, table=table, snapshot=codec.encode(table.snapshot), outage=outage
        )

    @property
    def size(self) -> int:
        return self.setup_size + len(self.snapshot)


class Cache:
    """Keeps the most recently stored games, up to a total of their encoded sizes."""

    def __init__(self, capacity: int = 4 << 20) -> None:
        self._room = capacity
        self._games: OrderedDict[str, Stored] = OrderedDict()

    def get(self, game_id: str) -> Stored | None:
        return self._games.get(game_id)

    def put(self, stored: Stored) -> None:
        game_id = stored.table.setup.game_id
        self.drop(game_id)
        self._games[game_id] = stored
        self._room -= stored.size
        while self._room < 0:
            self.drop(next(iter(self._games)))

    def drop(self, game_id: str) -> None:
        if dropped := self._games.pop(game_id, None):
            self._room += dropped.size
