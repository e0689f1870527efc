"""Wakes the calls that wait on a tournament. One read serves all of a tournament's."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from varaq_service.app.live.hub import Hub
from varaq_service.store import keys
from varaq_service.store.tournaments import StoredTournament, TournamentStore

# Fifty tables report in bursts, and each wakes up to two hundred callers.
_GATHERING_SECONDS = 0.05


class TournamentFeed:
    def __init__(self, store: TournamentStore, latest: StoredTournament) -> None:
        self.readers = 0
        self.is_stale = asyncio.Event()
        self._store = store
        self._latest = latest
        self._reading: asyncio.Task[StoredTournament | None] | None = None

    async def after(self, seen: StoredTournament, seconds: float) -> StoredTournament | None:
        """The tournament once it has changed, or as it was when time is up."""
        if self._latest.progress.version <= seen.progress.version:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._read())
            reading = self._reading
            await asyncio.wait([reading], timeout=seconds)
            if reading.done() and reading.result() is None:
                return None
        return max(seen, self._latest, key=lambda stored: stored.progress.version)

    async def _read(self) -> StoredTournament | None:
        await self.is_stale.wait()
        await asyncio.sleep(_GATHERING_SECONDS)
        self.is_stale.clear()
        stored = await self._store.load(self._latest.plan.tournament_id)
        self._latest = stored or self._latest
        return stored

    def stop(self) -> None:
        if self._reading:
            self._reading.cancel()


class TournamentFeeds:
    def __init__(self, hub: Hub, store: TournamentStore) -> None:
        self._hub = hub
        self._store = store
        self._feeds: dict[str, TournamentFeed] = {}

    @property
    def closing(self) -> bool:
        return self._hub.closing

    def on_closing(self) -> None:
        for feed in self._feeds.values():
            feed.is_stale.set()

    @contextmanager
    def follow(self, stored: StoredTournament) -> Iterator[TournamentFeed]:
        tournament_id = stored.plan.tournament_id
        channel = keys.tournament_keys(tournament_id).game
        if (feed := self._feeds.get(tournament_id)) is None:
            feed = self._feeds[tournament_id] = TournamentFeed(self._store, stored)
            self._hub.follow(channel, self)
        feed.readers += 1
        try:
            yield feed
        finally:
            feed.readers -= 1
            if not feed.readers:
                self._feeds.pop(tournament_id).stop()
                self._hub.unfollow(channel, self)

    def on_message(self, channel: str, message: bytes | None) -> None:
        if feed := self._feeds.get(keys.subject_of(channel)):
            feed.is_stale.set()
