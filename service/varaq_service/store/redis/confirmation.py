"""Asks whether a primary is still the primary, and is in no danger of being replaced.

That it has not been replaced yet is not enough. If it is cut off from those who elect primaries,
it will be, and whatever it has acknowledged alone by then is lost.
"""

import asyncio
from collections.abc import Sequence

from redis.exceptions import RedisError

from varaq_service.store.redis.pipe import Pipe, Pipes, fields_of
from varaq_service.store.redis.url import Address

# A Sentinel pings every server at least once a second.
_RECENTLY_MS = 2000
_ASKING_SECONDS = 0.5


async def by_sentinels(
    pipes: Pipes, sentinels: Sequence[Address], name: str, primary: Address
) -> bool:
    """One Sentinel's word is enough, if none of the others that answer says otherwise."""
    opinions = await asyncio.gather(*(_opinion(pipes, each, name, primary) for each in sentinels))
    return True in opinions and False not in opinions


async def _opinion(pipes: Pipes, sentinel: Address, name: str, primary: Address) -> bool | None:
    """None from one that does not answer, or that has lost touch with the others."""
    try:
        async with asyncio.timeout(_ASKING_SECONDS):
            pipe = await pipes.to(sentinel)
            told, others = await pipe.call_all(
                ("SENTINEL", "MASTER", name), ("SENTINEL", "SENTINELS", name)
            )
    except (RedisError, TimeoutError):
        return None
    view = fields_of(told)
    if (view["ip"], int(view["port"])) != primary or "failover_in_progress" in view["flags"]:
        return False
    in_touch = 1 + sum(_answers_pings(fields_of(other)) for other in others)
    if not _can_block_an_election(in_touch, 1 + len(others)):
        return None
    return view["flags"] == "master" and _answers_pings(view)


def _answers_pings(server: dict[str, str]) -> bool:
    return int(server["last-ok-ping-reply"]) < _RECENTLY_MS


async def by_cluster(pipe: Pipe, seconds: float) -> bool:
    """Whether the node has heard from enough primaries lately. They would have deposed it."""
    (now, micros), report = await pipe.call_all(("TIME",), ("CLUSTER", "NODES"))
    since = (int(now) - seconds) * 1000 + int(micros) / 1000
    nodes = (line.split() for line in report.decode().splitlines())
    voters = [
        (flags.split(","), int(heard))
        for _, _, flags, _, _, heard, _, _, *slots in nodes
        if "master" in flags.split(",") and slots
    ]
    in_touch = sum("myself" in flags or heard >= since for flags, heard in voters)
    is_a_voter = any("myself" in flags for flags, _ in voters)
    return is_a_voter and _can_block_an_election(in_touch, len(voters))


def _can_block_an_election(some: int, of_all: int) -> bool:
    return 2 * some >= of_all
