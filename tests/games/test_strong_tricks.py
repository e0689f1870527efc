"""What the strong bots of Hearts, Hokm, Shelem and Spades have in common."""

from copy import deepcopy
from importlib import import_module
from itertools import islice
from random import Random

import numpy as np
import pytest

from tests.support.tables import table_for
from tests.support.tricks import easy_move, moves, strong_move
from varaq_service.cards.sight import sight_of
from varaq_service.cards.tricks import winning_position
from varaq_service.games.learned.policy import learned
from varaq_service.games.tricks import choosing
from varaq_service.games.tricks.playout import menu_of

TABLES = {
    "hearts": ("hearts", {}, 4),
    "hearts-queen": ("hearts", {"queen_breaks_hearts": True, "moon_subtracts": True}, 4),
    "hearts-jack": ("hearts", {"jack_of_diamonds": True, "points_on_first_trick": True}, 4),
    "hokm": ("hokm", {"sars_and_nars": True}, 4),
    "hokm-3": ("hokm", {"sars_and_nars": True}, 3),
    "hokm-2": ("hokm", {"sars_and_nars": True}, 2),
    "shelem": ("shelem", {}, 4),
    "shelem-options": ("shelem", {"bid_only": True, "min_bid": 5, "double_penalty": False}, 4),
    "spades": ("spades", {}, 4),
    "spades-options": ("spades", {"blind_nil": True, "nil_tricks_count": True}, 4),
}
every_table = pytest.mark.parametrize("name", TABLES)


def bot_of(name):
    return import_module(f"varaq_service.games.{TABLES[name][0]}.bot.strong")


def policy_of(name):
    game, _, players = TABLES[name]
    return learned(f"hokm-{players}" if game == "hokm" else game)


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    """Few worlds, and no trust in the policy: only the rules of the search keep it sensible."""
    monkeypatch.setattr(choosing, "MOST_WORLDS", 3)
    for bot in {bot_of(name) for name in TABLES}:
        monkeypatch.setattr(bot, "TRUST", 0)
        for worlds in {"WORLDS", "PASS_WORLDS", "BID_WORLDS"} & vars(bot).keys():
            monkeypatch.setattr(bot, worlds, 3)


def turns(name, seed, wild):
    """The table before each move of a deal. That share of the moves are random."""
    offline, chance = table_for(*TABLES[name], seed=str(seed), max_deals=1), Random(seed)
    if name == "spades-options":
        offline.table.game.hidden_hands = [0, 2]
    while not offline.table.is_over:
        yield offline
        legal = offline.table.legal_moves(offline.table.to_act()[0])
        moves(offline, chance.choice(legal).text if chance.random() < wild else easy_move(offline))


def with_hidden_cards_swapped(game, chance):
    twin, seat = deepcopy(game), game.to_act()[0]
    unseen = [other for other in range(game.players) if other != seat]
    piles = [twin.hands[other] for other in unseen]
    if hasattr(game, "stock"):
        piles += [twin.stock, *(twin.discards[other] for other in unseen)]
    buried = None
    if hasattr(game, "widow") and game.hakem != seat:
        buried = "widow" if game.hakem is None else "discards"
        piles.append(list(getattr(twin, buried)))
    hidden = [card for pile in piles for card in pile]
    chance.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    if buried:
        setattr(twin, buried, tuple(piles[-1]))
    return twin


@every_table
def test_it_moves_legally_and_the_same_wherever_the_hidden_cards_lie(name):
    swapped = 0
    for offline in turns(name, 1, wild=0.3):
        game, table, seat = offline.table.game, offline.table, offline.table.to_act()[0]
        twin = with_hidden_cards_swapped(game, Random(0))
        move = table.ruleset.strong_bot(sight_of(twin, seat), Random(0))
        assert move in game.legal_moves(seat)
        assert move.text == strong_move(offline)
        swapped += twin.hands != game.hands
    assert swapped > 20


def readings(name, seed):
    """The game and what its seat to play makes of it, at each card that has trumps settled."""
    for offline in turns(name, seed, wild=0.7):
        game, seat = offline.table.game, offline.table.to_act()[0]
        names_trumps = TABLES[name][0] == "shelem" and not game.trump
        if game.legal_moves(seat)[0].verb == "play" and not names_trumps:
            yield game, bot_of(name).reading_of(sight_of(game, seat))


def final_scores(name, game, deals):
    if TABLES[name][0] == "spades":
        return deals.scores(tuple(seat.blind for seat in game.standings), (0, 0))[0]
    return deals.scores()


@every_table
@pytest.mark.parametrize("seed", range(3))
def test_playouts_keep_to_the_rules_and_score_alike(name, seed):
    for game, reading in readings(name, seed):
        now, mask_of = reading.now, reading.ranking.mask_of
        assert now.playable() == mask_of(move.cards[0] for move in game.legal_moves(game.turn))
        assert now.taken[:, 0].tolist() == list(game.taken)
        for hand, lacks in zip(game.hands, reading.lacks, strict=False):
            assert not mask_of(hand) & lacks
    now.play(np.array([mask_of(game.tricks[-1].cards[-1:])]))
    assert final_scores(name, game, now)[:, 0].tolist() == [game.scores[n] for n in game.sides]


@every_table
def test_sampled_deals_fit_what_the_seat_knows(name):
    for game, reading in islice(readings(name, 3), 0, None, 5):
        deals, weights = reading.worlds(60, policy_of(name), Random(0))
        hands = deals.hands
        assert (list(map(len, game.hands)) == np.bitwise_count(hands).T).all()
        assert (np.bitwise_or.reduce(hands) == hands.sum(0)).all()
        assert (hands[game.turn] == reading.ranking.mask_of(game.hands[game.turn])).all()
        assert not (hands & (~deals.live | deals.buried.sum(0))).any()
        assert not (hands.T & reading.lacks[:-1]).any()
        assert (deals.turn == game.turn).all()
        assert weights.min() > 0


@every_table
def test_a_playout_sees_no_other_hand(name):
    """Or else it would count on finesses that no player can know to take."""
    for _, reading in islice(readings(name, 4), 0, None, 5):
        deals, _ = reading.worlds(20, policy_of(name), Random(0))
        menu, _ = menu_of(deals, deals.playable())
        assert (menu.situations == menu.situations[:, :1]).all()
        options = menu.options.reshape(len(menu.options), len(deals), -1)
        assert (options == options[:, :1]).all()


def takes_the_lead(game, card):
    played = [*game.trick.cards, card]
    return winning_position(played, game.trump, game.height) == len(played) - 1


def wants_no_trick(spades, seat):
    """It is on nil, or has failed and its partner is short of its bid."""
    own, partners = spades.standings[seat], spades.standings[seat ^ 2]
    return own.bid == 0 and (not own.taken or partners.taken < partners.bid)


@pytest.mark.parametrize("name", ["hokm", "shelem", "spades"])
def test_it_takes_its_partners_trick_only_to_cover_a_nil(name):
    chances = 0
    for offline in (each for seed in range(30) for each in turns(name, seed, wild=0)):
        game = offline.table.game
        played, seat = game.trick.cards, game.turn
        if len(played) != 3 or winning_position(played, game.trump, game.height) != 1:
            continue
        leads = {move.text: takes_the_lead(game, move.cards[0]) for move in game.legal_moves(seat)}
        if len(set(leads.values())) == 2:
            covers = name == "spades" and wants_no_trick(game, seat ^ 2)
            assert {leads[strong_move(offline, seed)] for seed in range(4)} == {covers}
            chances += 1
    assert chances > 5
