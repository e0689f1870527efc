"""Replays games recorded elsewhere, if a folder of them is at hand.

Set RECORDED_GAMES to a folder of `<game>[-source].jsonl.gz` files.
"""

import gzip
import json
import os
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

from tests.support.tables import open_table, refusal_of
from varaq import v1 as pb
from varaq_service.games.registry import RULESETS

FOLDER = Path(os.environ.get("RECORDED_GAMES", Path(__file__).parents[3] / "shared/games"))


@pytest.mark.parametrize("game", RULESETS)
def test_recorded_games_replay_without_a_difference(game):
    paths = [*FOLDER.glob(f"{game}.jsonl.gz"), *FOLDER.glob(f"{game}-*.jsonl.gz")]
    if not paths:
        pytest.skip(f"there are no recorded games of {game} in {FOLDER}")
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                replay(json.loads(line))


def replay(record):
    offline = open_table(ParseDict(record["create"], pb.CreateGameRequest()))
    table = offline.table
    for number, step in enumerate(record["steps"]):
        place, seat = (record["id"], number), step["seat"]
        if "legal" in step or "legal_includes" in step:
            listed = sorted(move.text for move in table.legal_moves(seat))
            assert listed == sorted(step.get("legal", listed)), place
            assert set(step.get("legal_includes", [])) <= set(listed), place
        for text in step.get("refused", []):
            refusal_of(offline, seat, text)
        assert offline.move(seat, step["move"]).move == step["move"], place
        assert table.game.scores == step.get("scores", table.game.scores), place
    assert table.is_over == record["finished"], record["id"]
    if table.is_over:
        assert [seat.place for seat in table.seats] == record["places"], record["id"]
