"""Seat 0 deals in all of these, so with two players seat 1 gets the first block."""

import pytest
from msgspec import structs

from tests.conformance import test_checks, test_presentation
from tests.conformance.variants import BuiltIn
from tests.games.bridge.positions import (
    A_SUIT_EACH,
    COLUMNS,
    DUPLICATE,
    FLAT,
    dealt,
    finish,
    form,
    make,
    visible,
)
from tests.support.tables import refusal_of, request, state_of
from varaq_service.app.views.events import event_message
from varaq_service.app.views.wire import read_rules
from varaq_service.cards.card import cards

SHORT_SUIT_EACH = "AKQJT9876... .AKQJT9876.. ..AKQJT9876. ...AKQJT9876"
SEEN = {**form("DUMMY"), "ownerSeesClosedDummy": True}


def cards_told(offline, viewer):
    """Every card that a viewer's events have named."""
    effects = [each for event in offline.events for each in event_message(event, viewer).effects]
    return {card for each in effects for card in (*each.cards_moved.cards, *each.cards_shown.cards)}


def test_the_short_form_has_a_book_of_three_and_six_levels():
    offline = dealt(SHORT_SUIT_EACH, "", {**form("SHORT"), "honours": False}, max_deals=1)
    assert state_of(offline.table, 0).legal_moves[-1] == "bid 6NT"
    assert refusal_of(offline, 0, "7N").message == "bids run from level 1 to level 6"
    make(offline, "6S p p p")
    offline.play_out()
    bridge = state_of(offline.table).bridge
    assert (bridge.tricks_needed, bridge.declarer_tricks) == (9, 9)
    assert bridge.results[0].points[0] == 180 + 500


def test_nobody_sees_a_face_down_card_until_it_is_uncovered():
    offline = dealt(COLUMNS, "1N p", form("CHINESE"))
    for viewer in (None, 0, 1):
        assert visible(offline, viewer, "c1", 1) == (["QH"], 1)
        assert not cards_told(offline, viewer) & set(cards("QS 2S QD 2D"))
    assert refusal_of(offline, 1, "QS").rule == refusal_of(offline, 1, "QD").rule == "card_not_held"
    make(offline, "QH")
    assert visible(offline, 0, "c1", 1) == (["QS"], 0)
    assert cards_told(offline, None) & set(cards("QS JS")) == {"QS"}
    assert visible(offline, 0, "hand", 1) == ([], 4)


def test_a_chinese_trick_has_two_cards_from_each_player():
    offline = dealt(COLUMNS, "1N p 2H 2C", form("CHINESE"))
    assert refusal_of(offline, 1, "2S").rule == "follow_suit"
    sources = {
        choice.move: getattr(choice, "from") for choice in state_of(offline.table, 1).choices
    }
    assert (sources["play AH"], sources["play JH"]) == ("hand", "c2")
    make(offline, "AH 3C")
    state = state_of(offline.table, 1)
    assert (state.bridge.tricks[0].played_by, state.to_act) == ([1, 0, 1, 0], [1])
    assert "play 2S" in state.legal_moves


def test_a_chinese_hand_is_valued_with_its_face_up_cards_and_has_no_honours():
    offline = dealt(COLUMNS, "", form("CHINESE"))
    valued = state_of(offline.table, 0).bridge.hand
    assert (valued.high_card_points, valued.shape) == (17, "13-2-0-0")
    finish(offline, "1C p", 7)
    assert offline.table.game.scores == [20, 0]


def test_with_two_players_seat_0_deals_the_odd_boards():
    offline = dealt(FLAT, "", {**form("CHINESE"), **DUPLICATE, "firstBoard": 3})
    assert (offline.table.game.dealer, state_of(offline.table).bridge.vulnerable) == (0, [0, 1])
    make(offline, "p p")
    assert offline.table.game.dealer == 1


def test_the_dealer_must_bid_and_then_choose_a_dummy():
    offline = dealt(FLAT, "", form("DUMMY"))
    assert refusal_of(offline, 0, "p").rule == "dealer_must_bid"
    assert refusal_of(offline, 0, "open").rule == "call_expected"
    make(offline, "1C")
    assert state_of(offline.table, 0).legal_moves == ["choose open", "choose closed"]
    assert refusal_of(offline, 0, "1D").rule == "choice_expected"
    make(offline, "closed")
    state = state_of(offline.table)
    assert (state.bridge.open_dummy_owner, state.to_act) == (1, [1])


def test_the_open_dummy_is_shown_when_the_auction_ends():
    offline = dealt(FLAT, "1C open", form("DUMMY"))
    assert visible(offline, 0, "open") == ([], 13)
    make(offline, "p")
    assert [visible(offline, viewer, "open")[1] for viewer in (None, 0, 1)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("choice", "moves", "trick", "next_to_act"),
    [
        ("open", "9S 5S 2S", "9S 5S KS 2S", 0),
        ("closed", "AS 5S 2S", "AS KS 5S 2S", 1),
    ],
)
def test_the_closed_dummy_plays_its_first_card_that_follows_suit(choice, moves, trick, next_to_act):
    offline = dealt(FLAT, f"1N {choice} p {moves}", form("DUMMY"))
    state = state_of(offline.table)
    assert (state.bridge.tricks[0].cards, state.to_act) == (trick.split(), [next_to_act])
    assert state.bridge.tricks[0].played_by == [1, 0, 1, 0]
    for viewer in (None, 0, 1):
        assert not visible(offline, viewer, "closed")[0]
        assert not cards_told(offline, viewer) & set(cards("7S QH AC"))


def test_a_closed_dummy_that_wins_leads_its_first_card():
    offline = dealt(A_SUIT_EACH, "1C closed p 2S 2D 2H", form("DUMMY"))
    assert offline.table.game.tricks[0].cards == tuple(cards("2S AC 2D 2H"))
    assert (offline.table.game.trick.cards, offline.table.to_act()) == (["KC"], [1])


def test_by_option_its_owner_alone_sees_the_closed_dummy_and_plays_it():
    offline = dealt(FLAT, "1N closed", SEEN)
    assert visible(offline, 0, "closed") == ([], 13)
    make(offline, "p 9S")
    assert state_of(offline.table, 0).legal_moves == ["play 7S", "play 8S", "play KS"]
    make(offline, "claim_7")
    assert [visible(offline, viewer, "closed")[1] for viewer in (None, 0, 1)] == [13, 0, 13]
    assert ["AC" in cards_told(offline, viewer) for viewer in (None, 0, 1)] == [False, True, False]


def test_a_refusal_does_not_tell_what_the_closed_dummy_holds():
    offline = dealt(FLAT, "1N closed p AS 5S", form("DUMMY"))
    assert refusal_of(offline, 0, "7S").rule == refusal_of(offline, 0, "9S").rule == "card_not_held"


def test_a_closed_dummys_honours_score_for_its_owner():
    offline = dealt(A_SUIT_EACH, "", form("DUMMY"))
    finish(offline, "1C open p", 7)
    assert offline.table.game.scores == [20, 150]


@pytest.mark.parametrize(
    "options",
    [SEEN, {**form("CHINESE"), **DUPLICATE}, {**form("SHORT"), "tour": True}],
    ids=["seen-dummy", "chinese-duplicate", "short-tour"],
)
@pytest.mark.parametrize(
    "check",
    [
        test_checks.test_it_passes_with_hidden_cards_put_to_the_test,
        test_presentation.test_screens_fit_a_terminal_and_show_the_viewers_hand,
    ],
)
def test_mixtures_that_the_conformance_suite_may_not_draw(check, options):
    ruleset, read = read_rules(request("bridge", options).rules)
    changes = tuple(structs.asdict(read).items())
    check(BuiltIn(ruleset, ruleset.new_game(read, None).players, changes))
