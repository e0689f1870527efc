import sys
from random import Random

import pytest

from benchmarks.bridge_strong import tricks_given_away
from tests.games.bridge.positions import DUPLICATE, dealt, finish, form, make
from varaq_service.cards.sight import sight_of
from varaq_service.games.bridge.bot import call_choices, dds, strong_without_dds
from varaq_service.games.bridge.bot.call_results import CallResults
from varaq_service.games.bridge.bot.easy import easy
from varaq_service.games.bridge.bot.strong import strong
from varaq_service.games.bridge.contract import Contract, Doubling, Strain

either_way = pytest.mark.parametrize("bot", [strong, strong_without_dds])

# North declares, East leads, and South is dummy.
NO_ENTRY = "AK32.AK32.K.A432 QJT9.QJ9.765.KJ9 54.654.AQJT98.65 *"


def move_of(bot, offline):
    game = offline.table.game
    return bot(sight_of(game, game.to_act()[0]), Random(1)).text


@either_way
def test_it_overtakes_to_reach_a_long_suit(bot):
    offline = dealt(NO_ENTRY, "3N p p p QS 4S 6S AS KD 5D")
    assert move_of(easy, offline) == "play 8D"
    assert move_of(bot, offline) == "play AD"


@either_way
def test_it_takes_the_trick_that_beats_the_contract(bot):
    hands = "AKQJ.AKQJ.AKQJ.2 T98.T98.T98.A765 432.432.432.KQJT *"
    offline = dealt(hands, "7N p p p TS 2S 5S AS 2C")
    assert move_of(easy, offline) == "play 5C"
    assert move_of(bot, offline) == "play AC"


def test_with_a_part_score_it_stops_at_the_level_that_makes_game():
    hands = "AQJ32.AQ2.KQ2.J2 T9.JT98.AT98.AT9 K87.K543.543.654 *"
    offline = dealt(hands, deals=2)
    make(offline, "1S p 2S p")
    assert move_of(strong, offline) == move_of(easy, offline) == "bid 4S"
    finish(offline, "p p", tricks=8)
    make(offline, "p p p 1S p 2S p")
    assert move_of(easy, offline) == "bid 4S"
    assert move_of(strong, offline) == "pass"


@pytest.mark.parametrize(("part_score", "call"), [(True, "bid 2H"), (False, "bid 2NT")])
def test_with_60_below_the_line_it_raises_to_two(part_score, call):
    offline = dealt("K84.Q973.AJ62.K5 * A9.AKJ65.Q75.J87 QJT7.T8.KT8.AT96", deals=2)
    finish(offline, "2H p p p" if part_score else "1H p p p", tricks=8 if part_score else 6)
    make(offline, "p 1H p")
    assert move_of(strong, offline) == call


def test_with_game_in_hand_it_makes_no_game_try():
    offline = dealt("AQJ32.AQ32.Q2.32 T9.JT98.AT98.AT9 K87.K54.K543.654 *", deals=2)
    make(offline, "1S p 2S p")
    assert move_of(easy, offline) == "bid 3H"
    finish(offline, "p p", tricks=8)
    make(offline, "p p p 1S p 2S p")
    assert move_of(strong, offline) == "pass"


def weighed(held, calls):
    """The calls that North weighs."""
    game = dealt(f"{held} *", calls, first_dealer=-len(calls.split()) % 4).table.game
    return [move.text for move in call_choices.with_handicaps(sight_of(game, 0))]


def test_it_answers_a_question_and_does_not_hurry_past_an_unlimited_partner():
    assert weighed("AK32.KQ2.Q32.K32", "1N p 2H p") == ["bid 3S"]
    assert weighed("AK432.K32.Q32.A2", "1S p 4N p") == ["bid 5H"]
    assert weighed("65.A4.A976.KQ765", "1C p 1S p 1N p 2D p") == ["bid 2NT"]
    assert weighed("AKJ932.64.75.A64", "1S p 2N p") == ["bid 4S"]
    assert weighed("KQT872..K52.J964", "1D p") == ["bid 1S"]


@pytest.mark.parametrize(
    ("held", "calls", "call"),
    [
        ("96.KT65.9.AQ8653", "1H", "double"),
        ("T853.KQJT.AQ5.K7", "1S", "double"),
        ("97.AQT.AKJT53.A8", "1N p", "bid 7NT"),
        ("AJ53..AJ3.AQ8752", "1C p 1D p", "bid 5D"),
    ],
)
def test_it_never_weighs_a_call_that_would_mislead_partner(held, calls, call):
    assert call not in weighed(held, calls)


def test_it_does_not_count_on_escaping_a_penalty_double():
    def two_down(calls):
        details = dealt(moves=calls).table.game.details(0)
        return CallResults(details).points(Contract(6, Strain.CLUBS, Doubling.UNDOUBLED, 0), 10)

    assert two_down("1C 1S 2S 3S 5C x p p") == -300 < two_down("1C 1S 2S 3S")


def test_it_may_place_the_contract_opposite_a_limited_partner():
    assert weighed("Q432.KJ2.KJ2.Q32", "1N p")[:2] == ["bid 2C", "bid 3NT"]


def test_it_bids_a_slam_that_points_alone_would_miss():
    offline = dealt("AKQJ432.A2.AK2.2 * T98.K543.Q43.A43 65.QJT.JT98.KQJT", "1S p 2S p")
    assert move_of(easy, offline) == "bid 4S"
    assert move_of(strong, offline) in ("bid 4NT", "bid 6S")


def test_it_does_not_stretch_to_a_doubtful_slam():
    offline = dealt("63.K9753.AQ95.K9 *", "1C p 1H p 3H p 4D p 4H p", first_dealer=2)
    assert move_of(strong, offline) == "pass"


@pytest.mark.parametrize(("board", "call"), [(16, "bid 4S"), (12, "pass")])
def test_it_sacrifices_only_when_the_vulnerability_pays(board, call):
    hands = "KQJ432.32.QJ32.2 T.AKQ54.K5.AK654 A98.T9.T987.T987 *"
    offline = dealt(hands, "1H 1S 2H 2S 4H", {**DUPLICATE, "first_board": board})
    assert move_of(strong, offline) == call


def test_alone_it_bids_a_slam():
    offline = dealt("432.432.5432.432 AKQJT98.AK.AK.AK 765.QJT98.QJT.QJ *", "", form("DUMMY"))
    assert move_of(easy, offline) == "bid 4S"
    assert move_of(strong, offline) in ("bid 7S", "bid 7NT")


@pytest.mark.parametrize(("claim", "answer"), [(11, "accept"), (12, "reject")])
def test_it_makes_the_declarer_play_out_a_finesse(claim, answer):
    hands = "AKQJ2.AK2.A32.32 543.JT98.Q654.K4 T98.Q43.K87.AQ65 *"
    assert move_of(strong, dealt(hands, f"6N p p p JH claim_{claim}")) == answer


def test_it_plays_on_where_endplay_is_missing(monkeypatch, request):
    monkeypatch.setitem(sys.modules, "endplay", None)
    dds._library.cache_clear()
    request.addfinalizer(dds._library.cache_clear)
    assert not dds.is_installed()
    assert move_of(strong, dealt(NO_ENTRY, "3N p p p QS 4S 6S AS KD 5D")) == "play AD"


def test_dds_is_loaded_for_card_play_alone_and_only_if_allowed():
    dds._library.cache_clear()
    offline = dealt(NO_ENTRY, "3N p p p QS 4S 6S AS KD 5D")
    move_of(strong, dealt(NO_ENTRY))
    move_of(strong_without_dds, offline)
    assert not dds._library.cache_info().currsize
    move_of(strong, offline)
    assert dds._library.cache_info().currsize


def test_the_benchmark_charges_each_side_with_the_tricks_that_it_gives_away():
    # East fails to cash a club, and dummy then leads one when North could have thrown its own.
    hands = "2.AKQJT987654..2 4..AKQJT98.AKQJT AKQJT9876.32..43 *"
    offline = dealt(hands, "4H p p p 4S 6S 3S 2S 3C 5C 2C TC", {**DUPLICATE, "boards": 1})
    offline.play_out()
    assert tricks_given_away(offline.table.game) == (1, 1)
