"""`varaq check-game`, run as an author runs it."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*words, folder=ROOT):
    return subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)


def check_game(*words, folder=ROOT):
    return run("-m", "varaq_service", "check-game", "--games", "12", *words, folder=folder)


@pytest.fixture
def folder(tmp_path):
    """An author's folder, whose one file is the toy game."""
    (tmp_path / "mine.py").write_text((ROOT / "tests/engine/toy.py").read_text())
    return tmp_path


def test_a_sound_game_in_one_file_passes(folder):
    done = check_game("toy", "--game", "mine.py:TOY", folder=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("ok    Nothing depends on the order of a set\nToy passes.\n")


def test_an_exception_is_shown_at_its_line_and_the_command_given_repeats_it(folder):
    lines = (folder / "mine.py").read_text().splitlines()
    number = lines.index('        return ""')
    lines[number] = "        return cards[0][:0]"
    (folder / "mine.py").write_text("\n".join(lines))
    done = check_game("toy", "--game", "mine:TOY", folder=folder)
    assert (done.returncode, done.stderr) == (1, "")
    assert "FAIL  The game's code raised IndexError" in done.stdout
    assert f'mine.py", line {number + 1}, in remark_on\n    return cards[0][:0]' in done.stdout
    assert all(f"\n{label}: " in done.stdout for label in ("Players", "Options", "Seed", "Moves"))
    again = shlex.split(done.stdout.rpartition("To repeat it: varaq check-game")[2])
    assert check_game(*again, folder=folder).stdout == done.stdout


def test_a_leak_follows_the_checks_that_passed_until_its_effect_is_announced():
    game = ["toy", "--game", "tests.engine.broken:RemarksOnAPickedRank_RULESET"]
    done = check_game(*game)
    assert done.returncode == 1
    assert done.stdout.startswith("ok    Games end")
    assert "\nFAIL  Hidden cards leak through an effect" in done.stdout
    assert check_game(*game, "--announces", "Picked").returncode == 0


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["snap"], "there is no game 'snap'"),
        (["toy", "--game", "nowhere:TOY"], "cannot load the game nowhere:TOY"),
        (["pasur", "--announces", "Sur"], "no effect whose class is 'Sur'"),
    ],
)
def test_what_cannot_be_checked_exits_with_2(words, complaint):
    done = check_game(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_a_script_checks_its_own_game_with_no_test_framework(folder):
    with (folder / "mine.py").open("a") as script:
        script.write(
            "import sys\n"
            "sys.modules.update(pytest=None, hypothesis=None)\n"
            "from varaq_service.engine.checks import check_game\n"
            "check_game(TOY, games=1)\n"
        )
    done = run("mine.py", folder=folder)
    assert done.stdout.endswith("ok    Nothing depends on the order of a set\n"), done.stderr
