"""The shipped policies, on the deals that they learned from."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from scripts import fit_policy
from scripts.learning import practice
from scripts.learning.self_play import Beginner
from scripts.learning.trick_counts import case_of
from varaq_service.games.bridge.bot import trick_count
from varaq_service.games.learned.policy import STEPS, Policy, learned

every_game = pytest.mark.parametrize("game", practice.COURSES)


@pytest.fixture(autouse=True)
def few_openings(monkeypatch):
    monkeypatch.setattr(practice, "OPENINGS", 60)


def layers_in(folder, name):
    return list(np.load(folder / f"{name}.npz").values())


class Rivals:
    """One chooser for the first side, and another for the rest."""

    def __init__(self, first, rest, sides):
        self.first, self.rest, self.sides = first, rest, sides

    def choose(self, menu):
        is_first = menu.deals.turn % self.sides == 0
        return np.where(is_first, self.first.choose(menu), self.rest.choose(menu))


def lead_over_blind_play(game, policies):
    """In spreads of a deal."""
    course = practice.COURSES[game]
    blind = Beginner(course.secrets, np.random.default_rng(0))
    sides = {"hearts": 4, "hokm-3": 3}.get(game, 2)
    scores = course.play([Rivals(each, blind, sides) for each in policies], 200, Random(1))
    return (scores[0] - scores[1:].mean(0)).mean() / course.spread


@every_game
def test_each_plays_far_better_than_blind_play(game):
    assert lead_over_blind_play(game, map(learned, practice.COURSES[game].policies)) > 0.4


@every_game
def test_no_sum_can_be_rounded_in_whatever_order_it_is_added(game):
    course = practice.COURSES[game]
    beginners = [Beginner(course.secrets, np.random.default_rng(0)) for _ in course.policies]
    for seed in range(4):
        course.play(beginners, 20, Random(seed))
    for name, beginner in zip(course.policies, beginners, strict=True):
        assert beginner.menus
        for menu in beginner.menus:
            check_exact(name, menu)


@pytest.mark.parametrize("has_trumps", trick_count.NETWORKS)
def test_nor_can_a_sum_in_bridges_count_of_tricks(has_trumps):
    cases = [case_of(number, number > 100) for number in range(not has_trumps, 200, 2)]
    check_exact(trick_count.NETWORKS[has_trumps], trick_count.menu_of(cases))


def check_exact(name, menu):
    first, second, last = (each.astype(int) for each in layers_in(fit_policy.WEIGHTS, name))
    inputs = np.vstack([menu.situations[:, menu.owner], menu.options]).T
    assert (inputs == inputs.round()).all()
    hidden = np.maximum(inputs.astype(float) @ first[:-1] + first[-1], 0)
    bias = second[-1] * STEPS[0]
    most = max((hidden @ part.clip(0)).max() for part in (second[:-1], -second[:-1]))
    assert most + abs(bias).max() < 2**24
    exact = np.maximum(hidden @ second[:-1] + bias, 0) @ last[:-1, 0]
    assert (learned(name).merits(menu) * np.prod(STEPS) == exact).all()


def test_the_script_learns_from_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(fit_policy, "DEALS_A_ROUND", 100)
    fit_policy.main("hokm-2", rounds=40, folder=tmp_path)
    assert lead_over_blind_play("hokm-2", [Policy(layers_in(tmp_path, "hokm-2"))]) > 0.3
    assert capsys.readouterr().out.splitlines()[-1].startswith("100%")


def test_a_process_that_only_serves_does_not_load_numpy():
    program = (
        "import sys, varaq_service.cli.main, varaq_service.games.registry; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "varaq_service.games.hearts.ruleset" in loaded
    assert "numpy" not in loaded
