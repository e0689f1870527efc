import subprocess
import sys

import pytest
from google.protobuf import json_format

import varaq
from tests.cli.pauses import bots_pauses
from tests.support.server import clean_environment, free_port
from varaq import v1 as pb
from varaq_service.cli.verify import verify

KEY = "club-key"


@pytest.fixture
def at_the_club(replicas):
    return f"--server {replicas[1].grpc} --api-key {KEY}"


def test_the_docs_client_plays_as_its_function_does_in_process(results, folder):
    port = free_port()
    code = (folder / "client.py").read_text().replace("50051", str(port))
    environment = clean_environment() | {"VARAQ_API_KEY": KEY}
    command = "hearts {} careful.py:careful easy --deals 1"
    with subprocess.Popen([sys.executable, "-c", code], env=environment) as client:
        try:
            flags = f" --grpc-port {port} --api-key {KEY} --save games"
            served = results(command.format("grpc:ada") + flags)["bots"]
        finally:
            client.kill()
    local = results(command.format("careful.py:careful"))["bots"]
    assert [bot["moveTime"]["clock"] for bot in served] == ["wall", "cpu", "wall"]
    for one, other in zip(served, local, strict=True):
        assert one["scores"] == other["scores"]
        assert one["moveTime"]["moves"] == other["moveTime"]["moves"]
    assert [verify(path, None)[0] for path in (folder / "games").iterdir()] == [True] * 3


def test_a_client_that_never_comes_stops_the_contest_and_leaves_no_game(
    arena, at_the_club, replicas
):
    ran = arena(f"hearts grpc:absent grpc:missing --timeout 1 {at_the_club}")
    assert (ran.exit_code, ran.stdout) == (1, "")
    assert "made no move in 1 s" in ran.stderr
    assert KEY not in ran.stderr
    with varaq.Client(replicas[1].grpc, KEY) as client:
        statuses = [state.status for state in client.games(player_id="absent")]
        for state in client.games(player_id="absent"):
            client.game(game_id=state.game_id).delete()
    assert statuses
    assert pb.GAME_STATUS_ACTIVE not in statuses


def test_a_key_that_the_service_does_not_know_is_refused(arena, replicas):
    ran = arena(f"pasur grpc:ada easy --server {replicas[1].grpc} --api-key wrong")
    assert ran.exit_code == 2
    assert "not an API key of this service" in ran.stderr


def test_a_strong_bot_does_not_wait_and_plays_as_it_does_in_process(results, at_the_club, folder):
    (folder / "first.py").write_text("def first(state):\n    return state.legal_moves[0]\n")
    command = "painted_poker strong first.py:first --players 2 --games 1 -o max_hand=2"
    served = results(f"{command} {at_the_club} --save games")["bots"]
    assert [bot["scores"] for bot in served] == [bot["scores"] for bot in results(command)["bots"]]
    for path in (folder / "games").iterdir():
        record = json_format.Parse(path.read_text(), pb.GameRecord())
        assert min(bots_pauses(record.events)) < 1000
