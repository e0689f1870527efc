"""Many deals held in arrays, so that one step of Python moves them all."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(kw_only=True)
class Batch:
    """The last axis of each array counts the deals. Any other field holds for them all."""

    turn: Array
    number: Array
    """Which deal each was at the start, for a learner that follows it."""

    def __len__(self) -> int:
        return len(self.turn)

    def take(self, deals: Array) -> Self:
        """A copy of those deals, which may repeat."""
        arrays: dict[str, Any] = {
            name: each.take(deals, -1)
            for name, each in vars(self).items()
            if isinstance(each, np.ndarray)
        }
        return replace(self, **arrays)

    def times(self, copies: int) -> Self:
        """All of the deals, and then all again."""
        return self.take(np.tile(np.arange(len(self)), copies))

    def copy(self) -> Self:
        return self.times(1)


def rolls(chance: Random, *shape: int) -> Array:
    """Whole numbers below 2**32. NumPy's own generators may change from version to version."""
    size = int(np.prod(shape))
    return np.frombuffer(chance.randbytes(4 * size), "<u4").astype(np.int64).reshape(shape)


def shuffled(items: Array, copies: int, chance: Random, groups: Array | int = 0) -> Array:
    """A row for each shuffle. Each item stays among its group, if `groups` rises along them."""
    keys = (groups << 32 | rolls(chance, copies, len(items))) << 8 | np.arange(len(items))
    return items.take(np.sort(keys) & 0xFF)


def lead_of(side: int, scores: Array) -> Array:
    """The side's score less the others' average. `scores` has a row for each side."""
    lead: Array = scores[side] - (scores.sum(0) - scores[side]) / (len(scores) - 1)
    return lead
