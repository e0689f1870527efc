"""The derivation of every shuffle from one seed. It is documented, and must never change."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import TypeVar

T = TypeVar("T")

_WORDS = 1 << 32


def seed_from_text(text: str) -> bytes:
    return hashlib.sha256(b"varaq seed\0" + text.encode()).digest()


@lru_cache(maxsize=4096)  # it is in every state
def commitment(seed: bytes, salt: bytes) -> str:
    return hashlib.sha256(seed + salt).hexdigest()


def shuffle_key(seed: bytes, entropy: Sequence[str] = ()) -> bytes:
    """The key that all draws use: the seed, mixed with any texts that players add."""
    texts = (text.encode() for text in entropy)
    framed = b"".join(len(text).to_bytes(4) + text for text in texts)
    return hmac.digest(seed, b"varaq key\0" + framed, "sha256")


class Draw:
    """Random numbers for one purpose, such as "deal 3". They tell nothing of any other draw."""

    def __init__(self, key: bytes, purpose: str) -> None:
        self._words = _words(key, purpose)

    def below(self, bound: int) -> int:
        """One of 0 to `bound` - 1, each equally likely."""
        fair = _WORDS - _WORDS % bound
        return next(word for word in self._words if word < fair) % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


def _words(key: bytes, purpose: str) -> Iterator[int]:
    for number in count():
        block = hmac.digest(key, purpose.encode() + b"\0" + number.to_bytes(4), "sha256")
        for start in range(0, len(block), 4):
            yield int.from_bytes(block[start : start + 4])
