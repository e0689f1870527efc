import pytest

from tests.games.painted_poker.positions import listed, play, position
from tests.support.tables import effects_of, record_of, refusal_of, state_of, table_for
from varaq_service.app.games.verify import verify
from varaq_service.cards.effects import PointsScored, TrickWon
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.games.painted_poker.deals import Kind, schedule, score
from varaq_service.games.painted_poker.rules import DealAnnounced, SuitCalled


@pytest.mark.parametrize(
    ("players", "max_hand", "specials", "deals"),
    [
        (3, 3, False, "p1 p2 p3 p3 p3 p2 p1"),
        (2, 2, True, "p1 p2 p2 p1 d2 d2 m2 m2 g2 g2"),
        (2, 1, False, "p1 p1"),
    ],
)
def test_the_schedule(players, max_hand, specials, deals):
    planned = schedule(players, max_hand, specials)
    assert [f"{kind.name[0].lower()}{size}" for kind, size in planned] == deals.split()


@pytest.mark.parametrize(("players", "most"), [(2, 26), (3, 17), (4, 13), (5, 10), (6, 8)])
def test_the_largest_hand_leaves_a_card_for_trumps(players, most):
    table_for("painted_poker", {"max_hand": most}, players)
    with pytest.raises(InvalidRequest, match="max_hand"):
        table_for("painted_poker", {"max_hand": most + 1}, players)


@pytest.mark.parametrize(
    ("first", "hook", "legal"), [("1", True, "02"), ("2", True, "12"), ("1", False, "012")]
)
def test_the_dealers_hook(first, hook, legal):
    offline = position("2C 3C", "4C 5C", dealer_hook=hook)
    assert listed(offline) == ["bid 0", "bid 1", "bid 2"]
    play(offline, first)
    assert listed(offline) == [f"bid {tricks}" for tricks in legal]


def test_bids_that_are_already_too_many_leave_the_dealer_free():
    offline = position("2C", "3C", "4C")
    play(offline, "1", "1")
    assert listed(offline) == ["bid 0", "bid 1"]
    assert not state_of(offline.table).painted_poker.HasField("barred_bid")


@pytest.mark.parametrize(
    ("lead", "hand", "trump", "legal"),
    [
        ("5H", "3H 9H AS", "2S", "3H, 9H"),
        ("5H", "3C 4S AS", "2S", "4S, AS"),
        ("5H", "3C 4S AS", "JK", "3C, 4S, AS"),
        ("5H", "3H 4S JK", "2S", "3H, JK"),
        ("5H", "3C 4D JK", "2S", "3C, 4D, JK"),
        ("5H", "3C JK JK", "2S", "3C, JK"),
        ("JK H", "3H AH 4S", "2S", "AH"),
        ("JK H", "3H 9H JK", "2S", "9H, JK"),
        ("JK H", "3C 4S AS", "2S", "4S, AS"),
        ("JK S", "3C 4S AS", "2S", "AS"),
        ("JK H", "3C 4D AD", "2S", "3C, 4D, AD"),
    ],
)
def test_what_may_follow(lead, hand, trump, legal):
    offline = position("5H 6D JK", hand, trump=trump, bids=[0, 0])
    play(offline, lead)
    assert listed(offline) == [f"play {card}" for card in legal.split(", ")]


@pytest.mark.parametrize(
    ("trick", "trump", "winner"),
    [
        ("5H, AH, KH", "2S", 1),
        ("5H, AD, KC", "2S", 0),
        ("AH, 3S, 4S", "2S", 2),
        ("5H, AS, 6H", "JK", 2),
        ("5H, JK, AS", "2S", 1),
        ("JK S, AS, KS", "2S", 0),
        ("JK S, JK, AS", "2S", 1),
    ],
)
def test_who_wins(trick, trump, winner):
    moves = trick.split(", ")
    offline = position(*(move[:2] for move in moves), trump=trump, bids=[0, 0, 0])
    assert effects_of(play(offline, *moves), TrickWon)[0].seat == winner


def test_a_led_joker_names_a_suit_for_its_trick_alone():
    offline = position("5H JK 2C", "3H 9H KH", bids=[0, 0])
    refusal = refusal_of(offline, 0, "jk")
    assert refusal.facts["candidates"] == "play JK C,play JK D,play JK H,play JK S"
    event = play(offline, "🃏 ♥")
    assert (event.move, effects_of(event, SuitCalled)) == ("play JK H", [SuitCalled(0, "H")])
    assert state_of(offline.table).painted_poker.called_suit == "H"
    play(offline, "KH", "5H")
    assert listed(offline) == ["play 3H", "play 9H"]


@pytest.mark.parametrize(
    ("before", "move", "rule", "message"),
    [
        ([], "play 5H", "bid_first", "you must bid first, from 0 to 4"),
        ([], "bid 5", "bid_too_high", "you cannot bid 5 in a deal of 4 tricks"),
        (["1"], "bid 3", "dealer_hook", "as dealer you may not bid 3"),
        (["1", "1"], "bid 1", "bidding_over", "the bidding is over"),
        (["1", "1"], "play AC", "card_not_held", "you do not hold AC"),
        (["1", "1"], "play 5H S", "only_led_joker_calls", "only a joker that is led names a suit"),
        (["1", "1", "5H"], "play JK S", "only_led_joker_calls", "only a joker that is led"),
        (["1", "1", "5H"], "play 4S", "follow_suit", "you must follow suit: you hold 3H and 9H"),
        (["1", "1", "6D"], "play 3H", "must_trump", "you cannot follow suit, so you must trump"),
        (["1", "1", "JK H"], "play 3H", "highest_called", "the joker calls for your highest"),
    ],
)
def test_refusals_explain_the_rule(before, move, rule, message):
    offline = position("5H 6D 7D JK", "3H 9H 4S JK")
    if before:
        play(offline, *before)
    refusal = refusal_of(offline, offline.table.game.turn, move)
    assert (refusal.reason, refusal.rule) == ("ILLEGAL_MOVE", rule)
    assert refusal.message.startswith(message)


@pytest.mark.parametrize(
    ("bid", "taken", "points"), [(3, 3, 30), (0, 0, 5), (1, 3, 3), (0, 2, 2), (3, 1, -20)]
)
def test_what_a_bid_scores(bid, taken, points):
    assert score(Kind.PLAIN, bid, taken).points == points
    assert score(Kind.DARK, bid, taken).points == 2 * points


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        (Kind.MISERE, [(-20, "misere_tricks"), (50, "clean_misere")]),
        (Kind.GOLDEN, [(20, "golden_tricks")]),
    ],
)
def test_deals_without_bids(kind, lines):
    offline = position("AH KH", "2H 3H", kind=kind)
    assert refusal_of(offline, 0, "bid 0").rule == "no_bids"
    event = play(offline, "AH", "2H", "KH", "3H")
    assert [(line.points, line.reason) for line in effects_of(event, PointsScored)] == lines


@pytest.mark.parametrize(("players", "max_hand"), [(2, 8), (3, 17), (4, 8), (5, 8), (6, 8)])
def test_a_whole_game(players, max_hand):
    offline = table_for("painted_poker", {"max_hand": max_hand}, players, ante=10)
    offline.play_out()
    table, events = offline.table, offline.events
    deals = [deal for event in events for deal in effects_of(event, DealAnnounced)]
    assert len(deals) == 2 * (max_hand - 1) + 4 * players
    tricks = sum(len(effects_of(event, TrickWon)) for event in events)
    assert tricks == sum(deal.hand_size for deal in deals)
    assert sum(event.move.startswith("bid") for event in events) == players * (
        len(deals) - 2 * players
    )
    assert table.seats[table.game.scores.index(max(table.game.scores))].place == 1
    verify(record_of(table, events))
