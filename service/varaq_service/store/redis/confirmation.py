"""Asks whether a primary is still the primary, and is in no danger of being replaced.

That it has not been replaced yet is not enough. If it is cut off from those who elect primaries,
it will be, and whatever it has acknowledged alone by then is lost.
"""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from redis.exceptions import RedisError

from varaq_service.store.redis.pipe import Pipe, Pipes, fields_of
from varaq_service.store.redis.url import Address

# A Sentinel pings every server at least once a second.
_RECENTLY_MS = 2000
_ASKING_SECONDS = 0.5


class _Opinion(NamedTuple):
    is_replacing_it: bool
    hears_it: bool
    sentinels: int
    quorum: int
    """How many must miss the primary before it is replaced."""


async def by_sentinels(
    pipes: Pipes, sentinels: Sequence[Address], name: str, primary: Address
) -> bool:
    """One Sentinel's word is enough, unless another that answers has doubts."""
    asked = await asyncio.gather(*(_opinion(pipes, each, name, primary) for each in sentinels))
    opinions = [each for each in asked if each]
    if not opinions or any(each.is_replacing_it for each in opinions):
        return False
    hearing = sum(each.hears_it for each in opinions)
    too_few_could_agree = all(each.sentinels - hearing < each.quorum for each in opinions)
    return hearing == len(opinions) or too_few_could_agree


async def _opinion(pipes: Pipes, sentinel: Address, name: str, primary: Address) -> _Opinion | None:
    """None from one that does not answer, or that has lost touch with the others."""
    try:
        async with asyncio.timeout(_ASKING_SECONDS):
            pipe = await pipes.to(sentinel)
            told, others = await pipe.call_all(
                ("SENTINEL", "MASTER", name), ("SENTINEL", "SENTINELS", name)
            )
    except (RedisError, TimeoutError):
        return None
    view, sentinels = fields_of(told), 1 + len(others)
    flags = set(view["flags"].split(","))
    names_another = (view["ip"], int(view["port"])) != primary
    is_replacing_it = names_another or not flags.isdisjoint({"o_down", "failover_in_progress"})
    in_touch = 1 + sum(_answers_pings(fields_of(other)) for other in others)
    if not (is_replacing_it or _can_block_an_election(in_touch, sentinels)):
        return None
    hears_it = flags == {"master"} and _answers_pings(view)
    return _Opinion(is_replacing_it, hears_it, sentinels, int(view["quorum"]))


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
