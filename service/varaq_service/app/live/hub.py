"""The one route by which this process hears of what happens on any replica."""

from typing import Protocol

from varaq_service.store.redis.link import Link
from varaq_service.store.redis.subscriptions import Subscriptions


class Listener(Protocol):
    def on_message(self, channel: str, message: bytes | None) -> None:
        """None means that messages may have been missed. It comes first, and after any break."""

    def on_closing(self) -> None:
        """Wake every waiting call, so that it sees `Hub.closing` and ends."""


class Hub:
    def __init__(self, link: Link) -> None:
        self.closing = False
        self._subscriptions = Subscriptions(link, self._on_message)
        self._listeners: dict[str, set[Listener]] = {}

    async def run(self) -> None:
        await self._subscriptions.run()

    def follow(self, channel: str, listener: Listener) -> None:
        self._listeners.setdefault(channel, set()).add(listener)
        self._subscriptions.follow(channel)

    def unfollow(self, channel: str, listener: Listener) -> None:
        self._listeners[channel].remove(listener)
        if not self._listeners[channel]:
            del self._listeners[channel]
            self._subscriptions.unfollow(channel)

    def close(self) -> None:
        self.closing = True
        for listener in set[Listener]().union(*self._listeners.values()):
            listener.on_closing()

    def _on_message(self, channel: str, message: bytes | None) -> None:
        for listener in tuple(self._listeners.get(channel, ())):
            listener.on_message(channel, message)
