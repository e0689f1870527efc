from collections import Counter
from random import Random

import numpy as np
import pytest

from tests.support.tables import table_for
from varaq_service.cards.card import PACK, Card, cards
from varaq_service.cards.sight import sight_of
from varaq_service.cards.tricks import play_of
from varaq_service.games.hearts.bot.deals import RANKING, HeartsDeals
from varaq_service.games.hearts.bot.easy import easy
from varaq_service.games.hearts.bot.strong import reading_of, strong
from varaq_service.games.hearts.rules import SEATS_ONWARD
from varaq_service.games.learned.policy import learned

RULES = [
    {},
    {"passing": "HEARTS_PASSING_RIGHT", "queen_breaks_hearts": True, "moon_subtracts": True},
    {"passing": "HEARTS_PASSING_NONE", "jack_of_diamonds": True, "points_on_first_trick": True},
]
every_rule = pytest.mark.parametrize("rules", RULES, ids=["usual", "queen", "jack"])
mask_of = RANKING.mask_of


def turns(rules, seed):
    """The game before each move of a random deal."""
    offline, chance = table_for("hearts", rules, seed=str(seed), max_deals=1), Random(seed)
    while not offline.table.is_over:
        yield offline.table.game
        seat = offline.table.to_act()[0]
        offline.move(seat, chance.choice(offline.table.legal_moves(seat)).text)


def drawn(hands, plays="", **rules):
    """A deal with these hands, after these cards. The last hand is the rest of the pack."""
    deck = [card for hand in hands for card in cards(hand)]
    deck += [card for card in PACK if card not in deck]
    rules = {"passing": "HEARTS_PASSING_NONE", **rules}
    offline = table_for("hearts", rules, decks=[{"cards": deck}], max_deals=1)
    for card in plays.split():
        offline.move(offline.table.game.turn, card)
    return offline


def choice_of(bot, offline):
    game = offline.table.game
    return bot(sight_of(game, game.to_act()[0]), Random(0))


def worlds_of(game, size):
    return reading_of(sight_of(game, game.turn)).worlds(size, learned("hearts"), Random(0))


@every_rule
def test_a_moon_scores_in_a_playout_as_at_the_table(rules):
    clubs = " ".join(card for card in PACK if card.endswith("C"))
    offline = drawn([clubs], **rules | {"passing": "HEARTS_PASSING_NONE"})
    game = offline.table.game
    deals = HeartsDeals.dealt(np.array([[mask_of(h)] for h in game.hands]), options=game.options)
    while not offline.table.is_over:
        card = game.legal_moves(game.turn)[0].cards[0]
        deals.play(np.array([RANKING.bits[card]]))
        offline.move(game.turn, card)
    assert deals.scores()[:, 0].tolist() == game.scores
    assert game.scores[1] - game.scores[0] >= 26


@every_rule
def test_the_cards_that_it_passed_are_with_their_taker(rules):
    for game in turns(rules, 0):
        if not game.passing and len(game.trick.cards) == len(game.tricks) % 4:
            hands = worlds_of(game, 8).deals.hands
            others = np.delete(hands, (game.turn + SEATS_ONWARD[game.direction]) % 4, 0)
            assert not (others & mask_of(game.passed[game.turn])).any()


def test_a_seat_that_has_passed_already_is_dealt_a_whole_hand():
    offline = table_for("hearts")
    offline.move(0, choice_of(easy, offline).text)
    reading = reading_of(sight_of(offline.table.game, 1))
    hands = reading.worlds(5, learned("hearts"), Random(0)).deals.hands
    assert (np.bitwise_count(hands) == 13).all()


def holders_of(card, offline):
    """The percentage of the worlds' weight in which each seat has it."""
    deals, weights = worlds_of(offline.table.game, 400)
    holds = deals.hands & RANKING.bits[card] > 0
    return Counter(dict(enumerate(100 * holds @ weights / weights.sum())))


EVEN_HANDS = [
    "2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S AS",
    "5C 6C AC 5D 6D 7D 5H 6H 7H 8H 5S 6S 7S",
    "8C 9C TC 8D 9D TD JD 9H TH JH 8S 9S TS",
]


def test_a_seat_that_did_not_drop_the_queen_under_the_ace_probably_lacks_her():
    holders = holders_of(Card.SQ, drawn(EVEN_HANDS, "2C AC TC KC 5S 8S JS 2S KS AS 7S"))
    assert holders[1] < holders[3] / 3


def test_a_lead_of_unbroken_hearts_shows_a_hand_of_hearts():
    hands = [
        "2C 3C 4C 5C 6C 2D 3D 4D 5D 2S 3S 4S AH",
        "AC 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH",
        "7C 8C 9C 6D 7D 8D 9D 5S 6S 7S 8S 9S TS",
    ]
    assert not holders_of(Card.C3, drawn(hands, "2C AC 7C KC 2H"))[1]


def test_it_passes_its_losers_to_shoot_the_moon():
    offline = drawn(["AC KC QC 3D 4D 2H AH KH QH JH TH AS KS"], passing="HEARTS_PASSING_LEFT")
    assert Card.SA in choice_of(easy, offline).cards
    assert {Card.D3, Card.D4} <= set(choice_of(strong, offline).cards)


def test_it_passes_a_bare_queen_and_keeps_a_guarded_one():
    bare = drawn(["2C 5C 7C 9C 3D 6D 8D TD 2H 5H 9H 3S QS"], passing="HEARTS_PASSING_LEFT")
    assert Card.SQ in choice_of(strong, bare).cards
    guarded = drawn(["2C 5C QD KD 2H 3H AH 2S 3S 5S 7S 9S QS"], passing="HEARTS_PASSING_LEFT")
    assert Card.SQ not in choice_of(strong, guarded).cards


def test_it_takes_a_heart_to_stop_the_moon():
    hands = [
        "2C 3C 4C 5C 6C 7C 2D 3D 2S 3S 2H 3H QH",
        "AC KC AD KD QD JD TD 9D AS KS AH KH JH",
        "8C 9C TC 4D 5D 4S 5S 6S 7S QS 4H 5H 6H",
    ]
    # Seat 1 has all the points, and the queen of hearts will fall under its ace and king.
    plays = "2C AC 8C QC AD 4D 6D 2D KD 5D 7D 3D QD QS 8D 7C JD 6H TH 6C JH 5H 9H"
    offline = drawn(hands, plays)
    assert choice_of(easy, offline) == play_of(Card.H3)
    assert choice_of(strong, offline) == play_of(Card.HQ)


def test_it_keeps_the_queen_from_a_seat_that_she_would_put_out_while_it_is_behind():
    hands = [
        "2C 3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S 4S",
        "6C 7C AC 5D 6D AD 5H 6H 7H 8H 5S 6S 7S",
        "8C 9C TC JC QC 9H TH JH QH 8S 9S TS QS",
    ]
    offline = drawn(hands, "2C AC 8C KC AD")
    assert choice_of(strong, offline) == play_of(Card.SQ)
    offline.table.game.scores = [40, 88, 50, 70]
    assert choice_of(strong, offline) != play_of(Card.SQ)
    offline.table.game.scores = [70, 88, 20, 70]
    assert choice_of(strong, offline) == play_of(Card.SQ)
