import hashlib
from collections import Counter

import pytest

from benchmarks.solitaire import VARIANTS, Variant, shifts
from tests.support.tables import record_of, table_for
from varaq_service.app.games.verify import verify
from varaq_service.cards.card import PACK
from varaq_service.cards.shuffle import Draw
from varaq_service.games.solitaire.cycle import Cycle
from varaq_service.table.offline import OfflineTable

MORE = [
    Variant("klondike", {"draw": 3, "redeals": 1, "vegas": True}),
    Variant("pyramid", {"redeals": 1}),
    Variant("mahjong", {"card_faces": True}),
]


@pytest.mark.parametrize("variant", VARIANTS + MORE, ids=str)
@pytest.mark.parametrize("seed", range(2))
def test_the_known_solution_wins_through_the_rules(variant, seed):
    setup, game, seats = variant.new_game(seed, winnable=True)
    deck, solution = game.solved_deal(setup.draw("deal 1"))
    assert Counter(deck) == Counter(game.pack())
    offline = OfflineTable(setup, game, seats)
    for move in solution:
        assert offline.move(0, move).move == move
    assert offline.table.seats[0].place == 1
    if not seed:
        verify(record_of(offline.table, offline.events))


@pytest.mark.parametrize(
    ("game", "options", "digest"),
    [
        ("klondike", {}, "cf0ce405ea34"),
        ("klondike", {"draw": 3, "redeals": 0}, "e68a78bd7ba0"),
        ("spider", {"suits": 4}, "6cad748eb729"),
        ("pyramid", {"packs": 2, "redeals": 0}, "5021cd2ed88b"),
        ("mahjong", {}, "3b2105ed0e2c"),
    ],
)
def test_a_draw_gives_the_deal_that_it_always_has(game, options, digest):
    """Old records and daily deals rest on this. If a solver must change, raise the revision."""
    rules = table_for(game, {**options, "winnable": False}).table.game
    decks = (rules.solved_deal(Draw(b"key", f"deal {number}")).deck for number in (1, 2))
    text = " ".join(card for deck in decks for card in deck)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == digest


def test_a_prearranged_deck_is_dealt_as_it_is():
    offline = table_for("klondike", {"winnable": True}, decks=[{"cards": PACK}])
    assert offline.events[0].effects[0].deck == PACK


def test_restacked_deals_do_not_look_arranged():
    found = shifts(Variant("klondike", {"draw": 3, "redeals": 0}), deals=15)
    assert max(map(abs, found.values())) < 1, found


@pytest.mark.parametrize(
    ("cycle", "now", "after_a_redeal"),
    [
        (Cycle(tuple(range(8)), draw=3, redeals=0), [2, 5, 7], []),
        (Cycle(tuple(range(8)), draw=3, redeals=1, drawn=4), [3, 6, 7], [2, 5]),
        (Cycle(tuple(range(3)), draw=1, redeals=None, drawn=3), [2], [0, 1]),
        (Cycle((), draw=3), [], []),
    ],
)
def test_the_cards_that_drawing_can_reach(cycle, now, after_a_redeal):
    assert list(cycle.stops()) == [(n, False) for n in now] + [(n, True) for n in after_a_redeal]
