"""Four languages at one table. `make test-clients` builds the clients first."""

import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToJson

import varaq
from tests.support.server import varaq_command
from varaq import v1 as pb

CLIENTS = Path(__file__).parents[2] / "clients"
BOTS = {
    "Python": [sys.executable, CLIENTS / "python/examples/bot.py"],
    "TypeScript": ["node", CLIENTS / "typescript/dist/examples/bot.js"],
    "Go": [CLIENTS / "go/build/bot"],
    "Java": [
        "java",
        "-cp",
        CLIENTS / "java/target/lib/*",
        CLIENTS / "java/examples/RandomBot.java",
    ],
}
DEALS = 6
MOVES_IN_A_DEAL = 4 + 52
KILL_AT_VERSION = 20


@pytest.fixture
def start_bot():
    with ExitStack() as stack:

        def start(language, address, token):
            command = [*BOTS[language], address, token]
            bot = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(bot.kill)
            return bot

        yield start


def wait_for_version(game, version, bots):
    while game.state().version < version:
        assert not [language for language, bot in bots.items() if bot.poll() is not None]
        time.sleep(0.01)


def test_four_languages_finish_a_game_across_a_restart(
    start_server, own_redis, start_bot, tmp_path
):
    server = start_server("--redis-url", own_redis)
    with varaq.Client(server.grpc) as client:
        created = client.create_game(
            "hearts",
            {"target": 1000, "passing": "HEARTS_PASSING_LEFT"},
            seats=[{"name": language} for language in BOTS],
            max_deals=DEALS,
        )
        owner = client.game(created.owner_token)
        bots = {
            language: start_bot(language, server.grpc, token)
            for language, token in zip(BOTS, created.seat_tokens, strict=True)
        }
        wait_for_version(owner, KILL_AT_VERSION, bots)
        server.kill()
        killed_at = time.time_ns()
        server.start()
        printed = [bot.communicate(timeout=120)[0] for bot in bots.values()]
        assert {name: bot.returncode for name, bot in bots.items()} == dict.fromkeys(BOTS, 0)
        record = owner.export()

    assert record.status == pb.GAME_STATUS_FINISHED
    assert printed == [f"place {seat.place}\n" for seat in record.seats]
    moves = record.events[1:]
    assert [move.version for move in moves] == list(range(2, 2 + DEALS * MOVES_IN_A_DEAL))
    assert {move.cause for move in moves} == {pb.CAUSE_PLAYER}
    before = {move.seat for move in moves if move.time.ToNanoseconds() < killed_at}
    after = {move.seat for move in moves if move.time.ToNanoseconds() > killed_at}
    assert before == after == {0, 1, 2, 3}

    path = tmp_path / "record.json"
    path.write_text(MessageToJson(record))
    verdict = varaq_command("verify", path, "--commitment", created.state.shuffle_commitment)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr
