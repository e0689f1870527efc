"""A reader's position in each shard's results, as text that a client can keep."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from itertools import accumulate, pairwise

import msgspec

from varaq_service.cards.refusals import InvalidRequest
from varaq_service.store import keys

_FORM = re.compile(r"[A-Za-z0-9_-]{12,1024}")
_CHECK_SIZE = 6
_Steps = list[int | None]


def write(app: str, player_id: str, positions: Sequence[int]) -> str:
    """Positions are times, so the steps between them are short. An empty shard has none."""
    steps = (later - earlier for earlier, later in pairwise([0, *filter(None, positions)]))
    body = msgspec.msgpack.encode([next(steps) if position else None for position in positions])
    return urlsafe_b64encode(_check(app, player_id, body) + body).decode().rstrip("=")


def read(app: str, player_id: str, text: str) -> list[int]:
    """One player's cursor has passed over others' results, so it is good for that player alone."""
    try:
        data = urlsafe_b64decode(text + "==") if _FORM.fullmatch(text) else b""
        check, body = data[:_CHECK_SIZE], data[_CHECK_SIZE:]
        steps = msgspec.msgpack.decode(body, type=_Steps)
    except (ValueError, msgspec.MsgspecError):
        raise _not_ours() from None
    sums = list(accumulate(step or 0 for step in steps))
    is_whole = len(sums) == keys.SHARDS and all(0 <= each < 1 << 52 for each in sums)
    if not is_whole or check not in (_check(app, "", body), _check(app, player_id, body)):
        raise _not_ours()
    return [0 if step is None else position for step, position in zip(steps, sums, strict=True)]


def _check(app: str, player_id: str, body: bytes) -> bytes:
    return keys.digest(app, player_id, body.hex())[:_CHECK_SIZE]


def _not_ours() -> InvalidRequest:
    return InvalidRequest("after", "is not a cursor that this service gave out for this request")
