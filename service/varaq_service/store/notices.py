"""Word that a client's seat has come to act or a game has ended: published, and queued to post."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Self

from varaq_service.store import keys, scripts
from varaq_service.store.link import Link
from varaq_service.table.snapshot import Status
from varaq_service.table.table import Table
from varaq_service.telemetry import metrics

# With 64 shards, an app's backlog is at most 16,000 notices.
BACKLOG_PER_SHARD = 250
LEASE_MS = 15_000


class Notice(NamedTuple):
    """It holds none of the app's own data, which is read from the game when it is posted."""

    game_id: str
    version: int
    status: Status
    seats: tuple[int, ...]

    @classmethod
    def of(cls, table: Table) -> Self:
        awaited = tuple(table.awaited_clients())
        return cls(table.setup.game_id, table.version, table.snapshot.status, awaited)

    @classmethod
    def read(cls, text: str) -> Self:
        game_id, version, status, *seats = text.split(":")
        return cls(game_id, int(version), Status(int(status)), tuple(map(int, seats)))

    def __str__(self) -> str:
        return ":".join(map(str, (self.game_id, self.version, int(self.status), *self.seats)))


class NoticeQueue:
    def __init__(self, link: Link, apps: Collection[str]) -> None:
        self.apps = list(apps)
        """Those that have a webhook."""
        self.on_queued: Callable[[str, int], None] = lambda app, shard: None
        self._link = link

    def now(self) -> int:
        return self._link.now()

    def announcement(self, table: Table, is_new_version: bool) -> tuple[str, str, str, int]:
        """A commit's arguments: a channel, what to publish on it, and what to queue."""
        setup = table.setup
        concerned = table.newly_concerned() if setup.app and is_new_version else []
        if not concerned:
            return "", "", "", 0
        players = {table.seats[seat].player_id for seat in concerned} - {""}
        message = " ".join([setup.game_id, *map(keys.player_tag, players)])
        channel = keys.turns_channel(keys.shard_of(setup.game_id), setup.app)
        queued = str(Notice.of(table)) if setup.app in self.apps else ""
        return channel, message, queued, BACKLOG_PER_SHARD

    def after_commit(self, table: Table, dropped: int) -> None:
        app = table.setup.app
        if app in self.apps and table.newly_concerned():
            self.on_queued(app, keys.shard_of(table.setup.game_id))
            metrics.WEBHOOKS.labels(app, "dropped").inc(dropped)

    async def peek(self, shard: int) -> dict[str, int | None]:
        """When each app's first notice in the shard is due."""
        queues = [keys.notices(shard, app)[0] for app in self.apps]
        (firsts,) = await self._link.run(shard, scripts.PEEK, queues, once=True)
        return dict(zip(self.apps, firsts, strict=True))

    async def lease(
        self, app: str, shard: int, most: int
    ) -> tuple[list[tuple[Notice, int]], int | None]:
        """Take some notices, each with the number of this attempt. Also says when more are due."""
        _, taken, next_at = await self._link.run(
            shard, scripts.LEASE, keys.notices(shard, app), (most, LEASE_MS), once=True
        )
        return [(Notice.read(text.decode()), attempt) for text, attempt in taken], next_at

    async def settle(self, app: str, notice: Notice, retry_at: int | None) -> None:
        """Drop a notice, or put it off."""
        shard = keys.shard_of(notice.game_id)
        arguments = (str(notice), "" if retry_at is None else retry_at)
        await self._link.run(shard, scripts.SETTLE_NOTICE, keys.notices(shard, app), arguments)
