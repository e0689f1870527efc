"""Judges calls in the standard form: bid on in sampled deals, count the tricks, and score them."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from varaq_service.cards.move import Move
from varaq_service.cards.piles import hand_of
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot import trick_count
from varaq_service.games.bridge.bot.call_results import CallResults
from varaq_service.games.bridge.bot.masks import holdings_of, number_of
from varaq_service.games.bridge.bot.trick_count import CERTAIN, TRICKS, Case
from varaq_service.games.bridge.bot.worlds import World, Worlds
from varaq_service.games.bridge.contract import Contract, Strain
from varaq_service.games.bridge.details import Details
from varaq_service.games.bridge.options import Options
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.search import one_thread

LAP = 24
MOST_WORLDS = 8 * LAP
MOST_AUCTIONS = 700
"""No lap starts once the playouts have met so many different ones, since each is slow to read."""
CLEARLY = 2.2
"""In standard errors, which come out a little small because each world grows from the last."""


@one_thread()
def best(sight: Sight[Options, Details], handicaps: dict[Move, int], chance: Random) -> Move:
    """Drops a call once it is clearly behind, since most decisions are not close."""
    worlds, results = Worlds(sight), CallResults(sight.details)
    choices, scores = [*handicaps], np.empty((len(handicaps), 0), int)
    judge = _Judge(sight.details.compass, results)
    while len(choices) > 1 and scores.shape[1] < MOST_WORLDS and results.auctions < MOST_AUCTIONS:
        lap = judge.scores([worlds.sample(chance) for _ in range(LAP)], choices)
        scores = np.hstack([scores, lap - [[CERTAIN * handicaps[each]] for each in choices]])
        running = _in_the_running(scores)
        choices, scores = [choices[n] for n in running], scores[running]
    return choices[int(scores.sum(1).argmax())]


def _in_the_running(scores: Array) -> Array:
    gaps = scores[scores.sum(1).argmax()] - scores
    behind, worlds = gaps.sum(1).astype(float), scores.shape[1]
    variance = (gaps * gaps).sum(1) - behind * behind / worlds
    return np.flatnonzero(behind * behind <= CLEARLY * CLEARLY * variance)


class _Judge:
    def __init__(self, compass: Sequence[int], results: CallResults) -> None:
        self._compass, self._results = compass, results
        self._points = cache(self._points_by_tricks)

    def scores(self, worlds: Sequence[World], choices: Sequence[Move]) -> Array:
        """A row for each choice and a column for each world, in `CERTAIN`ths of a point."""
        played = [
            (row, column, final)
            for column, world in enumerate(worlds)
            for row, final in enumerate(self._results.contracts(world, choices))
            if final
        ]
        # The level and the doubling change the score, but not the tricks.
        plays = list(dict.fromkeys((n, final.strain, final.declarer) for _, n, final in played))
        cases = [self._case(worlds[n], strain, declarer) for n, strain, declarer in plays]
        chances = dict(zip(plays, trick_count.chances(cases), strict=True))
        scores = np.zeros((len(choices), len(worlds)), int)
        for row, n, final in played:
            scores[row, n] = chances[n, final.strain, final.declarer] @ self._points(final)
        return scores

    def _case(self, world: World, strain: Strain, declarer: int) -> Case:
        point = self._compass.index(declarer)
        seats = (*self._compass[point:], *self._compass[:point])
        hands = [holdings_of(world.hands[hand_of(seat)]) for seat in seats]
        return Case(hands, number_of(strain.trump))

    def _points_by_tricks(self, final: Contract) -> Array:
        return np.array([self._results.points(final, tricks) for tricks in range(TRICKS + 1)])
