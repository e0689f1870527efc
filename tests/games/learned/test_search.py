from random import Random

import numpy as np
import pytest

from varaq_service.games.learned.batch import Batch, shuffled
from varaq_service.games.learned.match import FOR_POINTS, Race
from varaq_service.games.learned.search import Worlds, best

RACE = Race(pace=10, spread=12)


def numbered(weights):
    numbers = np.arange(len(weights))
    return Worlds(Batch(turn=numbers, number=numbers), np.array(weights, float))


def test_a_shuffle_keeps_each_item_among_its_group():
    rows = shuffled(np.arange(5), 200, Random(0), np.array([0, 0, 7, 7, 7]))
    assert (np.sort(rows[:, :2]) == [0, 1]).all()
    assert len(set(map(tuple, rows))) == 2 * 6


def test_thinning_keeps_each_worlds_weight_on_average():
    worlds, chance, sums = numbered([8, 4, 1, 1, 0.5, 0.5, 0.2, 0.2]), Random(0), np.zeros(8)
    for _ in range(3000):
        deals, weights = worlds.thinned(4, chance)
        assert len(deals) == 4
        sums[deals.number] += weights
    assert sums / 3000 == pytest.approx(worlds.weights, rel=0.2)


def test_a_likely_world_counts_for_more():
    def outcomes(deals, choices):
        return (deals.number == 0) == (choices == 1)

    assert best(np.zeros(2), numbered([1, 1, 1]), outcomes) == 0
    assert best(np.zeros(2), numbered([3, 1, 1]), outcomes) == 1


@pytest.mark.parametrize(("gain", "choice"), [(0.1, 0), (0.3, 3)])
def test_a_choice_must_gain_more_than_its_handicap(gain, choice):
    handicaps, worlds = np.array([0, 0.05, 0.1, 0.2]), numbered([1] * 9)
    assert best(handicaps, worlds, lambda _, choices: gain * (choices == 3)) == choice


def gain_from_a_gamble(totals):
    """Over a sure 5 points each, from 20 or nothing for the first side."""
    win, loss, sure = RACE.worth(0, totals, 100, np.array([[20, 0, 5], [0, 20, 5]]))
    return (win + loss) / 2 - sure


def test_a_side_gambles_when_behind_and_not_when_ahead():
    assert gain_from_a_gamble((0, 0)) == pytest.approx(0)
    assert gain_from_a_gamble((75, 90)) > 0 > gain_from_a_gamble((90, 75))


@pytest.mark.parametrize("sides", [2, 3, 4])
@pytest.mark.parametrize("target", [100, 2**31 - 1])
def test_a_point_is_worth_about_a_point_in_a_level_match(sides, target):
    more, level = RACE.worth(0, (0,) * sides, target, np.eye(sides, 2, dtype=int) * [1, 0])
    assert more - level == pytest.approx(1, abs=0.05)


def test_winning_the_match_by_a_point_beats_a_bigger_lead_that_leaves_it_open():
    ends_it, goes_on = RACE.worth(0, (90, 90), 100, np.array([[11, 9], [10, 4]]))
    assert ends_it > goes_on


def test_what_is_owed_to_later_deals_is_forgotten_if_there_are_none():
    def cost(totals):
        scores = np.array([[10], [0]])
        return RACE.worth(0, totals, 100, scores) - RACE.worth(0, totals, 100, scores, scores)

    assert cost((50, 50)) > 5
    assert cost((95, 50)) == 0


@pytest.mark.parametrize(
    ("totals", "is_over"), [((-52, 20, 10), False), ((5, 5, 60), False), ((5, 9, 60), True)]
)
def test_hearts_ends_only_at_the_target_and_with_a_sole_leader(totals, is_over):
    race = Race(pace=8, spread=13, lowest_wins=True)
    better, worse = race.worth(1, totals, 50, np.array([[0, 0], [0, 1], [0, 0]]))
    assert (better - worse == pytest.approx(FOR_POINTS, abs=0.001)) == is_over
