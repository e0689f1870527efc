"""The play of the standard form. North declares, East leads and South is dummy."""

import pytest

from tests.games.bridge.positions import FLAT, dealt, hand, make, visible
from tests.support.tables import effects_of, refusal_of, state_of
from varaq_service.app.views.events import event_message
from varaq_service.games.bridge.effects import ContractPlayed
from varaq_service.games.bridge.evaluation import evaluate

BID = "1S p p p"
ONE_TRICK = f"{BID} 2S 5S 7S AS"


def test_dummy_is_shown_after_the_lead_and_not_before():
    offline = dealt(FLAT, BID)
    assert [visible(offline, viewer, "hand", 2) for viewer in (None, 0, 1)] == [([], 13)] * 3
    (lead,) = make(offline, "2S")
    dummy = sorted(hand(FLAT.split()[2]))
    for viewer in (None, 0, 1, 3):
        assert sorted(visible(offline, viewer, "hand", 2)[0]) == dummy
    assert sorted(event_message(lead, None).effects[-1].cards_shown.cards) == dummy
    assert visible(offline, 2, "hand", 0) == ([], 13)


def test_the_declarer_plays_dummys_cards():
    offline = dealt(FLAT, f"{BID} 2S")
    state = state_of(offline.table, 0)
    assert state.legal_moves == ["play 5S", "play 6S", "play QS"]
    assert state.bridge.rotation[state.bridge.turn].seat == 2
    assert refusal_of(offline, 2, "5S").reason == "NOT_YOUR_TURN"
    make(offline, "QS 7S 9S")
    state = state_of(offline.table, 0)
    assert (state.bridge.tricks[0].winner, state.to_act) == (2, [0])
    assert (state.bridge.declarer_tricks, state.bridge.defender_tricks) == (1, 0)


@pytest.mark.parametrize(
    ("played", "card", "rule"),
    [
        ("2S", "AS", "play_from_dummy"),
        ("2S 5S 7S", "QS", "play_from_hand"),
        ("2S", "KS", "card_not_held"),
        ("2S", "AD", "follow_suit"),
        ("", "QS", "card_not_held"),
        ("2S 5S", "3S", "card_not_held"),
    ],
)
def test_refusals_name_the_rule(played, card, rule):
    offline = dealt(FLAT, f"{BID} {played}")
    assert refusal_of(offline, offline.table.to_act()[0], card).rule == rule


def test_a_claim_runs_from_the_tricks_won_to_those_plus_the_rest():
    offline = dealt(FLAT, f"{ONE_TRICK} 7H AH 2H 5H 3S")
    extra = state_of(offline.table, 0).extra_moves
    assert extra == [*(f"claim {tricks}" for tricks in range(1, 13)), "resign"]
    for tricks in (0, 13):
        refusal = refusal_of(offline, 0, f"claim {tricks}")
        assert (refusal.rule, refusal.facts) == ("claim_out_of_range", {"least": "1", "most": "12"})
    assert refusal_of(offline, 0, "9").reason == "UNREADABLE_MOVE"


def test_a_defender_cannot_claim():
    assert refusal_of(dealt(FLAT, BID), 1, "claim 3").rule == "only_declarer_claims"


@pytest.mark.parametrize("order", [(1, 3), (3, 1)])
def test_a_claim_shows_the_hand_and_ends_the_deal_once_both_accept(order):
    offline = dealt(FLAT, ONE_TRICK)
    assert visible(offline, 1, "hand", 0) == ([], 12)
    offline.move(0, "claim 8")
    assert [visible(offline, viewer, "hand", 0)[1] for viewer in (None, 1, 2, 3)] == [0] * 4
    assert visible(offline, 0, "hand", 1) == ([], 12)
    assert refusal_of(offline, 1, "3S").rule == "answer_expected"
    offline.move(order[0], "accept")
    assert state_of(offline.table).bridge.claim.waiting_for == [order[1]]
    (played,) = effects_of(offline.move(order[1], "accept"), ContractPlayed)
    assert (played.tricks, played.margin, offline.table.game.scores) == (8, 1, [60, 0, 60, 0])
    assert visible(offline, 1, "hand", 0) == ([], 13)


def test_after_a_rejection_a_card_comes_before_the_next_claim():
    offline = dealt(FLAT, f"{ONE_TRICK} claim_13 accept reject")
    assert state_of(offline.table, 0).extra_moves == ["resign"]
    assert refusal_of(offline, 0, "claim 7").rule == "play_before_claiming"
    make(offline, "JS 3S")
    assert offline.move(0, "claim 7").move == "claim 7"


@pytest.mark.parametrize(
    ("written", "points", "shape", "balanced"),
    [
        ("AKQJ.T987.654.32", 10, "4-4-3-2", True),
        ("A2.K32.Q32.J5432", 10, "5-3-3-2", True),
        ("A2.K2.Q432.65432", 9, "5-4-2-2", False),
        ("A.A432.A432.A432", 16, "4-4-4-1", False),
        ("AK76.98.T9.J", 8, "4-2-2-1", True),
        ("AK6.987.T98.", 7, "3-3-3-0", False),
    ],
)
def test_evaluation(written, points, shape, balanced):
    evaluation = evaluate(hand(written))
    assert (evaluation.high_card_points, evaluation.shape) == (points, shape)
    assert evaluation.balanced == balanced


def test_a_seat_is_told_of_its_own_hand_alone():
    offline = dealt("AKQJT98765.K2.Q. 432.AQJT987.AK.A ..JT98765432.KQJ *", f"{BID} AH")
    own = state_of(offline.table, 0).bridge.hand
    assert (own.high_card_points, own.lengths, own.balanced) == (15, [0, 1, 2, 10], False)
    assert (own.voids, own.singletons, own.doubletons) == (["C"], ["D"], ["H"])
    assert state_of(offline.table, 1).bridge.hand.shape == "7-3-2-1"
    assert not state_of(offline.table).bridge.HasField("hand")
