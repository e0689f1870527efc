from copy import deepcopy
from random import Random

import numpy as np
import pytest

from tests.support.tables import table_for
from varaq_service.cards.card import PACK, Card, cards, missing
from varaq_service.cards.sight import sight_of
from varaq_service.games.learned.policy import learned
from varaq_service.games.pasur.bot import strong as strong_module
from varaq_service.games.pasur.bot.easy import easy
from varaq_service.games.pasur.bot.piles import ONE_OF, by_rank, kind_of, pile_of
from varaq_service.games.pasur.bot.playout import menu_of
from varaq_service.games.pasur.bot.reading import sampled, worlds
from varaq_service.games.pasur.bot.strong import strong
from varaq_service.games.pasur.rules import Trail, taken_by

every_table = pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, {}),
        (2, {"last_hand_surs": True, "surs_cancel": False, "courts_on_table": True}),
        (3, {}),
        (4, {}),
        (4, {"packs": 1}),
    ],
)


def turns(players, rules, seed):
    """The game before each move of a random deal, and the move."""
    offline = table_for("pasur", rules, players, seed=str(seed), max_deals=1)
    game, chance = offline.table.game, Random(seed)
    while not offline.table.is_over:
        move = chance.choice(game.legal_moves(game.turn))
        yield game, move
        offline.move(game.turn, move.text)


def sampled_from(game, size=1):
    return sampled(sight_of(game, game.turn), size, Random(0))


def drawn(hand, other, table, stock="", won=""):
    """Seat 0 is to play, and has `won`. Seat 1 has captured all the rest."""
    offline = table_for("pasur", first_dealer=1, max_deals=1)
    game = offline.table.game
    game.hands, game.table, game.stock = [cards(hand), cards(other)], cards(table), cards(stock)
    game.captured = [cards(won), missing(PACK, cards(f"{hand} {other} {table} {stock} {won}"))]
    game.last_taker = 1
    return offline


def choice_of(bot, offline):
    game = offline.table.game
    return bot(sight_of(game, game.turn), Random(0)).text


@every_table
def test_playouts_make_the_rules_captures(players, rules):
    def by_ranks(plays):
        return {(card, *by_rank(np.array(taken))) for card, taken in plays}

    for game, _ in turns(players, rules, 1):
        _, played, taken = sampled_from(game).plays()
        plays = set(zip(played, map(tuple, taken.T), strict=True))
        legal = {
            (kind_of(move.cards[0]), tuple(pile_of(taken_by(move))[:, 0]))
            for move in game.legal_moves(game.turn)
        }
        assert plays <= legal
        assert by_ranks(plays) == by_ranks(legal)


@every_table
def test_playouts_score_as_the_rules_do(players, rules):
    for seed in range(3):
        deals = None
        for game, move in turns(players, rules, seed):
            now = sampled_from(game)
            for name in ("table", "unplayed", "points", "clubs", "surs", "took_last", "turn"):
                assert not deals or (getattr(deals, name) == getattr(now, name)).all()
            if deals and deals.cards_in_hands:
                assert (deals.passed_over == now.passed_over).all()
            deals = now
            deals.play(np.array([kind_of(move.cards[0])]), pile_of(taken_by(move)))
        assert deals.scores()[:, 0].tolist() == [game.scores[side] for side in game.sides]


def test_a_sweep_is_worth_its_score():
    everything = " ".join(card for card in PACK if card not in cards("KS KD"))
    deals = sampled_from(drawn("KS", "", "KD", won=everything).table.game)
    deals.play(np.array([kind_of(Card.SK)]), pile_of([Card.DK]))
    assert deals.scores()[:, 0].tolist() == [40, 0]


@every_table
def test_sampled_deals_hold_just_the_unseen_cards(players, rules):
    for game, _ in turns(players, rules, 2):
        deals = sampled_from(game, 3)
        assert (deals.hands[game.turn] == pile_of(game.hands[game.turn])).all()
        assert (list(map(len, game.hands)) == deals.hands.sum(1).T).all()
        in_play = pile_of([*game.stock, *(card for hand in game.hands for card in hand)])
        assert (deals.hands.sum(0) + ONE_OF[:, deals.stock].sum(1) == in_play).all()


@every_table
def test_a_playout_sees_no_other_hand(players, rules):
    for game, _ in turns(players, rules, 4):
        deals = sampled_from(game, 5)
        menu = menu_of(deals, deals.plays())
        assert (menu.situations == menu.situations[:, :1]).all()
        options = menu.options.reshape(len(menu.options), len(deals), -1)
        assert (options == options[:, :1]).all()


def test_trails_are_remembered_until_the_hands_are_refilled():
    offline = drawn("9H", "KS", "5D", stock="2S 3S 4S 5S 6S 7S 8S 9S")
    offline.move(0, "9H")
    assert offline.table.game.details(1).trails == (Trail(0, Card.H9, (Card.D5,)),)
    offline.move(1, "KS")
    assert not offline.table.game.details(1).trails


def test_a_seat_that_passed_up_a_sur_probably_lacks_the_card():
    offline = drawn("KS QC", "QD 9S", "5D", stock="6C 6D 6H 6S 7D 7H 7S 8D")
    offline.move(0, "KS")
    game = offline.table.game
    game.trails, game.turn = [Trail(0, Card.SK, (Card.D5,))], 1
    deals, weights = worlds(sight_of(game, 1), 400, learned("pasur"), Random(0))
    sixes, sevens = by_rank(deals.hands[0])[5:7] @ weights
    assert 0 < sixes < sevens / 3


@every_table
def test_it_moves_legally_wherever_random_play_leads(players, rules, monkeypatch):
    monkeypatch.setattr(strong_module, "CARDS_PLAYED_OUT", 300)
    for game, _ in turns(players, rules, 3):
        sight = sight_of(game, game.turn)
        assert strong(sight, Random(0)) in sight.legal_moves


def best_margin(offline):
    """For seat 0, by trying every line of the real rules."""
    game = offline.table.game
    if offline.table.is_over:
        return game.scores[0] - game.scores[1]
    margins = [best_margin(after(offline, move.text)) for move in game.legal_moves(game.turn)]
    return (min if game.turn else max)(margins)


def after(offline, move):
    offline = deepcopy(offline, {id(offline.table.ruleset): offline.table.ruleset})
    offline.move(offline.table.game.turn, move)
    return offline


def test_it_searches_the_last_hand_of_two_players_to_the_end():
    offline = drawn("JH 8D", "3H 4S", "8H AD 2C", won="3C 4C 5C 6C 7C 8C 9C")
    assert best_margin(after(offline, choice_of(strong, offline))) == best_margin(offline)
    assert best_margin(after(offline, choice_of(easy, offline))) < best_margin(offline)


def test_it_counts_cards_to_see_which_sur_cannot_be_made():
    # Every seven has been captured, and no eight has.
    offline = drawn("2H 3H", "8D 9S", "AD", stock="8C 8H 8S KS KD QH QD 6S")
    assert choice_of(easy, offline) == "play 2H"
    assert choice_of(strong, offline) == "play 3H"
