"""A commit as `commit.lua` publishes it, which saves the replicas that follow its game a read."""

import struct
from typing import NamedTuple, Self

# Origin, layout, previous commit, commit, the Redis server's run id, and the snapshot's size.
_HEAD = struct.Struct(">8sB8s8s40sI")
_LAYOUT = 1


class Broadcast(NamedTuple):
    """It is published before Redis's replicas have the commit, so it is not yet fit to show."""

    previous: bytes
    commit: bytes
    server: str
    snapshot: bytes
    event: bytes

    @classmethod
    def read(cls, message: bytes) -> Self | None:
        """None for a message that only says that the game has changed."""
        if len(message) < _HEAD.size:
            return None
        _, layout, previous, commit, server, size = _HEAD.unpack_from(message)
        if layout != _LAYOUT:
            return None
        body = message[_HEAD.size :]
        return cls(previous, commit, server.decode(), body[:size], body[size:])
