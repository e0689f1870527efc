"""Swap the cards that are hidden from a viewer, and all that it gets is the same."""

from random import Random

from tests.conformance.swaps import first_deals_length, replayed, seen_by, swappable, swaps_of
from tests.conformance.variants import every_variant, playthrough
from tests.support.tables import state_of
from varaq_service.app.views.events import event_message
from varaq_service.cards.refusals import Refusal
from varaq_service.cards.sight import sight_of
from varaq_service.table.bots import bot_question
from varaq_service.table.events import Cause

SWAPS = 6


@every_variant
def test_the_stock_and_other_seats_hands_start_hidden(variant):
    table = playthrough(variant).tables[0]
    for viewer in [None, *range(len(table.seats))]:
        for pile in table.game.piles(viewer):
            is_own = viewer is not None and pile.place.seat == viewer
            if pile.place.name in ("hand", "stock") and not is_own:
                assert not pile.cards, (viewer, pile)


@every_variant
def test_a_viewer_gets_the_same_when_hidden_cards_are_swapped(variant):
    played = playthrough(variant)
    length = first_deals_length(played)
    deck = played.events[0].effects[0].deck
    viewers = [None, *range(len(played.tables[0].seats))]
    chance, compared = Random(str(variant)), 0
    for attempt in range(SWAPS):
        viewer = viewers[attempt % len(viewers)]
        upto = 1 if attempt == 1 else chance.randint(1, min(length, 12 * (attempt + 1)))
        # With several packs, one copy of every card is soon in view. Then go back to before that.
        while not (hidden := swappable(deck, seen_by(viewer, played, upto))) and upto > 1:
            upto //= 2
        moves = played.events[1:upto]
        probes = probes_for(played, chance)
        original = all_it_gets(variant, deck, moves, {}, viewer, probes)
        for swap in swaps_of(hidden, chance):
            swapped = all_it_gets(variant, deck, moves, swap, viewer, probes)
            if swapped is not None:
                assert swapped == original, (viewer, upto, swap)
                compared += 1
                break
    assert compared >= SWAPS // 2 or not swappable(deck, seen_by(None, played, 1))


def probes_for(played, chance):
    moves = {move.text for t in played.sample(8) for move in t.legal_moves(t.to_act()[0])}
    return chance.sample(sorted(moves), min(len(moves), 20))


def all_it_gets(variant, deck, moves, swap, viewer, probes):
    """States, events, errors and bot moves. None if the swap rules out a move."""
    states = []
    offline = replayed(variant, deck, moves, swap, lambda t: states.append(shown(t, viewer)))
    if offline is None:
        return None
    table = offline.table
    got = {"states": states, "events": [event_message(event, viewer) for event in offline.events]}
    if viewer is not None:
        got["answers"] = [answer_to(table, viewer, text) for text in probes]
    if viewer in table.to_act():
        got["sight"] = sight_of(table.game, viewer)
        got["advice"] = bot_question(table, viewer).answer()
    return got


def shown(table, viewer):
    state = state_of(table, viewer)
    state.ClearField("shuffle_commitment")  # freshly salted for each game
    return state


def answer_to(table, seat, text):
    try:
        return table.read(seat, text, Cause.PLAYER).text
    except Refusal as refusal:
        return refusal.reason, refusal.rule, refusal.message, refusal.facts
