"""What a release stored must open in every later one. The files in `formats/` never change.

UPDATE_GOLDEN=1 adds a file for any game that has none in the present format.
"""

import json
import os
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from tests.conformance.variants import copy_of, every_game, playthrough
from tests.support.tables import record_of
from varaq import v1 as pb
from varaq_service.app.games.verify import verify
from varaq_service.table import codec
from varaq_service.table.events import Cause
from varaq_service.table.table import Table

FOLDER = Path(__file__).with_name("formats")
VERSIONS = 14


def abandoned_record(table, events):
    return record_of(table, [*events, table.abandon(Cause.OWNER, 0)])


@every_game
def test_every_game_has_a_sample_in_the_present_format(variant):
    path = FOLDER / f"{codec.FORMAT}-{variant}.json"
    if os.environ.get("UPDATE_GOLDEN") and not path.exists():
        played = playthrough(variant)
        last = min(VERSIONS, len(played.events) - 1)
        table, events = copy_of(played.tables[last - 1]), played.events[:last]
        sample = {
            "setup": codec.encode(table.setup, table.setup.format).hex(),
            "snapshot": codec.encode(table.snapshot).hex(),
            "events": [codec.encode(event).hex() for event in events],
            "record": MessageToDict(abandoned_record(table, events)),
        }
        path.write_text(json.dumps(sample) + "\n")
    assert path.exists()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_stored_game_opens_whole_and_its_record_verifies(path):
    sample = json.loads(path.read_text())
    setup = codec.decode_setup(bytes.fromhex(sample["setup"]))
    table = Table(setup, codec.decode_snapshot(setup, bytes.fromhex(sample["snapshot"])))
    events = [codec.decode_event(setup, bytes.fromhex(event)) for event in sample["events"]]
    record = ParseDict(sample["record"], pb.GameRecord())
    assert abandoned_record(copy_of(table), events) == record
    verify(record)
    seat = table.to_act()[0]
    events.append(table.play(seat, table.legal_moves(seat)[0], Cause.PLAYER, 0))
    verify(record_of(table, events) if table.is_over else abandoned_record(table, events))
