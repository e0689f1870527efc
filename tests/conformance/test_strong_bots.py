"""Strong bots think in other processes, and must make the same moves there."""

import os
import pickle
import subprocess
import sys

from tests.conformance.variants import USUAL, playthrough
from varaq_service.table.bots import hint_question


def decisions(played):
    """The versions at which a seat has a choice, each with that seat."""
    tables = (table for table in played.tables if not table.is_over)
    turns = ((table, table.to_act()[0]) for table in tables)
    return [(table.version, seat) for table, seat in turns if len(table.legal_moves(seat)) > 1]


def test_another_process_makes_the_same_moves():
    questions = []
    for played in map(playthrough, USUAL):
        choices = decisions(played)
        version, seat = choices[len(choices) // 2]
        questions.append(hint_question(played.tables[version - 1], seat))
    program = "import pickle, sys\nfor each in pickle.load(sys.stdin.buffer): print(each.answer())"
    elsewhere = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(questions),
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert elsewhere.stdout.decode().splitlines() == [each.answer() for each in questions]
