import pytest

from tests.games.joker_rummy.positions import listed, melds, play, position
from tests.support.tables import effects_of, refusal_of, state_of, table_for
from varaq_service.cards.card import PACK, cards
from varaq_service.cards.effects import PointsScored
from varaq_service.games.joker_rummy.melds import meld_from
from varaq_service.games.joker_rummy.rules import (
    DiscardsTurnedOver,
    JokerKept,
    MeldCompleted,
    MeldLaid,
    SeatOpened,
    WentOut,
)

ACE_TO_KING = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"


@pytest.mark.parametrize(("players", "stock"), [(2, 77), (7, 7), (8, 46), (11, 4)])
def test_eight_players_bring_a_third_pack(players, stock):
    game = table_for("joker_rummy", players=players, first_dealer=0).table.game
    assert [len(hand) for hand in game.hands] == [14, 15] + [14] * (players - 2)
    assert len(game.stock) == stock


def test_the_first_turn_is_a_discard_and_the_first_round_has_no_table_moves():
    deck = [*PACK, *PACK, "JK", "JK"]
    offline = table_for("joker_rummy", players=2, first_dealer=1, decks=[{"cards": deck}])
    assert refusal_of(offline, 0, "draw stock").rule == "first_turn_discards"
    assert refusal_of(offline, 0, "meld 9C TC JC QC KC AC").rule == "first_round"
    play(offline, "discard 2D")
    assert refusal_of(offline, 1, "discard 3D").rule == "draw_first"
    play(offline, "draw discard")
    assert refusal_of(offline, 1, "draw stock").rule == "already_drawn"
    assert refusal_of(offline, 1, "meld 8D 9D TD JD QD KD").rule == "first_round"
    event = play(offline, "discard 2D", "draw stock", "meld 9C TC JC QC KC AC")
    assert effects_of(event, SeatOpened) == [SeatOpened(0, 60)]


@pytest.mark.parametrize(
    ("meld", "points"),
    [
        ("AC AD AH", 33),
        ("AC 2C 3C", 5),
        ("JK 2C 3C", 5),
        ("QC KC AC", 31),
        ("QC KC JK", 31),
        ("JK QC KC", 30),
        ("5C 5D JK JK", 20),
        ("5C JK JK JK 9C", 35),
        (f"{ACE_TO_KING} AH", 95),
    ],
)
def test_what_a_meld_is_worth(meld, points):
    assert meld_from(tuple(cards(meld))).points == points


@pytest.mark.parametrize(
    ("meld", "rule"),
    [
        ("5C 6C", "meld_too_short"),
        ("5C JK JK", "too_many_jokers"),
        ("5C 5C 5D", "set_suits"),
        ("5C 5D 5H 5S JK", "set_suits"),
        ("5C 6D 7C", "set_or_run"),
        ("5C 6C 8C", "run_not_consecutive"),
        ("5C JK 6C", "run_not_consecutive"),
        ("7C 6C 5C", "run_order"),
        ("KC AC 2C", "run_wraps"),
        ("JK AC 2C", "run_wraps"),
        ("KC AC JK", "run_wraps"),
    ],
)
def test_what_is_no_meld(meld, rule):
    assert refusal_of(position(f"{meld} 9S"), 0, f"meld {meld}").rule == rule


def test_an_opening_is_one_move_that_reaches_the_mark():
    offline = position("TC TD TH 6S 7S 8S 8H 2C", table="5H 6H 7H", opened=False)
    refusal = refusal_of(offline, 0, "meld TC TD TH")
    assert refusal.message == "an opening must be worth 51, and this is worth 30"
    assert refusal.facts == {"points": "30", "needed": "51"}
    assert refusal_of(offline, 0, "add 8H m1 high").rule == "open_first"
    assert listed(offline, "meld") == ["meld 6S 7S 8S / TC TD TH"]
    assert not listed(offline, "add")
    event = play(offline, "meld TC TD TH / 6S 7S 8S")
    assert [(laid.meld, laid.cards[0]) for laid in effects_of(event, MeldLaid)] == [
        ("m2", "6S"),
        ("m3", "TC"),
    ]
    assert listed(offline, "add") == ["add 8H m1 high"]


@pytest.mark.parametrize(
    ("hand", "table", "legal"),
    [
        ("4H 8H 9H", "5H 6H 7H", ["add 4H m1 low", "add 8H m1 high"]),
        ("JK 2C", "AH 2H 3H / QS KS AS", ["add JK m1 high", "add JK m2 low"]),
        ("AH 2C", ACE_TO_KING[3:], ["add AH m1 low", "add AH m1 high"]),
        ("5C 5H 5S", "5C 5D JK", ["add 5H m1", "add 5S m1"]),
        ("5S JK", "5C 5D 5H JK", []),
        ("8H", "5H 6H 7H", []),
    ],
)
def test_adds(hand, table, legal):
    assert listed(position(hand, table), "add") == legal


@pytest.mark.parametrize(
    ("table", "move", "after"),
    [
        ("5H JK 7H JK", "swap 8H m1", "5H JK 7H 8H"),
        ("8C 8D JK", "swap 8H m1", "8C 8D 8H"),
        ("8D 8S JK JK", "swap 8H m1", "8D 8H 8S JK"),
        (f"JK {ACE_TO_KING[3:]} JK", "swap AH m1", f"{ACE_TO_KING} JK"),
    ],
)
def test_swaps(table, move, after):
    offline = position("8H AH", table)
    assert listed(offline, "swap") == [move]
    play(offline, move)
    assert melds(offline) == {"m1": after}
    assert "JK" in offline.table.game.hands[0]


def test_a_join_frees_a_name_that_is_not_used_again():
    offline = position("2C 2D 2S 9S", "8H 9H TH / 5H 6H JK / 8S 9S TS")
    assert listed(offline, "join") == ["join m2 m1"]
    play(offline, "join m2 m1", "meld 2C 2D 2S")
    assert melds(offline) == {"m2": "5H 6H JK 8H 9H TH", "m3": "8S 9S TS", "m4": "2C 2D 2S"}


@pytest.mark.parametrize(
    ("move", "rule", "message"),
    [
        ("add 9C m1 low", "card_not_held", "you do not hold 9C"),
        ("add 8H m9 high", "no_such_meld", "there is no meld m9 on the table"),
        ("add 8H m1 low", "does_not_fit", "the low end of m1 takes 4H or a joker, not 8H"),
        ("add KS m1", "does_not_fit", "m1 takes 4H, 8H or a joker, not KS"),
        ("add KS m2 low", "set_has_no_ends", "m2 is a set, and has no low end"),
        ("add KS m2", "no_room", "m2 can take no more cards"),
        ("add JK m3 high", "no_room", "the high end of m3 can take no more cards"),
        ("swap 8H m1", "no_joker", "m1 has no joker to take"),
        ("swap 8H m2", "wrong_swap", "a joker in m2 can be swapped for KS, not 8H"),
        ("swap JK m2", "wrong_swap", "a joker in m2 can be swapped for KS, not JK"),
        ("join m1 m2", "join_runs_only", "m2 is a set, and only runs can be joined"),
        ("join m1 m3", "runs_do_not_meet", "m3 does not continue m1 upward in the same suit"),
        ("join m3 m4", "lower_run_first", "name the lower run first: join m4 m3"),
        ("discard JK JK", "discard_one", "jokers can be discarded together only when"),
    ],
)
def test_refusals_explain_the_rule(move, rule, message):
    offline = position("8H KS JK JK", "5H 6H 7H / KC KD KH JK / QH KH AH / 9H TH JH")
    refusal = refusal_of(offline, 0, move)
    assert (refusal.reason, refusal.rule) == ("ILLEGAL_MOVE", rule)
    assert refusal.message.startswith(message)


@pytest.mark.parametrize(("hand", "move"), [("8H", "add 8H m1"), ("2C 3C 4C", "2C 3C 4C")])
def test_no_table_move_may_empty_the_hand(hand, move):
    assert refusal_of(position(hand, "5H 6H 7H"), 0, move).rule == "keep_a_discard"


@pytest.mark.parametrize(
    ("table", "move", "complete"),
    [
        ("AC AD AS", "add AH m1", True),
        ("AC AD AS", "add JK m1", False),
        ("AC AD AS JK", "swap AH m1", True),
        (ACE_TO_KING[3:], "add AH m1 low", False),
        (ACE_TO_KING, "add AH m1 high", True),
        (f"AH 2H 3H / {ACE_TO_KING[9:]} AH", "join m1 m2", True),
    ],
)
def test_complete_melds(table, move, complete):
    offline = position("AH JK 2C", table)
    assert effects_of(play(offline, move), MeldCompleted) == [MeldCompleted("m1")] * complete
    assert state_of(offline.table).joker_rummy.melds[0].complete == complete


@pytest.mark.parametrize(
    ("turn", "breaches"),
    [
        (["swap 6H m1"], 1),
        (["swap 6H m1", "swap 9S m2"], 1),
        (["swap 6H m1", "add JK m1 high"], 0),
        (["swap 6H m1", "meld 2C 2D JK"], 0),
        (["add JK m1 high", "swap 6H m1"], 1),
        (["swap 6H m1", "swap 9S m2", "add JK m1 high"], 1),
        (["swap 6H m1", "swap 9S m2", "meld 2C 2D JK JK"], 0),
    ],
)
def test_each_swap_needs_a_joker_laid_later_in_the_turn(turn, breaches):
    offline = position("6H 9S 2C 2D JK KC", "5H JK 7H / 9C 9D JK")
    event = play(offline, *turn, "discard KC")
    assert effects_of(event, JokerKept) == [JokerKept(0, 50)] * breaches
    assert offline.table.game.breaches == [breaches, 0]
    assert offline.table.game.scores == [0, 0]


def test_a_breach_is_charged_even_to_a_seat_that_goes_out_later():
    offline = position("6H KC", "5H JK 7H", breach_penalty=30)
    play(offline, "swap 6H m1", "discard KC", "draw stock", "discard 3S")
    event = play(offline, "draw stock", "add JK m1 low", "discard 4D")
    lines = [(line.seats, line.points, line.reason) for line in effects_of(event, PointsScored)]
    assert lines == [((0,), -50, "going_out"), ((0,), 30, "breach"), ((1,), 11, "hand")]


@pytest.mark.parametrize(
    ("hand", "turn", "jokers", "points"),
    [
        ("KC", ["discard KC"], 0, -50),
        ("JK", ["discard JK"], 1, -100),
        ("6H", ["swap 6H m1", "discard JK"], 1, -100),
        ("JK JK", ["discard JK JK"], 2, -200),
        ("6H JK JK", ["swap 6H m1", "discard JK JK JK"], 3, -400),
    ],
)
def test_going_out(hand, turn, jokers, points):
    offline = position(hand, "5H JK 7H")
    assert effects_of(play(offline, *turn), WentOut) == [WentOut(0, jokers)]
    assert offline.table.game.scores == [points, 11]


def test_one_joker_of_two_may_be_discarded_but_not_two_of_three():
    assert listed(position("JK JK JK"), "discard") == ["discard JK", "discard JK JK JK"]
    assert refusal_of(position("JK JK JK"), 0, "discard JK JK").rule == "discard_one"
    assert not effects_of(play(position("JK JK"), "discard JK"), WentOut)


@pytest.mark.parametrize(
    ("other", "points"), [("AC KD 7S", 28), ("JK 2C", 27), ("JK JK", 50), ("JK JK JK", 75)]
)
def test_what_a_hand_costs(other, points):
    offline = position("KC", other=other, joker_penalty=25)
    play(offline, "discard KC")
    assert offline.table.game.scores[1] == points


def test_a_lone_joker_costs_fifty():
    offline = position("KC", other="JK")
    play(offline, "discard KC")
    assert offline.table.game.scores[1] == 50


def test_after_the_last_round_every_seat_adds_its_hand_and_a_tie_stands():
    offline = position("AC KC", max_rounds=2)
    play(offline, "discard KC", "draw stock")
    assert not offline.table.is_over
    play(offline, "discard 3S")
    assert offline.table.game.scores == [11, 11]
    assert [seat.place for seat in offline.table.seats] == [1, 1]


def test_the_discards_are_turned_over_unshuffled_and_the_top_one_stays():
    offline = position("AC KC", stock="", discards="4C 5D 6H")
    assert effects_of(play(offline, "discard KC"), DiscardsTurnedOver) == [DiscardsTurnedOver(3)]
    play(offline, "draw stock")
    game = offline.table.game
    assert (game.stock, game.discards) == (cards("5D 6H"), cards("KC"))
    assert "4C" in game.hands[1]


@pytest.mark.parametrize(
    ("rules", "deal", "scores", "over"),
    [
        ({}, 1, [900, 0], False),
        ({}, 2, [0, 0], True),
        ({"loss_limit": 200}, 9, [199, 0], False),
        ({"loss_limit": 200}, 1, [200, 200], True),
    ],
)
def test_when_the_game_ends(rules, deal, scores, over):
    game = position("KC", **rules).table.game
    game.deal, game.scores = deal, scores
    assert game.is_over() == over


def test_one_clock_runs_for_a_whole_turn():
    offline = table_for("joker_rummy", players=2, first_dealer=1, clock={"turn": "10s"})
    game = offline.table.game
    offline.move(0, game.hands[0][0], now=1000)
    offline.move(1, "draw stock", now=5000)
    assert state_of(offline.table, now=5000).seats[1].time_left.seconds == 6
    offline.move(1, game.hands[1][0], now=7000)
    assert state_of(offline.table, now=7000).seats[0].time_left.seconds == 10
