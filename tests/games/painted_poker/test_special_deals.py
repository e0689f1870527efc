"""The deals that come too late in a game for the conformance suite's short games to reach."""

from random import Random

import pytest

from tests.conformance.variants import copy_of
from tests.support.tables import state_of, table_for
from varaq_service.app.views.events import event_message
from varaq_service.cards.sight import sight_of
from varaq_service.cli.play.narration import narrate
from varaq_service.engine.checks.attempts import answers_to
from varaq_service.games.painted_poker.deals import Kind
from varaq_service.games.painted_poker.rules import CARDS
from varaq_service.table import codec
from varaq_service.table.bots import bot_question, hint_question

PLAYERS, HAND = 3, 3
FIRST_DEAL = {Kind.DARK: 8, Kind.MISERE: 11, Kind.GOLDEN: 14}
VIEWERS = [None, *range(PLAYERS)]
PROBES = [*CARDS, *(f"play {card}" for card in CARDS), "JK H", *(f"bid {n}" for n in range(5))]


def reach(kind, deck):
    """A game at the start of its first deal of that kind, which is dealt from `deck`."""
    decks = [{"cards": CARDS}] * (FIRST_DEAL[kind] - 1) + [{"cards": deck}]
    first_dealer = -FIRST_DEAL[kind] % PLAYERS  # so that the last seat deals this one
    offline = table_for(
        "painted_poker", {"max_hand": HAND}, PLAYERS, decks=decks, first_dealer=first_dealer
    )
    while offline.table.game.kind is not kind:
        move_on(offline)
    return offline


def move_on(offline):
    seat = offline.table.game.turn
    return offline.move(seat, bot_question(offline.table, seat).answer())


def shown(table, viewer):
    state = state_of(table, viewer)
    state.ClearField("shuffle_commitment")  # freshly salted for each game
    return state


def all_it_gets(offline, viewer):
    table = offline.table
    got = [shown(table, viewer), [event_message(event, viewer) for event in offline.events]]
    if viewer in table.to_act():
        got += [answers_to(table.game, viewer, text) for text in PROBES]
        got += [sight_of(table.game, viewer), hint_question(table, viewer).answer()]
    return got


@pytest.mark.parametrize("deck", [CARDS[::-1], (*CARDS[:9], "JK", *CARDS[9:-1])])
def test_in_the_dark_nobody_learns_anything_until_all_have_bid(deck):
    one, other = reach(Kind.DARK, CARDS), reach(Kind.DARK, deck)
    for _ in range(PLAYERS):
        for viewer in VIEWERS:
            assert all_it_gets(one, viewer) == all_it_gets(other, viewer)
        assert move_on(one).move == move_on(other).move
    for viewer in VIEWERS:
        assert all_it_gets(one, viewer) != all_it_gets(other, viewer)


def test_the_last_dark_bid_shows_each_seat_its_own_hand_and_everyone_the_trump():
    offline = reach(Kind.DARK, CARDS)
    assert not state_of(offline.table, 1).painted_poker.HasField("trump")
    event = [move_on(offline) for _ in range(PLAYERS)][-1]
    effects = event_message(event, 1).effects
    turned = [each.cards_shown for each in effects if each.HasField("cards_shown")]
    assert [(each.place.name, each.cards, each.hidden) for each in turned] == [
        ("hand", [], 3),
        ("hand", ["4C", "5C", "6C"], 0),
        ("hand", [], 3),
        ("trump", ["TC"], 0),
    ]
    assert state_of(offline.table).painted_poker.trump == "C"


@pytest.mark.parametrize("kind", FIRST_DEAL)
def test_a_special_deal_keeps_other_hands_secret(kind):
    deck = Random(1).sample(CARDS, len(CARDS))
    # Seat 0's hand and the trump card stay where they are.
    swapped = [*deck[:3], *deck[10:16], deck[9], *deck[3:9], *deck[16:]]
    games = reach(kind, deck), reach(kind, swapped)
    for offline in games:
        while offline.table.game.bidding:
            move_on(offline)
    assert all_it_gets(games[0], 0) == all_it_gets(games[1], 0)
    assert all_it_gets(games[0], 1) != all_it_gets(games[1], 1)


@pytest.mark.parametrize(
    ("kind", "words"), [(Kind.DARK, "dark"), (Kind.MISERE, "misère"), (Kind.GOLDEN, "golden")]
)
def test_a_special_deal_can_be_stored_shown_and_narrated(kind, words):
    offline = reach(kind, CARDS[::-1])
    table = offline.table
    told = narrate(event_message(offline.events[-1], 0), state_of(table, 0), table.ruleset)
    assert words in " ".join(told)
    while table.game.deal == FIRST_DEAL[kind]:
        assert copy_of(table).snapshot == table.snapshot
        for viewer in VIEWERS:
            assert words in table.ruleset.screen(state_of(table, viewer))[0]
        event = move_on(offline)
        assert codec.decode_event(table.setup, codec.encode(event)) == event
