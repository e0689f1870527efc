"""The program that `hash_order` runs: it replays games, and prints how they went."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

from msgspec import Struct, convert, json

from varaq_service.app.plugins.imports import CannotImport, import_place
from varaq_service.app.plugins.loading import plugged_in
from varaq_service.engine.checks.failure import Fault, in_words
from varaq_service.engine.checks.moments import View, as_json, view_of
from varaq_service.engine.checks.watchdog import stopping_hangs
from varaq_service.games.registry import RULESETS
from varaq_service.games.ruleset import AnyRuleset
from varaq_service.table.events import AnyEvent
from varaq_service.table.offline import OfflineTable
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Seat

MARK = "VARAQ_IS_REPLAYING"
"""In this process's environment, so that a module which checks its game on import does not."""


class Home(Struct, frozen=True):
    """Where a ruleset is found. A built-in game has only its name."""

    module: str
    file: str
    name: str


class Replay(Struct):
    home: Home
    players: int
    options: Any
    setup: Setup
    moves: list[tuple[int, str]]


class Job(Struct):
    import_path: list[str]
    patience: float
    replays: list[Replay]


def fingerprint(event: AnyEvent, view: View) -> dict[str, str]:
    parts = {
        "effects": as_json(event),
        "piles": as_json(view.piles),
        "details": view.details,
        "legal moves": as_json([move.text for move in view.legal_moves]),
    }
    return {name: hashlib.sha256(part).hexdigest()[:16] for name, part in parts.items()}


def _ruleset_at(home: Home) -> AnyRuleset:
    if not home.module:
        return RULESETS[home.name]
    try:
        module = import_place(home.file if home.module == "__main__" else home.module)
    except CannotImport:
        module = import_place(home.file)
    ruleset: AnyRuleset = getattr(module, home.name)
    return ruleset


def _fingerprints(ruleset: AnyRuleset, replay: Replay) -> Iterator[dict[str, str]]:
    def latest() -> dict[str, str]:
        table = offline.table
        return fingerprint(offline.events[-1], view_of(table, next(iter(table.to_act()), None)))

    try:
        game = ruleset.new_game(convert(replay.options, ruleset.options), replay.players)
        offline = OfflineTable(replay.setup, game, [Seat() for _ in range(replay.players)])
        yield latest()
        for seat, text in replay.moves:
            offline.move(seat, text)
            yield latest()
    except (Fault, Exception) as error:
        yield {"error": f"there it fails. {in_words(error)}"}


def main() -> None:
    job = json.decode(sys.stdin.buffer.read(), type=Job)
    sys.path[:] = job.import_path
    results = []
    with redirect_stdout(sys.stderr):
        rulesets = {home: _ruleset_at(home) for home in {replay.home for replay in job.replays}}
        for home, ruleset in rulesets.items():
            with plugged_in(ruleset), stopping_hangs(job.patience):
                results += [
                    (number, list(_fingerprints(ruleset, replay)))
                    for number, replay in enumerate(job.replays)
                    if replay.home == home
                ]
    sys.stdout.buffer.write(json.encode([fingerprints for _, fingerprints in sorted(results)]))


if __name__ == "__main__":
    main()
