"""What holds for the rules of every game."""

from collections import Counter, defaultdict
from random import Random

import pytest

from tests.conformance.variants import copy_of, every_game, every_variant, playthrough
from tests.support.tables import open_table, state_of
from varaq_service.cards.effects import CardsMoved, DealStarted, PointsScored
from varaq_service.cards.piles import DECK, OFF_THE_TABLE
from varaq_service.cards.refusals import Refusal
from varaq_service.table import codec
from varaq_service.table.events import Cause, GameEnded


def viewers(table):
    return [None, *range(len(table.seats))]


@every_variant
def test_cards_are_conserved_and_effects_account_for_every_pile(variant):
    played = playthrough(variant)
    ledger = defaultdict(Counter)
    for table, event in zip(played.tables, played.events, strict=True):
        for effect in event.effects:
            if isinstance(effect, DealStarted):
                assert Counter(effect.deck) == Counter(table.game.pack())
                ledger = defaultdict(Counter, {DECK: Counter(effect.deck)})
            elif isinstance(effect, CardsMoved):
                assert Counter(effect.cards) <= ledger[effect.source], (event.version, effect)
                ledger[effect.source] -= Counter(effect.cards)
                ledger[effect.destination] += Counter(effect.cards)
        on_table = {at for at, cards in ledger.items() if cards and at.name not in OFF_THE_TABLE}
        for viewer in viewers(table)[:3]:
            piles = table.game.piles(viewer)
            assert on_table <= {pile.place for pile in piles}
            for pile in piles:
                assert pile.hidden + len(pile.cards) == ledger[pile.place].total(), pile
                assert Counter(pile.cards) <= ledger[pile.place], pile


@every_variant
def test_effects_account_for_every_point(variant):
    played = playthrough(variant)
    scores = list(played.tables[0].game.scores)
    for table, event in zip(played.tables[1:], played.events[1:], strict=True):
        for effect in event.effects:
            if isinstance(effect, PointsScored):
                assert effect.reason.isidentifier()
                assert effect.description
                for seat in effect.seats:
                    scores[seat] += effect.points
        assert scores == table.game.scores, event


@every_variant
def test_every_listed_move_is_accepted_as_written(variant):
    chance = Random(1)
    for table in playthrough(variant).sample(25):
        for seat in table.to_act():
            legal = [move.text for move in table.legal_moves(seat)]
            assert legal
            assert len(set(legal)) == len(legal)
            listed = legal + [move.text for move in table.extra_moves(seat)]
            for text in chance.sample(listed, min(len(listed), 12)):
                copy = copy_of(table)
                move = copy.read(seat, text, Cause.PLAYER)
                assert move.text == text
                if text != "undo":
                    assert copy.play(seat, move, Cause.PLAYER, 0).version == table.version + 1


@every_variant
def test_no_unlisted_move_is_accepted_and_a_refusal_changes_nothing(variant):
    positions = playthrough(variant).sample(25)
    moves = {move.text for t in positions for move in t.legal_moves(t.to_act()[0])}
    chance, refused = Random(2), 0
    for table in positions:
        before = codec.encode(table.snapshot)
        for seat in {table.to_act()[0], chance.randrange(len(table.seats))}:
            listed = {move.text for move in table.legal_moves(seat) + table.extra_moves(seat)}
            partial = table.awaits_client(seat) and not table.game.lists_every_move(seat)
            for text in chance.sample(sorted(moves), min(len(moves), 25)):
                try:
                    read = table.read(seat, text, Cause.PLAYER).text
                except Refusal as refusal:
                    outcome = refusal
                else:
                    assert read in listed or partial
                    continue
                refused += 1
                assert text not in listed
                assert outcome.rule.isidentifier()
                assert outcome.reason != "UNREADABLE_MOVE"
        assert codec.encode(table.snapshot) == before
    assert refused


@every_variant
def test_a_stored_table_plays_on_as_the_live_one_did(variant):
    played = playthrough(variant)
    for stored, after, event in zip(
        played.tables, played.tables[1:], played.events[1:], strict=False
    ):
        assert codec.decode_event(stored.setup, codec.encode(event)) == event
        if event.move != "undo":
            table = copy_of(stored)
            move = table.read(event.seat, event.move, event.cause)
            assert table.play(event.seat, move, event.cause, 0) == event
            assert table.snapshot == after.snapshot
    assert codec.decode_setup(codec.encode(played.tables[0].setup)) == played.tables[0].setup


@every_variant
def test_choices_spell_out_the_moves(variant):
    for table in playthrough(variant).sample(10):
        seat = table.to_act()[0]
        state = state_of(table, seat)
        listed = dict.fromkeys([*state.legal_moves, *state.extra_moves])
        assert [choice.move for choice in state.choices] == list(listed)
        assert "resign" in state.extra_moves
        places = {"", *OFF_THE_TABLE, *(pile.name for pile in state.piles)}
        visible = {card for pile in state.piles for card in pile.cards}
        for choice in state.choices:
            assert choice.move.split()[0] == choice.verb
            assert {getattr(choice, "from"), choice.to} <= places
            assert set(choice.cards) <= visible


@every_variant
def test_easy_bots_finish_a_deal(variant):
    offline = open_table(variant.request(max_deals=1, ante=7))
    offline.play_out()
    table, ending = offline.table, offline.events[-1].effects[-1]
    assert isinstance(ending, GameEnded)
    assert list(ending.places) == [seat.place for seat in table.seats]
    assert min(ending.places) == 1 or len(table.seats) == 1
    assert sum(ending.payouts) == 7 * len(table.seats)
    assert not table.to_act()
    with pytest.raises(Refusal, match="the game is over"):
        offline.move(0, "resign")


@every_game
def test_a_game_ends_by_its_own_rules(variant):
    offline = open_table(variant.request(max_deals=0))
    offline.play_out()
    assert offline.table.game.deal < 100


@every_game
def test_a_seed_fixes_each_deal_whatever_is_played(variant):
    def decks(events):
        return [e.deck for event in events for e in event.effects if isinstance(e, DealStarted)]

    offline = open_table(variant.request())
    offline.play_out()
    again = decks(playthrough(variant).events)
    assert decks(offline.events)[: len(again)] == again[: len(decks(offline.events))]
    assert decks(open_table(variant.request(seed="another")).events) != again[:1]


@every_game
def test_a_resigner_is_placed_last(variant):
    offline = open_table(variant.request(max_deals=1))
    offline.move(0, "resign")
    offline.play_out()
    assert offline.table.seats[0].place == max(2, len(offline.table.game.sides))
