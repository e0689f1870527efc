import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.rest import EASY, ok
from tests.support.server import clean_environment, eventually, is_gone, varaq_command
from varaq_service.cli.terminal import coloured


def test_a_whole_game_on_a_private_service_that_leaves_nothing_behind(tmp_path):
    scratch, record = tmp_path / "tmp", tmp_path / "game.json"
    scratch.mkdir()
    typed = "help\nhint\nzz\n999\nplay 2c\nmoves\n" + "1\n" * 14
    environment = clean_environment() | {"TMPDIR": str(scratch)}
    flags = ["hearts", "--deals", 1, "--record", record]
    played = varaq_command("play", *flags, input=typed, env=environment)
    assert played.returncode == 0, played.stderr
    for said in ("Hint: pass", "is not a move", "from 1 to 286", "You must pass", "Game over."):
        assert said in played.stdout
    assert varaq_command("verify", record).returncode == 0
    assert not list(scratch.iterdir())


def test_hanging_up_stops_the_private_redis():
    command = [sys.executable, "-m", "varaq_service", "play", "pasur"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=clean_environment(), text=True, **pipes) as playing:
        eventually(lambda: "Your hand" in playing.stdout.readline())
        (redis,) = psutil.Process(playing.pid).children()
        playing.terminate()
        playing.wait(30)
    eventually(lambda: is_gone(redis))


def test_options_on_a_given_service(server):
    flags = ["-o", "packs=2", "-o", "surs-cancel=no", "--deals", 1, "--bots", "random"]
    played = varaq_command("play", "pasur", "--server", server.grpc, *flags, input="auto\n")
    assert "You and Bita" in played.stdout
    assert "Others watch with: varaq play" in played.stdout
    assert "Game over." in played.stdout


def test_joining_and_watching_by_token_with_names_kept_as_text(server, rest):
    game = rest.create(seats=[{"name": "[red]\x1b[2J"}, EASY], maxDeals=1)

    def join(token, typed=""):
        return varaq_command("play", "--server", server.grpc, "--token", token, input=typed).stdout

    assert "You left the table." in join(game.seats[0], "1\n")
    eventually(lambda: not rest.metric("varaq_streams", transport="grpc"))
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(join, game.spectator)
        eventually(lambda: rest.metric("varaq_streams", transport="grpc"), 60)
        ok(game.try_move(0, "resign"))
        watched = watching.result()
    assert "[red]�[2J: resign" in watched
    assert "Your hand" not in watched


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("snap", "The games are pasur"),
        ("hearts --players 3", "seats must number 4"),
        ("hearts -o passing=up", "cycle, left, right, across or none"),
        ("joker_rummy --players 20", "11 seats at most"),
        ("pasur --api-key é", "plain ASCII"),
        ("--token nonsense", "--token takes"),
    ],
)
def test_mistakes_are_explained(server, arguments, cause):
    result = varaq_command("play", "--server", server.grpc, *arguments.split())
    assert result.returncode == 2
    assert cause in result.stderr


def test_cards_are_coloured_by_suit():
    text = coloured("play TH take AS, as in m1")
    assert text.plain == "play T♥ take A♠, as in m1"
    assert [span.style for span in text.spans] == ["bold red", "bold default"]


def test_two_terminals_meet_by_an_invite():
    command = [sys.executable, "-u", "-m", "varaq_service", "play", "pasur", "--friends", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*command, "--deals", "1"], env=clean_environment(), text=True, **pipes
    ) as host:
        host.stdin.write("auto\n")
        host.stdin.close()
        invitation = host.stdout.readline().partition("varaq ")[2].replace("NAME", "Sara")
        guest = varaq_command(*invitation.split(), input="1\n" * 24)
        hosted = host.stdout.read()
    assert "Sara took seat 1." in hosted
    assert hosted.partition("Game over.")[2] == guest.stdout.partition("Game over.")[2] != ""
