"""What a deal's scores are worth to a side that wants to win the match."""

from typing import NamedTuple

import numpy as np

from varaq_service.games.learned.batch import Array, lead_of

FOR_POINTS = 0.25
"""The weight of the points themselves, so that a side plays on when the match looks settled."""
NO_DOUBT = 0.01


class Race(NamedTuple):
    """Roughly how a game's totals move in a deal, as reported by `scripts/fit_policy.py`."""

    pace: float
    """What a side scores."""
    spread: float
    """How far the gap between two sides strays."""
    lowest_wins: bool = False

    def worth(
        self, side: int, totals: tuple[int, ...], target: int, scores: Array, owed: Array | int = 0
    ) -> Array:
        """In points, as they count in a level match. `scores` has a row for each side.

        `owed` is what later deals will take from each side, if there are any.
        """
        sides, sign = len(scores), -1 if self.lowest_wins else 1
        before = np.array(totals[:sides])[:, None]
        doubt = self._doubt(before + scores, target)
        scores = scores - owed * (doubt > NO_DOUBT)
        after = sign * (before + scores)
        chance = 1 / (1 + sum(map(_odds, (np.delete(after, side, 0) - after[side]) / doubt)))
        a_point = 2 * (sides - 1) / sides**2 / max(self._doubt(before, target)[0], self.spread)
        points: Array = sign * lead_of(side, scores)
        return FOR_POINTS * points + (1 - FOR_POINTS) * chance / a_point

    def _doubt(self, totals: Array, target: int) -> Array:
        """How far a gap may yet stray: next to nothing, once the match is over."""
        # Where the highest wins, sinking as far as minus the target ends the match too.
        to_go = target - (totals if self.lowest_wins else abs(totals)).max(0)
        leading = totals.min(0) if self.lowest_wins else totals.max(0)
        goes_on = (to_go > 0) | ((totals == leading).sum(0) > 1)
        deals = np.maximum(to_go, 0) / self.pace + 0.5
        return np.where(goes_on, self.spread * np.sqrt(deals), NO_DOUBT)


def _odds(gap: Array) -> Array:
    """That a side so far ahead stays ahead: near e**(2 * gap), but the same on any machine."""
    root = np.sqrt(1 + gap * gap) + abs(gap)
    odds: Array = np.where(gap > 0, root * root, 1 / (root * root))
    return odds
