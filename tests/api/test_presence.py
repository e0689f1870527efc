"""Who is connected. The deaths of replicas are in the fault suite."""

import socket
import sys

import pytest

from tests.support.hooks import setting
from tests.support.play import FORMS, BinarySocket, frame_of, handshake
from tests.support.rest import EASY, Rest, ok
from tests.support.server import Server, eventually


@pytest.fixture(scope="module")
def pair(shared_redis, tmp_path_factory):
    hooks = [setting("app.live.presence.LINGER_SECONDS", 0.5)]
    folder = tmp_path_factory.mktemp("presence")
    servers = [Server(folder, "--redis-url", shared_redis, hooks=hooks).launch() for _ in range(2)]
    yield [each.wait_until_listening() for each in servers]
    for each in servers:
        each.stop()


def connected(game):
    return ok(game.get("", game.spectator, withPresence=True))["presence"]["connected"]


def next_presence(stream):
    return list(stream.until(lambda each: each.HasField("presence")).presence.connected)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("other", [0, 1])
def test_either_stream_of_a_seats_own_token_counts(pair, stack, form, other):
    game = Rest(pair[other]).create(seats=[{}, {}, EASY], firstDealer=2)
    watcher, owner = (stack.enter_context(form(pair[0], game.id)) for _ in range(2))
    assert list(owner.open(game.owner, seat=1).presence.connected) == [False] * 3
    watcher.open(game.spectator)
    with form(pair[other], game.id) as first:
        assert list(first.open(game.seats[0]).presence.connected) == [True, False, False]
        assert next_presence(watcher) == [True, False, False]
        with game.stream(game.seats[1]) as frames:
            next(frames)
            assert next_presence(watcher) == connected(game) == [True, True, False]
        assert next_presence(watcher) == [True, False, False]
    assert next_presence(watcher) == [False] * 3
    eventually(lambda: connected(game.via(Rest(pair[0]))) == [False] * 3)
    assert game.state()["version"] == 1
    assert "presence" not in ok(game.get("", game.spectator))


def test_a_seat_stays_on_while_any_of_its_streams_does(pair, stack):
    game = Rest(pair[0]).create()
    watcher, stays = (stack.enter_context(BinarySocket(at, game.id)) for at in pair)
    stays.open(game.seats[0])
    eventually(lambda: connected(game) == [True, False])
    watcher.open(game.spectator)
    for server in pair:
        with BinarySocket(server, game.id) as brief:
            brief.open(game.seats[0])
    with BinarySocket(pair[1], game.id) as last:
        last.open(game.seats[1])
        assert next_presence(watcher) == [True, True]
    assert next_presence(watcher) == [True, False]
    ok(game.post(":issueToken", game.owner, seat=0))
    assert next_presence(watcher) == [False, False]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has TCP_USER_TIMEOUT")
def test_a_client_that_takes_no_more_data_is_given_up(start_server, shared_redis):
    """To TCP, a full window that never opens is as silent as a tunnel."""
    hooks = [
        setting("cli.serve.ports.UNACKNOWLEDGED_MS", 500),
        setting("app.live.presence.LINGER_SECONDS", 0),
    ]
    server = start_server("--redis-url", shared_redis, hooks=hooks)
    game = Rest(server).create(seats=[{"name": "\x01" * 128}] * 2, standIns=True, botDelay="60s")
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.http_port))
        deaf.sendall(handshake(game.id))
        deaf.recv(1000)
        deaf.sendall(frame_of(open={"token": game.seats[0]}))
        eventually(lambda: connected(game)[0])
        for verb in (":pause", ":resume") * 5:
            ok(game.post(verb, game.owner))
        eventually(lambda: not connected(game)[0])
