"""The bots of the last release, taken from git, at one table with today's."""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Container, Iterator
from importlib import import_module
from pathlib import Path

from varaq import v1 as pb
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable

RELEASE = "ce3a6d0"
_PACKAGE = "released"


class Release:
    def __init__(self) -> None:
        command = ["git", "archive", f"{RELEASE}:service/varaq_service"]
        archive = io.BytesIO(subprocess.run(command, check=True, capture_output=True).stdout)
        with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=archive) as tar:
            tar.extractall(Path(folder, _PACKAGE), filter="data")
            for source in Path(folder).rglob("*.py"):
                source.write_text(source.read_text().replace("varaq_service", _PACKAGE))
            sys.path.append(folder)
            self._new_game = import_module(f"{_PACKAGE}.app.new_game").new_game
            self._table = import_module(f"{_PACKAGE}.table.offline").OfflineTable
            self._question = import_module(f"{_PACKAGE}.table.bots").bot_question

    def play(
        self, request: pb.CreateGameRequest, today: OfflineTable, seats: Container[int]
    ) -> Iterator[tuple[int, float]]:
        """It plays those seats. After each move, it yields the seat and its CPU time."""
        old = self._table(*self._new_game(request, "game"))
        while not today.table.is_over:
            seat = today.table.to_act()[0]
            is_old = seat in seats
            question = (
                self._question(old.table, seat) if is_old else bot_question(today.table, seat)
            )
            started = time.process_time()
            move = question.answer()
            seconds = time.process_time() - started
            today.move(seat, move)
            old.move(seat, move)
            yield seat, seconds
