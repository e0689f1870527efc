"""Replies made of serialised pieces, which viewers and versions can share.

Protobuf reads messages that are joined end to end as one, with their lists joined too.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from google.protobuf.descriptor import Descriptor
from msgspec import Struct

# Each kind of piece is remembered this many times, which is enough for about 1,000 busy tables.
REMEMBERED = 8192

_LENGTH_DELIMITED = 2


class Pieced(Struct, gc=False):
    """A reply that has a `state` field."""

    kind: Descriptor
    pieces: Sequence[bytes] = ()
    """Each is a message of that kind."""
    state: Sequence[bytes] = ()
    """Each is a `State`. With none, the reply has no state."""

    def SerializeToString(self) -> bytes:
        if not self.state:
            return b"".join(self.pieces)
        state = b"".join(self.state)
        header = header_of(_state_field(self.kind), len(state))
        return b"".join((*self.pieces, header, state))


@cache
def _state_field(kind: Descriptor) -> int:
    return kind.fields_by_name["state"].number


@lru_cache(maxsize=REMEMBERED)
def header_of(field: int, size: int) -> bytes:
    """What makes a serialised message of this size into a field of another."""
    return _varint(field << 3 | _LENGTH_DELIMITED) + _varint(size)


def _varint(number: int) -> bytes:
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
