"""A small network that rates a seat's options from what the seat can see.

`scripts/fit_policy.py` learns the weights. They are multiples of a power of two and the inputs are
small whole numbers, so no sum is ever rounded, and every processor gets the same result.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Protocol

import numpy as np

from varaq_service.games.learned.batch import Array, Batch

STEPS = (512, 128, 128)
"""Each layer's weights are stored as whole numbers, this many to 1."""

_AT_ONCE = 512
"""So many options fit in the processor's cache."""


class Menu(NamedTuple):
    """The options of the seat to play, in each of some deals. Each row is one feature."""

    deals: Batch
    situations: Array
    """A column for each deal."""
    options: Array
    """A column for each option, deal by deal."""
    owner: Array
    """The deal of each option."""

    @property
    def starts(self) -> Array:
        """The first option of each deal."""
        return np.flatnonzero(np.diff(self.owner, prepend=-1))

    def shortfalls(self, merits: Array) -> Array:
        """How much less merit each option has than the best of its deal."""
        shortfalls: Array = np.maximum.reduceat(merits, self.starts)[self.owner] - merits
        return shortfalls

    def best(self, merits: Array) -> Array:
        """The option of most merit in each deal."""
        is_best = self.shortfalls(merits) == 0
        return np.maximum.reduceat(is_best * np.arange(len(merits)), self.starts)


def features(rows: Sequence[Array]) -> Array:
    return np.vstack(rows, dtype=np.float32, casting="unsafe")


class Chooser(Protocol):
    def choose(self, menu: Menu) -> Array:
        """An option for each deal."""


class Policy:
    def __init__(self, layers: Sequence[Array]) -> None:
        """The last row of a layer is its bias."""
        first, second, last = (layer / steps for layer, steps in zip(layers, STEPS, strict=True))
        self._first, self._second = first.astype(np.float32), second.astype(np.float32)
        self._last = last[:-1, 0]

    def merits(self, menu: Menu) -> Array:
        """While it learned, it chose an option with 1 more e times as often."""
        first, second, split = self._first, self._second, len(menu.situations)
        situations = menu.situations.T @ first[:split]
        situations += first[-1]
        merits = np.empty(len(menu.owner))
        for start in range(0, len(merits), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            hidden = menu.options[:, some].T @ first[split:-1]
            hidden += situations.take(menu.owner[some], 0)
            hidden = hidden.clip(0, np.inf, out=hidden) @ second[:-1] + second[-1]
            merits[some] = hidden.clip(0, np.inf, out=hidden) @ self._last
        return merits

    def choose(self, menu: Menu) -> Array:
        return menu.best(self.merits(menu))

    def doubts(self, menu: Menu) -> Array:
        """How much it prefers its own choice to each option."""
        return menu.shortfalls(self.merits(menu))


@cache
def learned(name: str) -> Policy:
    with (files(__package__) / "weights" / f"{name}.npz").open("rb") as file:
        return Policy(list(np.load(file).values()))
