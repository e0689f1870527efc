"""A finished game's log and receipts, packed as blocks in its own hash. See `lua/packs.lua`.

Events are in order, `block_size` to a block. Receipts are shared among `receipt_blocks` by their
request ids. No process keeps what it unpacks, so a commit that writes a pack anew replaces it for
every reader.
"""

import asyncio
from collections.abc import Callable, Iterable

from varaq_service.store import blocks, keys, scripts
from varaq_service.store.change import Pack
from varaq_service.store.redis.link import Link
from varaq_service.table import codec
from varaq_service.table.events import AnyEvent
from varaq_service.table.table import Table

# Redis and the event loop work on one block at a time, however long the game.
BLOCK_SIZE = 1000

Rewrite = Callable[[AnyEvent], AnyEvent]


def log_entries(found: list[bytes], skip: int | None, most: int) -> list[bytes]:
    """The encoded events in an answer of `read_log`."""
    if skip is None:
        return found
    return [event for block in found for event in blocks.events_in(block)][skip : skip + most]


async def read_log(link: Link, game_id: str, after: int, upto: int) -> list[bytes]:
    own = keys.game_keys(game_id)
    found, skip = await link.run(
        keys.shard_of(game_id), scripts.EVENTS, (own.game, own.log), (after, upto - 1)
    )
    return log_entries(found, skip, upto - after)


class Packer:
    """Reads a game in many steps, so its pack is only good for a commit on the `table` given."""

    def __init__(self, link: Link, table: Table) -> None:
        self._link, self._table = link, table
        self._shard = keys.shard_of(table.setup.game_id)
        self._keys = keys.game_keys(table.setup.game_id)

    async def pack(self, rewrite: Rewrite | None) -> Pack:
        """All of the game's events and receipts, whether or not they have been packed before."""
        return await self._events(rewrite) | await self._receipts()

    async def _events(self, rewrite: Rewrite | None) -> Pack:
        setup = self._table.setup
        pack: Pack = {"block_size": BLOCK_SIZE}
        for number, after in enumerate(range(0, self._table.version, BLOCK_SIZE)):
            events = await read_log(self._link, setup.game_id, after, after + BLOCK_SIZE)
            if rewrite:
                events = [codec.encode(rewrite(codec.decode_event(setup, e))) for e in events]
            pack[f"events:{number}"] = blocks.of_events(events)
        return pack

    async def _receipts(self) -> Pack:
        groups = await self._grouped_receipts()
        pack: Pack = {"receipt_blocks": len(groups)}
        for number, group in enumerate(groups):
            pack[f"receipts:{number}"] = blocks.of_receipts(group)
            group.clear()
            await asyncio.sleep(0)
        return pack

    async def _grouped_receipts(self) -> list[dict[bytes, bytes]]:
        cursor, page, loose, old_blocks = await self._loose_receipts(b"0")
        # Never fewer than before, so that every old block is overwritten.
        count = max(1, old_blocks + loose // BLOCK_SIZE)
        groups: list[dict[bytes, bytes]] = [{} for _ in range(count)]

        def add(receipts: Iterable[tuple[bytes, bytes]]) -> None:
            for request, receipt in receipts:
                groups[int.from_bytes(request[:3]) % count][request] = receipt

        add(page)
        while cursor != b"0":
            cursor, page, *_ = await self._loose_receipts(cursor)
            add(page)
        for number in range(old_blocks):
            (block,) = await self._link.run(
                self._shard, scripts.FIELD, [self._keys.game], [f"receipts:{number}"]
            )
            add(blocks.receipts_in(block).items() if block else ())
        return groups

    async def _loose_receipts(
        self, cursor: bytes
    ) -> tuple[bytes, Iterable[tuple[bytes, bytes]], int, int]:
        own = self._keys
        cursor, page, loose, old_blocks = await self._link.run(
            self._shard, scripts.LOOSE_RECEIPTS, (own.game, own.receipts), (cursor, BLOCK_SIZE)
        )
        return cursor, zip(page[::2], page[1::2], strict=True), loose, old_blocks
