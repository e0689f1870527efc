"""Tells the calls that follow an app's games where to look. Redis has the truth."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from varaq_service.app.live.hub import Hub
from varaq_service.store import keys
from varaq_service.store.notices import HAS_RESULT

_EVERY_PLAYER = ""


class Inbox:
    """Notes the shards that have new results. A subclass may also care for turns."""

    def __init__(self, unread_results: set[int]) -> None:
        self._unread_results = unread_results
        self._has_news = asyncio.Event()

    def on_turn(self, game_id: str) -> None:
        pass

    def on_result(self, shard: int) -> None:
        self._unread_results.add(shard)
        self.wake()

    def on_gap(self, shard: int) -> None:
        """Anything may have happened in the shard unheard."""
        self.on_result(shard)

    def wake(self) -> None:
        self._has_news.set()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._has_news.wait()
        self._has_news.clear()


InboxT = TypeVar("InboxT", bound=Inbox)


class Inboxes:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._open: defaultdict[str, dict[str, set[Inbox]]] = defaultdict(dict)
        """By app, and then by the tag of the player that they follow."""

    @property
    def closing(self) -> bool:
        return self._hub.closing

    def on_closing(self) -> None:
        for app in self._open:
            for inbox in self._all_of(app):
                inbox.wake()

    @contextmanager
    def open(self, app: str, player_id: str, inbox: InboxT) -> Iterator[InboxT]:
        """It starts with a gap in every shard: now, or as soon as that shard is subscribed to."""
        tag, by_player = keys.player_tag(player_id), self._open[app]
        channels = [keys.turns_channel(shard, app) for shard in range(keys.SHARDS)]
        for shard, channel in enumerate(channels):
            if by_player:
                inbox.on_gap(shard)
            else:
                self._hub.follow(channel, self)
        by_player.setdefault(tag, set()).add(inbox)
        try:
            yield inbox
        finally:
            by_player[tag].remove(inbox)
            if not by_player[tag]:
                del by_player[tag]
            if not by_player:
                for channel in channels:
                    self._hub.unfollow(channel, self)

    def _all_of(self, app: str) -> Iterator[Inbox]:
        return (inbox for inboxes in self._open[app].values() for inbox in inboxes)

    def on_message(self, channel: str, message: bytes | None) -> None:
        app, shard = keys.subject_of(channel), keys.shard_of_key(channel)
        if message is None:
            for inbox in self._all_of(app):
                inbox.on_gap(shard)
            return
        game_id, *tags = message.decode().split()
        for tag in (keys.player_tag(_EVERY_PLAYER), *tags):
            for inbox in self._open[app].get(tag, ()):
                if HAS_RESULT in tags:
                    inbox.on_result(shard)
                else:
                    inbox.on_turn(game_id)
