"""Every game can be shown and narrated, and plays as it did before."""

import json
import os
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from tests.conformance.variants import every_game, every_variant, playthrough
from tests.support.tables import state_of
from varaq import v1 as pb
from varaq_service.api.json_out import to_json
from varaq_service.app.auth.permissions import Viewer
from varaq_service.app.views.events import event_message
from varaq_service.app.views.pieces import Pieced
from varaq_service.app.views.state import Views, state_message
from varaq_service.cli.play.narration import narrate

GOLDEN = Path(__file__).with_name("playthroughs")


@every_variant
def test_screens_fit_a_terminal_and_show_the_viewers_hand(variant):
    played = playthrough(variant)
    for table in [*played.sample(10), played.tables[-1]]:
        for viewer in (None, 0):
            state = state_of(table, viewer)
            lines = table.ruleset.screen(state)
            assert any(lines)
            assert max(map(len, lines)) <= 100
            for pile in state.piles:
                if pile.name == "hand":
                    assert all(card in " ".join(lines) for card in pile.cards)


@every_variant
def test_our_json_is_protobufs_json(variant):
    played = playthrough(variant)
    for table, event in list(zip(played.tables, played.events, strict=True))[::9]:
        update = pb.StreamEventsResponse(events=[event_message(event, 0)], state=state_of(table, 0))
        wanted = MessageToDict(update, always_print_fields_with_no_presence=True)
        assert json.loads(to_json(update)) == wanted
        views = Views(table)
        pieced = Pieced(
            update.DESCRIPTOR, views.events([event], 0), views.state(Viewer(0), 0, True)
        )
        assert json.loads(to_json(pieced)) == wanted
        assert pb.StreamEventsResponse.FromString(pieced.SerializeToString()) == update


@every_variant
def test_a_shared_view_is_the_view_built_alone(variant):
    for table in playthrough(variant).sample(8):
        views = Views(table)
        for viewer in [*map(Viewer, range(len(table.seats))), Viewer(), Viewer(is_owner=True)]:
            shared = pb.State.FromString(b"".join(views.state(viewer, 0, with_choices=False)))
            assert shared == state_message(table, viewer, 0)


@every_variant
def test_details_that_are_called_public_are_the_same_for_all(variant):
    games = [table.game for table in playthrough(variant).sample(8)]
    for game in filter(lambda each: each.details_are_public, games):
        assert all(game.details(seat) == game.details(None) for seat in range(game.players))


@every_game
def test_a_rule_change_shows_in_the_golden_playthrough(variant):
    """Run with UPDATE_GOLDEN=1 to accept a change, and read the diff."""
    played = playthrough(variant)
    lines = []
    for table, event in list(zip(played.tables, played.events, strict=True))[:130]:
        state = state_of(table, 0)
        lines += narrate(event_message(event, "all"), state, table.ruleset)
        if table.version % 20 == 1:
            lines += [f"    | {line}".rstrip() for line in table.ruleset.screen(state)]
    text, golden = "\n".join(lines) + "\n", GOLDEN / f"{variant}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(text, encoding="utf-8")
    assert text == golden.read_text(encoding="utf-8")
