"""Chooses among a policy's likeliest options, by playing each out in the same worlds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import exp, fsum
from random import Random
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from varaq_service.games.learned.batch import Array, Batch, rolls

BatchT = TypeVar("BatchT", bound=Batch)
WorldT = TypeVar("WorldT")
PlanT = TypeVar("PlanT")

MOST_DOUBT = 18
"""An option that the policy doubts more than this is not tried."""
MOST_CHOICES = 6
FINALISTS = 2

_PLAUSIBILITY = np.array([exp(-step / 8) for step in range(32)])


class Worlds(NamedTuple, Generic[BatchT]):
    """Ways in which the hidden cards may lie, and how much each counts."""

    deals: BatchT
    weights: Array

    def thinned(self, size: int, chance: Random) -> "Worlds[BatchT]":
        """At most so many, with the same averages. This is priority sampling."""
        priorities = self.weights / (rolls(chance, len(self.weights)) + 1) * 2**32
        cut = np.sort(priorities)[-size - 1] if size < len(priorities) else 0
        kept = np.flatnonzero(priorities > cut)
        return Worlds(self.deals.take(kept), np.maximum(self.weights[kept], cut))


def plausibility(doubts: Array, looseness: float) -> Array:
    """Of moves that were seen, if one that is doubted by `looseness` more is e times rarer."""
    # It is looked up, since NumPy's `exp` differs from one processor to another.
    steps: Array = (doubts * 8 / looseness).round().astype(int)
    return _PLAUSIBILITY.take(steps, mode="clip")


def shortlist(doubts: Array, most_doubt: float = MOST_DOUBT) -> Array:
    """The options worth trying, the least doubted first."""
    likeliest = np.argsort(doubts, kind="stable")[:MOST_CHOICES]
    return likeliest[doubts[likeliest] <= most_doubt]


def best(
    handicaps: Array, worlds: Worlds[BatchT], outcomes: Callable[[BatchT, Array], Array]
) -> int:
    """The choice whose mean outcome is highest, after its handicap is taken off.

    `outcomes` plays out deals, each after the choice given for it. All of the choices are tried in
    a third of the worlds, and the leaders in the rest.
    """
    running, size = list(range(len(handicaps))), len(worlds.deals)
    ends = [size // 3, size] if len(running) > FINALISTS and size >= 3 else [size]
    totals = [0.0] * len(running)
    for start, end in zip([0, *ends], ends, strict=False):
        running, deals = running[: FINALISTS if start else None], np.arange(start, end)
        copies = worlds.deals.take(np.tile(deals, len(running)))
        results = outcomes(copies, np.repeat(running, len(deals))).reshape(len(running), -1)
        for choice, weighted in zip(running, results * worlds.weights[deals], strict=True):
            totals[choice] += fsum(weighted.tolist())
        weight = fsum(worlds.weights[:end].tolist())
        running.sort(key=lambda choice: handicaps[choice] - totals[choice] / weight)
    return running[0]


def best_plan(
    plans: Sequence[PlanT],
    worlds: Sequence[WorldT],
    outcomes: Callable[[list[tuple[WorldT, PlanT]]], Array],
    head_start: float,
) -> PlanT:
    """For a choice that no policy rates, such as a bid. The first is the one by rule of thumb."""

    def by_number(numbered: Batch, choices: Array) -> Array:
        pairs = zip(numbered.number.tolist(), choices.tolist(), strict=True)
        return outcomes([(worlds[world], plans[plan]) for world, plan in pairs])

    numbers = np.arange(len(worlds))
    alike = Worlds(Batch(turn=numbers, number=numbers), np.ones(len(worlds)))
    return plans[best(np.arange(len(plans)).clip(0, 1) * head_start, alike, by_number)]


def playouts_a_world(choices: int) -> float:
    return (choices + 2 * min(choices, FINALISTS)) / 3


@contextmanager
def one_thread() -> Iterator[None]:
    """NumPy would spread each product over every core, and spend more in waiting than in work."""
    with _thread_pools().limit(limits=1):
        yield


_thread_pools = cache(ThreadpoolController)
