"""A game plays the same in processes whose sets are in other orders, as two replicas' are."""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec import json, to_builtins

from varaq_service.engine.checks import other_process
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.other_process import Home, Job, Replay, fingerprint
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.games.ruleset import AnyRuleset

# Two, since a small set can be in the same order by luck.
_HASH_SEEDS = ("1", "2")


def check_hash_order(plays: Sequence[Playthrough], most_moves: int, patience: float) -> str | None:
    """Returns why it could not be tried, if it could not."""
    rulesets = {play.variant.ruleset for play in plays}
    try:
        homes = {ruleset: _home_of(ruleset) for ruleset in rulesets}
    except LookupError:
        return "another process cannot import the ruleset, which is at the top level of no module"
    replays = [_replay(play, homes[play.variant.ruleset], most_moves) for play in plays]
    job = json.encode(Job(sys.path, patience, replays))
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(lambda hash_seed: _run(job, hash_seed), _HASH_SEEDS))
    for hash_seed, run in zip(_HASH_SEEDS, runs, strict=True):
        if run.returncode:
            last_words = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return f"another process could not run the game: {last_words}"
        results = json.decode(run.stdout, type=list[list[dict[str, str]]])
        for play, fingerprints in zip(plays, results, strict=True):
            with play.examined():
                _compare(play, fingerprints, hash_seed)
    return None


def _home_of(ruleset: AnyRuleset) -> Home:
    if not ruleset.is_plugin:
        return Home("", "", ruleset.name)
    own = ruleset.forms[0].__module__
    for name in sorted(sys.modules, key=lambda name: (name != own, name == "__main__")):
        members = getattr(sys.modules.get(name), "__dict__", {})
        for attribute, value in list(members.items()):
            if value is ruleset and members.get("__file__"):
                return Home(name, members["__file__"], attribute)
    raise LookupError


def _replay(play: Playthrough, home: Home, most_moves: int) -> Replay:
    options = to_builtins(play.variant.ruleset.options(**dict(play.variant.changes)))
    setup, moves = play.quick_setup, play.moves[:most_moves]
    return Replay(home, play.variant.players, options, setup, moves)


def _run(job: bytes, hash_seed: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [sys.executable, "-m", other_process.__name__],
        input=job,
        env=os.environ | {"PYTHONHASHSEED": hash_seed, other_process.MARK: "1"},
        capture_output=True,
        check=False,
    )


def _compare(play: Playthrough, fingerprints: list[dict[str, str]], hash_seed: str) -> None:
    for index, theirs in enumerate(fingerprints):
        play.cursor, moment = index, play.moments[index]
        viewer = moment.to_act[0] if moment.to_act else None
        ours = fingerprint(play.events[index], moment.views[viewer])
        if ours != theirs:
            parts = (f"its {part} differ" for part in ours if ours[part] != theirs.get(part))
            raise Fault(
                f"The game plays differently in another process (PYTHONHASHSEED={hash_seed}): "
                f"{theirs.get('error') or next(parts)}. The order of a set, and hash() of a text, "
                "change from one process to the next. Use sorted(), a list or dict.fromkeys()."
            )
