import pytest

from tests.support.tables import refusal_of, state_of, table_for
from varaq_service.app.views.events import event_message
from varaq_service.cards.card import PACK, cards
from varaq_service.cards.tricks import PastTrick, Trick
from varaq_service.games.hearts.rules import Passing

A_SUIT_EACH = [{"cards": PACK}]


def position(hand, trick="", first_trick=False, broken=False, **options):
    offline = table_for("hearts", {"passing": "HEARTS_PASSING_NONE", **options}, decks=A_SUIT_EACH)
    game, played = offline.table.game, cards(trick)
    game.hands[0], game.hearts_broken = cards(hand), broken
    game.trick = Trick(played, [1, 2, 3][3 - len(played) :], played[0].suit if played else None)
    game.tricks = [] if first_trick else [PastTrick(tuple(cards("2C 3C 4C 5C")), (1, 2, 3, 0), 0)]
    return offline


@pytest.mark.parametrize(
    ("hand", "settings", "playable"),
    [
        ("2C 9C 4H", {"first_trick": True}, "2C"),
        ("9C 4H QS", {}, "9C QS"),
        ("9C 4H", {"broken": True}, "9C 4H"),
        ("4H 9H", {}, "4H 9H"),
        ("9C 4H 9H", {"trick": "KH"}, "4H 9H"),
        ("9D 4H QS", {"trick": "2C", "first_trick": True}, "9D"),
        ("4H QS", {"trick": "2C", "first_trick": True}, "4H QS"),
        ("9D 4H", {"trick": "2C", "first_trick": True, "points_on_first_trick": True}, "9D 4H"),
    ],
)
def test_what_may_be_played(hand, settings, playable):
    legal = position(hand, **settings).table.legal_moves(0)
    assert [move.cards[0] for move in legal] == cards(playable)


@pytest.mark.parametrize(
    ("move", "settings", "rule"),
    [
        ("9C", {"trick": "KH"}, "follow_suit"),
        ("4H", {}, "hearts_not_broken"),
        ("9C", {"first_trick": True}, "lead_two_of_clubs"),
        ("4H", {"trick": "2D", "first_trick": True}, "no_points_on_first_trick"),
        ("AS", {}, "card_not_held"),
        ("pass 9C 4H 9H", {}, "not_passing"),
    ],
)
def test_refusals_name_the_rule(move, settings, rule):
    assert refusal_of(position("9C 4H 9H", **settings), 0, move).rule == rule


def test_the_refusal_to_revoke_names_the_cards():
    refusal = refusal_of(position("9C 4H 9H", "KH"), 0, "9C")
    assert refusal.message == "you must follow suit: you hold 4H and 9H"
    assert refusal.facts == {"cards": "4H 9H"}


@pytest.mark.parametrize("option", [False, True])
def test_the_queen_breaks_hearts_only_by_option(option):
    offline = position("QS", "KD", queen_breaks_hearts=option)
    offline.move(0, "QS")
    assert offline.table.game.hearts_broken == option


def test_passes_are_simultaneous_and_unseen_until_all_are_made():
    offline = table_for("hearts", decks=A_SUIT_EACH)
    assert refusal_of(offline, 0, "play 2C").rule == "pass_first"
    assert refusal_of(offline, 0, "2C 3C").rule == "pass_three"
    assert refusal_of(offline, 0, "2C 2C 3C").rule == "pass_three"
    event = offline.move(0, "ac, 2c 10c")
    assert [event_message(event, seat).move for seat in (0, 1)] == ["pass 2C AC TC", "pass"]
    assert refusal_of(offline, 0, "3C 4C 5C").reason == "NOT_YOUR_TURN"
    offline.move(3, "2S 3S 4S")
    offline.move(1, "2D 3D 4D")
    assert not state_of(offline.table, 1).hearts.received
    offline.move(2, "2H 3H 4H")
    assert state_of(offline.table, 1).hearts.received == ["2C", "AC", "TC"]
    assert offline.table.to_act() == [1]


def test_the_direction_cycles():
    game = table_for("hearts").table.game
    directions = []
    for game.deal in range(1, 6):
        directions.append(game.direction)
    assert directions == [Passing.LEFT, Passing.RIGHT, Passing.ACROSS, Passing.NONE, Passing.LEFT]


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, [0, 26, 26, 26]),
        ({"moon_subtracts": True}, [-26, 0, 0, 0]),
        ({"jack_of_diamonds": True}, [-10, 26, 26, 26]),
    ],
)
def test_the_moon(options, scores):
    options = {"passing": "HEARTS_PASSING_NONE", **options}
    offline = table_for("hearts", options, decks=A_SUIT_EACH, max_deals=1)
    offline.play_out()
    assert offline.table.game.scores == scores
    assert [seat.place for seat in offline.table.seats] == [1, 2, 2, 2]


@pytest.mark.parametrize(
    ("scores", "over"), [([100, 5, 6, 7], True), ([100, 5, 5, 7], False), ([99, 5, 6, 7], False)]
)
def test_the_game_needs_a_sole_lowest_seat(scores, over):
    game = table_for("hearts").table.game
    game.scores = scores
    assert game.is_over() == over
