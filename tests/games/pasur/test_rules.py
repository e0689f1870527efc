import pytest

from tests.support.tables import effects_of, refusal_of, table_for
from varaq_service.cards.card import PACK, Card, Rank, cards
from varaq_service.cards.effects import PointsScored
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.games.pasur.rules import SurMade
from varaq_service.games.pasur.scoring import deal_points


def position(hand, table, other="KS", stock="2S 3S 4S 5S 6S 7S 8S 9S", **options):
    offline = table_for("pasur", options, first_dealer=1, max_deals=1)
    game = offline.table.game
    game.hands, game.table, game.stock = [cards(hand), cards(other)], cards(table), cards(stock)
    return offline


def moves(offline):
    return [move.text for move in offline.table.legal_moves(0)]


@pytest.mark.parametrize(
    ("hand", "table", "legal"),
    [
        ("6H", "2C 3D 5S 9H", ["play 6H take 2C 3D", "play 6H take 5S"]),
        ("AH", "TC JD", ["play AH take TC"]),
        ("6H", "9C KD", ["play 6H"]),
        ("QH", "QC QD KD", ["play QH take QC", "play QH take QD"]),
        ("JC", "2C JD QD KD TS", ["play JC take 2C JD TS"]),
        ("JC", "QD", ["play JC"]),
        ("7H 7H", "2C 2C 4D 4D", ["play 7H take 2C 2C", "play 7H take 4D"]),
    ],
)
def test_captures(hand, table, legal):
    assert moves(position(hand, table)) == legal


@pytest.mark.parametrize(
    ("move", "rule", "message"),
    [
        ("play 9S", "card_not_held", "you do not hold 9S"),
        ("play 6H take 5D", "not_on_table", "the table has no 5D"),
        ("play 6H take 2C", "make_eleven", "a capture must make 11, and 6H and 2C make 8"),
        ("play 6H take KD", "numerals_only", "a numeral takes only numerals, not KD"),
        ("play QC take KD", "court_pairs", "a queen takes one queen"),
        ("play JC take 2C", "jack_sweeps", "a jack takes every numeral and jack on the table"),
    ],
)
def test_refusals_explain_the_rule(move, rule, message):
    refusal = refusal_of(position("6H JC QC", "2C 3D KD"), 0, move)
    assert (refusal.reason, refusal.rule) == ("ILLEGAL_MOVE", rule)
    assert refusal.message.startswith(message)


@pytest.mark.parametrize("text", ["6h", "play 6h", "H6 take 3♦, 2♣", "PLAY ۶H TAKE 3D 2C"])
def test_short_and_loose_forms(text):
    assert position("6H JC", "2C 3D").move(0, text).move == "play 6H take 2C 3D"


def test_a_short_form_that_fits_two_captures_names_them():
    refusal = refusal_of(position("6H", "2C 3D 5S"), 0, "6h")
    assert refusal.reason == "AMBIGUOUS_MOVE"
    assert refusal.facts["candidates"] == "play 6H take 2C 3D,play 6H take 5S"


@pytest.mark.parametrize("text", ["play", "6h 2c 3d", "play 6h take", "take 2c 3d", "res", "1h"])
def test_what_is_no_move(text):
    assert refusal_of(position("6H", "2C 3D"), 0, text).reason == "UNREADABLE_MOVE"


@pytest.mark.parametrize(
    ("hand", "settings", "is_sur"),
    [
        ("6H", {}, True),
        ("JH", {}, False),
        ("6H", {"stock": ""}, False),
        ("6H", {"stock": "", "last_hand_surs": True}, True),
        ("6H", {"other": ""}, True),  # judged before the last hands are dealt
    ],
)
def test_surs(hand, settings, is_sur):
    event = position(hand, "2C 3D", **settings).move(0, hand)
    assert bool(effects_of(event, SurMade)) == is_sur


@pytest.mark.parametrize(("surs_cancel", "scores"), [(True, [11, 0]), (False, [16, 5])])
def test_leftovers_go_to_the_last_taker_and_surs_cancel(surs_cancel, scores):
    offline = position("6H", "5S AD", stock="", surs_cancel=surs_cancel)
    offline.table.game.surs = [3, 1]
    offline.move(0, "6H")
    event = offline.move(1, "KS")
    assert offline.table.game.captured == [cards("6H 5S AD KS"), []]
    assert offline.table.game.scores == scores
    assert effects_of(event, PointsScored)[0] == PointsScored((0,), 1, "aces", "1 ace")


@pytest.mark.parametrize(
    ("won", "packs", "points"),
    [
        ("AH JS 2C TD", 1, 7),
        ("3C 4C 5C 6C 7C 8C", 1, 0),
        ("3C 4C 5C 6C 7C 8C 9C", 1, 7),
        ("3C 4C 5C 6C 7C 8C 9C " * 2, 2, 14),
        ("3C 4C 5C 6C 7C 8C 9C TC", 2, 0),
        (" ".join(PACK), 1, 40),
        (" ".join(PACK * 2), 2, 80),
    ],
)
def test_scoring(won, packs, points):
    assert sum(line.points for line in deal_points(cards(won), 0, packs, 40)) == points


@pytest.mark.parametrize(
    ("scores", "over"), [([52, 51], True), ([55, 55], False), ([51, 0], False)]
)
def test_the_game_needs_a_sole_leader_at_the_target(scores, over):
    game = position("6H", "").table.game
    game.scores = scores
    assert game.is_over() == over


@pytest.mark.parametrize(("courts", "allowed"), [(False, set()), (True, {Rank.QUEEN, Rank.KING})])
def test_barred_cards_never_open_the_table(courts, allowed):
    tables = [table_for("pasur", {"courts_on_table": courts}, seed=str(n)) for n in range(60)]
    opening = {card.rank for each in tables for card in each.table.game.table}
    assert {rank for rank in opening if rank >= Rank.JACK} == allowed


def test_a_prearranged_deck_may_not_open_with_a_barred_card():
    deck = [Card.C2, Card.C3, Card.C4, Card.CJ]
    deck += [card for card in PACK if card not in deck]
    with pytest.raises(InvalidRequest, match="JC among the four opening table cards"):
        table_for("pasur", decks=[{"cards": deck}])


def test_four_play_as_partners_with_two_packs_and_a_last_hand_of_five():
    offline = table_for("pasur", players=4, max_deals=1)
    game = offline.table.game
    assert game.options.packs == 2
    while game.stock:
        offline.move(game.turn, game.legal_moves(game.turn)[0].text)
    assert [len(hand) for hand in game.hands] == [5] * 4
    offline.play_out()
    assert game.scores[:2] == game.scores[2:]


def test_two_packs_need_four_players():
    with pytest.raises(InvalidRequest, match="only with four players"):
        table_for("pasur", {"packs": 2}, players=3)
