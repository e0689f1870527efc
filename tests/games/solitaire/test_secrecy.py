"""Cards that were never turned up can lie in any order, and a client gets the same.

The conformance suite swaps cards in the deck, and replays. This swaps them where they lie, after a
game with undos in it.
"""

from random import Random

import pytest

from tests.games.solitaire.positions import moves
from tests.support.tables import state_of, table_for
from varaq_service.app.views.events import event_message
from varaq_service.cards.refusals import Refusal
from varaq_service.table.bots import hint_question
from varaq_service.table.events import Cause

PROBES = {
    "klondike": [f"move t7 t{n} {count}" for n in range(1, 7) for count in (2, 3)],
    "spider": [f"move t1 t{n} {count}" for n in range(2, 11) for count in (2, 3)],
    "pyramid": ["remove waste", "remove p1 waste", "redeal"],
    "mahjong": [f"remove p{n} p{n + 100}" for n in range(1, 45)],
}


def still_hidden(game, tables):
    """The positions in the deck of the cards that no table has shown."""
    unseen, start = [], 0
    hidden = [{pile.name: pile.hidden for pile in state.piles} for state in tables]
    opening = [pile for pile in tables[0].piles if pile.name != "stock"]
    for pile in opening:
        unseen += range(start, start + min(counts[pile.name] for counts in hidden))
        start += pile.hidden + len(pile.cards)
    size = len(game.pack())
    return [*unseen, *range(size - min(counts.get("stock", 0) for counts in hidden), size)]


def answer_to(table, text):
    try:
        return table.read(0, text, Cause.PLAYER).text
    except Refusal as refusal:
        return refusal.message, refusal.facts


def all_it_gets(game, options, deck, last_moves=()):
    offline, chance = table_for(game, options, decks=[{"cards": deck}]), Random(game)
    table, got = offline.table, []
    for number in range(1, 25):
        state = state_of(table, 0)
        state.ClearField("shuffle_commitment")
        hint = hint_question(table, 0).answer()
        got.append((state, hint, [answer_to(table, text) for text in PROBES[game]]))
        ordinary = [move for move in moves(offline) if move != "shuffle"]
        offline.move(0, chance.choice(ordinary) if number % 3 else "undo")
    for move in last_moves:
        offline.move(0, move)
    return got, [event_message(event, 0) for event in offline.events]


@pytest.mark.parametrize(
    ("game", "options", "last_moves"),
    [
        ("klondike", {}, []),
        ("spider", {}, []),
        ("pyramid", {"packs": 2}, []),
        ("mahjong", {"shuffles": 1}, ["shuffle", "undo"]),
        ("mahjong", {"card_faces": True}, []),
    ],
)
def test_a_client_gets_the_same_whatever_is_face_down(game, options, last_moves):
    rules, chance = table_for(game, options).table.game, Random(1)
    deck = chance.sample(rules.pack(), len(rules.pack()))
    original = all_it_gets(game, options, deck, last_moves)
    unseen = still_hidden(rules, [state for state, _, _ in original[0]])
    assert len(unseen) >= 20
    mixed = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    other = [deck[mixed.get(index, index)] for index in range(len(deck))]
    assert other != deck
    assert all_it_gets(game, options, other, last_moves) == original
