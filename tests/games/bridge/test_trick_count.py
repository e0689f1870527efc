"""The estimate of a declarer's tricks, and the script that fits it."""

import numpy as np
import pytest

from scripts import fit_bridge
from scripts.learning import trick_counts
from tests.games.bridge.positions import A_SUIT_EACH, hand
from varaq_service.games.bridge.bot import dds
from varaq_service.games.bridge.bot.masks import NO_TRUMPS, holdings_of, mask_of
from varaq_service.games.bridge.bot.trick_count import CERTAIN, TRICKS, Case, chances

SPADES = 3
SOLID = "AKQJ2.AK2.A32.K2 543.JT98.QJ65.J4 T98.Q43.K87.AQ65 76.765.T94.T9873"


def case_of(hands, trump):
    return Case([holdings_of(mask_of(hand(each))) for each in hands.split()], trump)


def expected_tricks(cases):
    return chances(cases) @ np.arange(TRICKS + 1) / CERTAIN


def test_it_is_near_the_solver_on_deals_that_it_was_not_fitted_to():
    cases, solver = [trick_counts.case_of(-number) for number in range(1, 61)], dds.Solver()
    solved = [TRICKS - solver.most_tricks(*case, leader=1) for case in cases]
    errors = expected_tricks(cases) - solved
    assert abs(errors.mean()) < 0.25
    assert errors.std() < 0.9 < np.std(solved) / 2


def test_its_chances_add_up_and_do_not_depend_on_the_other_cases():
    cases = [trick_counts.case_of(number) for number in range(20)]
    together = chances(cases)
    assert (together >= 0).all()
    assert (together.sum(1) == CERTAIN).all()
    assert (together == [chances([case])[0] for case in cases]).all()


@pytest.mark.parametrize(
    ("hands", "trump", "tricks"),
    [
        (SOLID, SPADES, 13),
        (SOLID, NO_TRUMPS, 13),
        (A_SUIT_EACH, SPADES, 13),
        ("AKQJT98765.A.A.A 3.KQJT.KQJT.KQJT 2.5432.5432.5432 4.9876.9876.9876", SPADES, 13),
        (A_SUIT_EACH, NO_TRUMPS, 0),
    ],
)
def test_it_counts_plain_hands(hands, trump, tricks):
    assert expected_tricks([case_of(hands, trump)])[0] == pytest.approx(tricks, abs=0.5)


def test_the_script_fits_both_networks(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(trick_counts, "ROUNDS", 30)
    monkeypatch.setattr(trick_counts, "CASES_A_ROUND", 32)
    fit_bridge.tricks(cases=60, cache=tmp_path, folder=tmp_path)
    assert {file.stem for file in tmp_path.glob("*.npz")} == {"bridge-suits", "bridge-no-trumps"}
    assert capsys.readouterr().out.count("standard deviation") == 2
