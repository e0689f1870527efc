"""A reader who copies the tutorial's blocks gets the package in examples/."""

import re
from pathlib import Path

from tests.support.server import varaq_command

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/crazy_eights"


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)


def written_lines(text):
    return [line for line in text.splitlines() if line]


def test_the_blocks_are_the_examples_files():
    *rules, _first_ruleset, bot_and_ruleset = blocks("py")
    source = (EXAMPLE / "crazy_eights.py").read_text()
    assert written_lines("".join([*rules, bot_and_ruleset])) == written_lines(source)
    assert len(source.splitlines()) <= 120
    assert blocks("toml") == [(EXAMPLE / "pyproject.toml").read_text()]


def check(source, folder):
    (folder / "crazy_eights.py").write_text(source)
    game = "crazy_eights.py:CRAZY_EIGHTS"
    return varaq_command("check-game", "crazy_eights", "--game", game, cwd=folder)


def test_the_game_passes_before_it_has_a_bot(tmp_path):
    assert check("".join(blocks("py")[:-1]), tmp_path).stdout.endswith("Crazy Eights passes.\n")


def test_the_leak_that_the_reader_is_told_to_make_is_caught(tmp_path):
    checked = check("".join(blocks("py")[:-1]).replace(", seen_by=(seat,)", ""), tmp_path)
    assert checked.returncode == 1
    assert "seen_by" in checked.stdout.partition("FAIL")[2]
