"""The packages, installed into empty environments outside the checkout. `make test-install`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.server import clean_environment

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/crazy_eights"

pytestmark = pytest.mark.timeout(900)


def run(*command, **options):
    env = clean_environment()
    env.pop("PYTHONPATH", None)  # which could lead back to the checkout
    result = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=env, **options
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


def install(folder, requirement):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", "--no-compile", requirement)
    return folder / "env/bin"


def wheel_of(project, folder):
    """Built by way of the source archive, so that a file missing from either shows."""
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", project)
    (wheel,) = folder.glob("dist/*.whl")
    return wheel


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_hearts_is_played_to_the_end_and_the_bridge_solver_is_there(tmp_path, source):
    programs = install(
        tmp_path, wheel_of(ROOT, tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    )
    played = run(programs / "varaq", "play", "hearts", input="1\n" * 2000, cwd=tmp_path)
    assert "Game over." in played
    contest = run(
        programs / "varaq", "arena", "pasur", "strong", "easy", "--deals", 1, cwd=tmp_path
    )
    assert "ms cpu" in contest
    solver = "from varaq_service.games.bridge.bot import dds; print(dds.is_installed())"
    assert run(programs / "python", "-c", solver, cwd=tmp_path) == f"{sys.version_info < (3, 14)}\n"


def test_the_tutorials_game_is_installed_checked_and_played_to_the_end(tmp_path):
    programs = install(tmp_path, wheel_of(ROOT, tmp_path))
    run(programs / "pip", "install", wheel_of(EXAMPLE, tmp_path / "game"))
    run(programs / "varaq", "check-game", "crazy_eights", cwd=tmp_path)
    played = run(programs / "varaq", "play", "crazy_eights", input="1\n" * 5000, cwd=tmp_path)
    assert "Game over." in played


def test_the_commands_of_the_plugin_image_install_a_game_where_there_is_no_pip(tmp_path):
    """With folders in place of the image's, since a test has no container engine."""
    programs = install(tmp_path, wheel_of(ROOT, tmp_path))
    run(programs / "pip", "uninstall", "--yes", "pip", "setuptools")
    context = shutil.copytree(EXAMPLE, tmp_path / "context")
    recipe = (ROOT / "deploy/plugins.Dockerfile").read_text().replace("\\\n", "")
    moved = {"/src": context, "/opt/varaq": programs.parent, "/tmp/installer": tmp_path / "pip"}
    commands = re.search(r"^RUN --mount=\S+ (.*)", recipe, re.M)[1]
    commands = re.sub("|".join(moved), lambda path: str(moved[path[0]]), commands)
    script = f"PATH={programs}:$PATH PACKAGES=.; {commands}"

    run("sh", "-c", script)
    arena = (programs / "varaq", "arena", "crazy_eights", "easy", "random", "--deals", 2)
    assert "Crazy Eights" in run(*arena, cwd=tmp_path)

    (context / "crazy_eights.py").write_text("CRAZY_EIGHTS = None")
    with pytest.raises(AssertionError, match="cannot load the game"):
        run("sh", "-c", script)


def test_the_wheel_holds_the_web_table(tmp_path):
    built = {f"varaq_service/web/{file.name}" for file in ROOT.glob("service/varaq_service/web/*")}
    with ZipFile(wheel_of(ROOT, tmp_path)) as wheel:
        assert "varaq_service/web/index.html" in built <= set(wheel.namelist())


def test_the_sdk_stands_alone(tmp_path, server):
    programs = install(tmp_path, wheel_of(ROOT / "clients/python", tmp_path))
    example = (ROOT / "clients/python/README.md").read_text().split("```")[1].removeprefix("python")
    assert "1" in run(
        programs / "python", "-c", example.replace("127.0.0.1:50051", server.grpc), cwd=tmp_path
    )
    assert "redis" not in run(programs / "pip", "list")
