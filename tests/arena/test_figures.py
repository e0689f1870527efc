import math
from collections import Counter

import pytest

from varaq import v1 as pb
from varaq_service.arena import estimates
from varaq_service.arena.contest import Contest
from varaq_service.arena.entrants import read_entrants
from varaq_service.arena.outcomes import Result, Timing, Trial
from varaq_service.arena.ratings import ratings
from varaq_service.arena.report import report


def contest(game, bots, players=0):
    return Contest(pb.Rules(**{game: {}}), read_entrants(["easy"] * bots), "test", players)


def span(estimate):
    return estimate.value, estimate.low, estimate.high


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)]
)
def test_students_t_matches_the_tables(freedom, t):
    assert estimates.student_t(freedom) == pytest.approx(t, abs=0.001)


def test_a_mean_has_an_interval_from_two_samples_on():
    assert span(estimates.mean([1, 2, 3])) == pytest.approx((2, -0.484, 4.484), abs=0.001)
    assert span(estimates.mean([5])) == (5, None, None)


@pytest.mark.parametrize(
    ("won", "lost", "low", "high"), [(81, 182, 0.2553, 0.3662), (0, 20, 0, 0.1611)]
)
def test_a_share_has_wilsons_interval(won, lost, low, high):
    share = estimates.share([1] * won + [0] * lost)
    assert span(share) == pytest.approx((won / (won + lost), low, high), abs=0.0001)


def test_the_ratings_of_two_follow_their_odds():
    better, worse = ratings([(1, 0)] * 70 + [(0, 1)] * 20 + [(0, 0)] * 10)
    assert better.value - worse.value == pytest.approx(400 * math.log10(75.5 / 25.5))
    assert better.value + worse.value == pytest.approx(3000)
    assert 1500 < better.low < better.value < better.high < 1700


def test_one_that_never_loses_has_a_rating_that_grows_with_the_evidence():
    few, many = (ratings([(2, 1, 0)] * deals) for deals in (5, 100))
    assert 1500 < few[0].low < few[0].value < many[0].value < many[0].high < 5000
    assert many[1].value == pytest.approx(1500, abs=0.5)


@pytest.mark.parametrize("bots", [2, 3, 4, 5])
@pytest.mark.parametrize(("game", "players"), [("pasur", 3), ("hearts", 4), ("bridge", 4)])
def test_every_bot_has_every_seat_once_and_partners_are_one_bot(game, players, bots):
    arena_games = contest(game, bots, players).arena_games(1)
    seatings = Counter(seating for each in arena_games for seating in enumerate(each.seated))
    assert (len(arena_games), len(seatings), set(seatings.values())) == (bots, bots * players, {1})
    assert game != "bridge" or all(each.seated[:2] == each.seated[2:] for each in arena_games)


def test_every_bot_comes_to_sit_after_every_other():
    seatings = [contest("hearts", 4).arena_games(trial)[0].seated for trial in range(1, 13)]
    assert len({(seated[n - 1], seated[n]) for seated in seatings for n in range(4)}) == 12


def standings(game, *rows):
    """Each row has a (score, won) for each bot."""
    played = contest(game, len(rows[0]))
    trials = [
        Trial(
            {
                entrant.name: Result(*result, Timing(2, 0.006, number / 1000))
                for entrant, result in zip(played.entrants, row, strict=True)
            },
            {},
        )
        for number, row in enumerate(rows, start=4)
    ]
    return report(played, trials, len(trials), in_service=False).bots


@pytest.mark.parametrize(("game", "sign"), [("pasur", 1), ("hearts", -1), ("joker_rummy", -1)])
def test_more_margin_and_rating_are_better_whichever_way_the_game_scores(game, sign):
    high, middle, low = standings(game, [(9, 0), (5, 0), (1, 0)], [(19, 0), (15, 0), (11, 0)])
    assert span(high.margin) == (6 * sign,) * 3
    assert (middle.margin.value, low.margin.value) == (0, -6 * sign)
    assert sign * (high.rating.value - low.rating.value) > 0
    pace = high.move_time
    assert (pace.moves, pace.mean_ms, pace.worst_ms) == pytest.approx((4, 3, 5))


def test_a_solitaire_that_is_won_beats_a_higher_score():
    winner, scorer = standings("spider", [(100, 1), (400, 0)])
    assert (winner.margin.value, winner.won_margin.value) == (-300, 1)
    assert winner.rating.value > scorer.rating.value
