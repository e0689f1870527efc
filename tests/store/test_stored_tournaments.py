"""What a release stored of a tournament must open in every later one, with the same seating.

UPDATE_GOLDEN=1 adds a sample of any kind of event that has none in the present format.
"""

import json
import os
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from tests.support.rest import EASY
from varaq import v1 as pb
from varaq_service.app.tournaments import present, tables
from varaq_service.app.tournaments.credentials import Visitor
from varaq_service.app.tournaments.new_plan import new_plan
from varaq_service.store.tournaments import StoredTournament
from varaq_service.table import codec
from varaq_service.table.offline import OfflineTable
from varaq_service.table.table import Table
from varaq_service.tournaments.plan import Plan
from varaq_service.tournaments.progress import Progress, Report, TableProgress
from varaq_service.tournaments.results import TableResult

FOLDER = Path(__file__).with_name("formats") / "tournaments"
EVENTS = {"pairs": (5, 2), "teams": (3, 4), "individual": (9, 1)}


def shown(plan, progress):
    return present.tournament(StoredTournament(plan, progress, b""), Visitor(is_owner=True))


def new_sample(format):
    """An event in its second round, and a game and a report of its first."""
    entries, members = EVENTS[format]
    fields = {"entries": [{"seats": [EASY] * members}] * entries, "boardsPerRound": 1}
    request = pb.CreateTournamentRequest(format=f"TOURNAMENT_FORMAT_{format.upper()}")
    plan = new_plan(ParseDict(fields, request), "00_" + "a" * 18, "", 1000, now=0)
    progress = Progress().turned_over(plan, 0)
    for parts in tables.new_games(plan, 1, now=0):
        offline = OfflineTable(*parts)
        offline.play_out()
        report = tables.report(offline.table, parts.setup.tournament_table, offline.events)
        progress = progress.hearing(TableProgress(report.result, True), 0)
    progress = progress.turned_over(plan, 0)
    stored = {
        "plan": plan,
        "progress": progress,
        "report": report,
        "setup": offline.table.setup,
        "snapshot": offline.table.snapshot,
    }
    encoded = {name: codec.encode(value).hex() for name, value in stored.items()}
    encoded |= {name: codec.encode(stored[name], codec.FORMAT).hex() for name in ("plan", "setup")}
    return encoded | {"shown": MessageToDict(shown(plan, progress))}


@pytest.mark.parametrize("format", EVENTS)
def test_every_kind_of_event_has_a_sample_in_the_present_format(format):
    path = FOLDER / f"{codec.FORMAT}-{format}.json"
    if os.environ.get("UPDATE_GOLDEN") and not path.exists():
        path.write_text(json.dumps(new_sample(format)) + "\n")
    assert path.exists()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_stored_event_opens_whole(path):
    sample = json.loads(path.read_text())
    expected = ParseDict(sample.pop("shown"), pb.Tournament())
    stored = {name: bytes.fromhex(text) for name, text in sample.items()}
    plan, report = codec.decode(Plan, stored["plan"]), codec.decode(Report, stored["report"])
    assert shown(plan, codec.decode(Progress, stored["progress"])) == expected
    assert [each.board for each in report.played] == plan.boards_of(1)
    setup = codec.decode_setup(stored["setup"])
    game = Table(setup, codec.decode_snapshot(setup, stored["snapshot"]))
    assert setup.game_id == tables.game_id(plan, 1, setup.tournament_table.table)
    assert game.snapshot.is_sealed
    assert tables.caught_up(TableResult(1, setup.tournament_table.table, ()), game) == report.result
