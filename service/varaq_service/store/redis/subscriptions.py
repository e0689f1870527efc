"""Pub/sub. A message can be lost, so the log is the truth."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from redis.exceptions import RedisError

from varaq_service.store import keys
from varaq_service.store.redis.link import Link
from varaq_service.store.redis.pipe import Pipe, Pipes
from varaq_service.store.redis.url import Address

_CHECK_SECONDS = 0.25


@dataclass
class _Shard:
    number: int
    wanted: set[str] = field(default_factory=set)
    subscribed: set[str] = field(default_factory=set)
    pipe: Pipe | None = None
    needs_care: asyncio.Event = field(default_factory=asyncio.Event)


class Subscriptions:
    """Passes on each message on a channel, and None whenever the channel is newly subscribed to.

    The second is how a reader catches up on what it missed while a connection was down.
    """

    def __init__(self, link: Link, wake: Callable[[str, bytes | None], None]) -> None:
        self._link = link
        self._topology = link.topology
        self._command_pipes: dict[Address, Pipe] = {}
        self._wake = wake
        self._pipes = Pipes(link.url.connection, self._on_message)
        self._shards = [_Shard(number) for number in range(keys.SHARDS)]

    def follow(self, channel: str) -> None:
        shard = self._shards[keys.shard_of_key(channel)]
        shard.wanted.add(channel)
        shard.subscribed.discard(channel)  # subscribe anew in any case, for the wake-up
        shard.needs_care.set()

    def unfollow(self, channel: str) -> None:
        shard = self._shards[keys.shard_of_key(channel)]
        shard.wanted.discard(channel)
        shard.needs_care.set()

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                for shard in self._shards:
                    group.create_task(self._tend(shard))
                while True:
                    await asyncio.sleep(_CHECK_SECONDS)
                    await self._follow_the_commands()
                    for shard in self._shards:
                        if shard.wanted and not self._is_in_place(shard):
                            shard.needs_care.set()
        finally:
            await self._pipes.close()

    async def _follow_the_commands(self) -> None:
        """When they reconnect, an address may lead to a new primary, and the old one stay up."""
        for home in set(self._topology.homes().values()):
            pipe = self._link.connection_to(home)
            if pipe and self._command_pipes.setdefault(home, pipe) is not pipe:
                self._command_pipes[home] = pipe
                if subscriber := self._pipes.current(home):
                    await subscriber.close()

    def _is_in_place(self, shard: _Shard) -> bool:
        if shard.pipe is None or len(shard.subscribed) != len(shard.wanted):
            return False
        return shard.pipe is self._pipes.current(self._topology.home(shard.number))

    async def _tend(self, shard: _Shard) -> None:
        while await shard.needs_care.wait():
            shard.needs_care.clear()
            try:
                await self._subscribe_as_wanted(shard)
            except RedisError:
                self._topology.doubt()

    async def _subscribe_as_wanted(self, shard: _Shard) -> None:
        pipe = await self._pipes.to(self._topology.home(shard.number))
        if pipe is not shard.pipe:
            old_pipe, left_behind = shard.pipe, shard.subscribed
            shard.pipe, shard.subscribed = pipe, set()
            if old_pipe:
                with suppress(RedisError):
                    _send(old_pipe, "SUNSUBSCRIBE", left_behind)
        new, unwanted = shard.wanted - shard.subscribed, shard.subscribed - shard.wanted
        shard.subscribed = set(shard.wanted)
        _send(pipe, "SSUBSCRIBE", new)
        _send(pipe, "SUNSUBSCRIBE", unwanted)

    def _on_message(self, message: list[Any]) -> None:
        kind, channel, content = message[0], message[1].decode(), message[2]
        if kind != b"sunsubscribe":
            self._wake(channel, content if kind == b"smessage" else None)
        elif channel in (subscribed := self._shards[keys.shard_of_key(channel)].subscribed):
            # Redis ended the subscription itself, as it does when a slot moves.
            subscribed.remove(channel)
            self._topology.doubt()


def _send(pipe: Pipe, command: str, channels: set[str]) -> None:
    if channels:
        pipe.send((command, *channels))
