import itertools

import endplay.types as oracle
import pytest

from tests.games.bridge.positions import A_SUIT_EACH, DUPLICATE, FLAT, dealt, finish, form, hand
from tests.support.tables import effects_of, state_of, table_for
from varaq_service.cards.effects import PointsScored
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.games.bridge import duplicate, rubber, scoring
from varaq_service.games.bridge.contract import Contract, Doubling, Strain
from varaq_service.games.bridge.effects import GameWon, RubberEnded

PENALTIES = dict(zip(Doubling, oracle.Penalty, strict=True))


def play(offline, seat, bid, tricks):
    """`seat` plays a contract such as "4S" or "4S x", and takes so many tricks."""
    passes = offline.table.game.auction.callers.index(seat)
    return finish(offline, f"{'p ' * passes} {bid} p p p", tricks)


def reasons(event):
    return [(each.seats, each.reason, each.points) for each in effects_of(event, PointsScored)]


def test_every_duplicate_score_agrees_with_endplay():
    cases = list(itertools.product(range(1, 8), Strain, Doubling, range(1, 5), (0, 1), range(14)))
    assert len(cases) == 35 * 3 * 4 * 2 * 14
    for level, strain, doubling, board, declarer, tricks in cases:
        match = duplicate.Boards(compass=(0, 1, 2, 3), board=board - 1, last_board=board)
        match.start_deal(1)
        margin = tricks - 6 - level
        scored = list(match.settle(Contract(level, strain, doubling, declarer), margin, ()))
        theirs = oracle.Contract(
            level=level,
            denom=oracle.Denom.find(strain),
            declarer=oracle.Player(declarer),
            penalty=PENALTIES[doubling],
            result=margin,
        )
        wanted = theirs.score(oracle.Vul.from_board(board))
        for seat, sign in ((declarer, 1), (declarer + 1, -1)):
            got = sum(each.points for each in scored if seat in each.seats)
            assert got == sign * wanted, (theirs, board)


def test_boards_give_dealer_and_vulnerability_as_endplay_does():
    offline = dealt(FLAT, "", {**DUPLICATE, "boards": 20, "firstBoard": 3})
    sides = {"none": [0, 0], "ns": [1, 0], "ew": [0, 1], "both": [1, 1]}
    for board in range(3, 23):
        state = state_of(offline.table)
        assert (state.bridge.board, state.dealer) == (board, oracle.Player.from_board(board))
        assert state.bridge.vulnerable == sides[oracle.Vul.from_board(board).name] * 2
        for _ in range(4):
            offline.move(offline.table.to_act()[0], "pass")
    assert offline.table.is_over
    assert [each.deal for each in state_of(offline.table).bridge.results] == list(range(5, 21))


def test_what_one_side_gains_at_duplicate_the_other_loses():
    offline = dealt(A_SUIT_EACH, "", DUPLICATE)
    assert reasons(play(offline, 0, "4S", 11)) == [
        ((0, 2), "contract", 120),
        ((0, 2), "game", 300),
        ((0, 2), "overtricks", 30),
        ((1, 3), "opponents_score", -450),
    ]
    assert state_of(offline.table).bridge.results[0].points == [450, -450, 450, -450]


def test_part_scores_add_up_to_a_game_which_wipes_out_the_others():
    offline = dealt(deals=5)
    play(offline, 0, "2H", 9)
    play(offline, 1, "3S", 9)
    assert effects_of(play(offline, 2, "1N", 7), GameWon) == [GameWon((0, 2), 1)]
    assert not effects_of(play(offline, 3, "1C", 7), GameWon)
    bridge = state_of(offline.table, 1).bridge
    we, they = bridge.sheet.we, bridge.sheet.they
    assert bridge.vulnerable == [True, False, True, False]
    assert (we.seats, we.games, we.part_score, we.total) == ([1, 3], 0, 20, 110)
    assert [(each.deal, each.game, each.points) for each in we.below] == [(2, 1, 90), (4, 2, 20)]
    assert (they.games, they.part_score, they.total) == (1, 0, 130)
    assert [(each.reason, each.points) for each in they.above] == [("overtricks", 30)]
    assert state_of(offline.table).bridge.sheet.we == they


@pytest.mark.parametrize(("winners", "scores"), [((0, 2), [900, 0]), ((0, 1, 2), [700, 100])])
def test_two_games_win_the_rubber(winners, scores):
    offline = dealt(deals=3)
    for seat in winners:
        last = play(offline, seat, "3N", 9)
    assert effects_of(last, RubberEnded) == [RubberEnded(1, (0, 2), tuple(scores * 2))]
    assert [seat.place for seat in offline.table.seats] == [1, 2, 1, 2]


def test_a_vulnerable_side_wins_and_loses_more():
    offline = dealt(deals=3)
    play(offline, 0, "3N", 9)
    assert reasons(play(offline, 0, "4S x", 8)) == [((1, 3), "undertricks", 500)]
    assert [each[1:] for each in reasons(play(offline, 0, "6C x", 13))] == [
        ("contract", 240),
        ("overtricks", 200),
        ("insult", 50),
        ("small_slam", 750),
        ("rubber", 700),
    ]


@pytest.mark.parametrize(
    ("deals", "bonuses"),
    [
        ([(0, "3N")], [((0, 2), "unfinished_rubber", 300)]),
        ([(1, "1C"), (0, "3N")], [((0, 2), "unfinished_rubber", 300)]),
        ([(0, "3N"), (1, "3N"), (1, "1C")], [((1, 3), "unfinished_game", 100)]),
        ([(0, "1C"), (1, "1C")], []),
    ],
)
def test_an_unfinished_rubber(deals, bonuses):
    offline = dealt(deals=len(deals), max_deals=len(deals))
    for seat, bid in deals:
        last = play(offline, seat, bid, 9)
    assert [each for each in reasons(last) if "unfinished" in each[1]] == bonuses


@pytest.mark.parametrize(
    ("written", "strain", "points"),
    [
        ("AKQJT...", "S", 150),
        ("AQJT9...", "S", 100),
        ("AKQ98...", "S", None),
        ("AKQJT...", "H", None),
        ("A.A.A.A", "NT", 150),
        ("A.A.A.A", "S", None),
        ("AKQJT.A.A.", "NT", None),
    ],
)
def test_honours(written, strain, points):
    earned = scoring.honours(hand(written), Strain(strain))
    assert (earned and earned.points) == points


@pytest.mark.parametrize(("bid", "holders"), [("1S", (0, 2)), ("1D", (0, 2)), ("1H", (1, 3))])
def test_honours_score_for_any_hand_whatever_the_result(bid, holders):
    assert reasons(play(dealt(A_SUIT_EACH), 0, bid, 0))[-1] == (holders, "honours", 150)


@pytest.mark.parametrize("options", [{"honours": False}, DUPLICATE])
def test_honours_can_be_off(options):
    offline = dealt(A_SUIT_EACH, "", options)
    assert "honours" not in [each[1] for each in reasons(play(offline, 0, "1S", 7))]
    assert not state_of(offline.table).rules.bridge.honours


def test_a_long_sheet_brings_its_oldest_entries_forward():
    offline = dealt(deals=30)
    for _ in range(30):
        play(offline, 1, "1C", 6)
    column = state_of(offline.table, 0).bridge.sheet.we
    assert (len(column.above), column.total) == (rubber.MOST_ABOVE, 1500)
    assert (column.above[0].reason, column.above[0].points) == ("brought_forward", 350)


def test_a_tour_changes_partners_and_places_each_seat_alone():
    offline = dealt(FLAT, "", {"tour": True}, deals=6)
    seen = []
    for bid, tricks in [("3N", 9)] * 2 + [("4S", 10)] * 2 + [("4S", 11)] * 2:
        state = state_of(offline.table, 1)
        seen.append((list(state.bridge.compass), state.dealer, state.bridge.sheet.we.seats))
        assert sorted(offline.table.game.hands[state.bridge.compass[1]]) == sorted(
            hand(FLAT.split()[1])
        )
        play(offline, 0, bid, tricks)
    assert seen[::2] == [
        ([0, 1, 2, 3], 0, [1, 3]),
        ([0, 2, 1, 3], 1, [0, 1]),
        ([0, 1, 3, 2], 0, [1, 2]),
    ]
    assert [dealer for _, dealer, _ in seen[1::2]] == [1, 3, 1]
    assert offline.table.game.scores == [2840, 940, 900, 1000]
    assert [seat.place for seat in offline.table.seats] == [1, 3, 4, 2]


def test_a_tour_stopped_between_rubbers_earns_no_more():
    offline = dealt(FLAT, "", {"tour": True}, deals=2, max_deals=2)
    play(offline, 0, "3N", 9)
    play(offline, 0, "3N", 9)
    assert offline.table.game.scores == [900, 0, 900, 0]


@pytest.mark.parametrize(
    ("options", "fields", "field"),
    [
        (DUPLICATE, {"first_dealer": 0}, "first_dealer"),
        ({**DUPLICATE, "tour": True}, {}, "rules.bridge.tour"),
        ({**form("CHINESE"), "tour": True}, {}, "rules.bridge.tour"),
        ({"boards": 4}, {}, "rules.bridge.boards"),
        ({"firstBoard": 4}, {}, "rules.bridge.first_board"),
        ({**DUPLICATE, "boards": 0}, {}, "rules.bridge.boards"),
        ({"ownerSeesClosedDummy": True}, {}, "rules.bridge.owner_sees_closed_dummy"),
        ({}, {"players": 2}, "seats"),
        ({}, {"players": 3}, "seats"),
        (form("DUMMY"), {"players": 4}, "seats"),
    ],
)
def test_what_cannot_be_played_is_refused(options, fields, field):
    with pytest.raises(InvalidRequest) as refused:
        table_for("bridge", options, **fields)
    assert refused.value.field == field
