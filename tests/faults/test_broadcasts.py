"""Replicas are told of each other's commits, and show one only when it is safe to."""

import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.play import BinarySocket
from tests.support.redises import RedisProcess
from tests.support.rest import Rest
from tests.support.server import eventually
from varaq_service.store import keys


@pytest.fixture
def primary(stack, tmp_path):
    return stack.enter_context(RedisProcess(tmp_path))


@pytest.fixture
def replica(stack, tmp_path, primary):
    replica = stack.enter_context(RedisProcess(tmp_path, f"replicaof 127.0.0.1 {primary.port}"))
    eventually(lambda: primary.has_caught_up(1))
    return replica


@pytest.fixture
def seated(stack, start_server, primary):
    """A game, and each seat's stream on a server of its own."""

    def seat(*flags):
        servers = [start_server("--redis-url", primary.url, *flags) for _ in range(2)]
        game = Rest(servers[0]).create()
        streams = [stack.enter_context(BinarySocket(each, game.id)) for each in servers]
        before = reads(primary)
        states = [each.open(token).state for each, token in zip(streams, game.seats, strict=True)]
        eventually(lambda: reads(primary) == before + 2)  # each reads once it has subscribed
        return game, streams, states

    return seat


def reads(redis):
    return redis.client.info("commandstats").get("cmdstat_lrange", {}).get("calls", 0)


@pytest.mark.parametrize("is_replicated", [False, True])
def test_a_table_spread_over_servers_is_played_with_no_read(request, primary, is_replicated):
    if is_replicated:
        request.getfixturevalue("replica")
    game, streams, states = request.getfixturevalue("seated")()
    before, calls = reads(primary), primary.client.info("commandstats")["cmdstat_hmget"]["calls"]
    for number in range(40):
        streams[number % 2].send(move={"move": states[number % 2].legal_moves[0]})
        states = [each.news().state for each in streams]
    assert reads(primary) == before
    # Each commit and each load begins with one, so no commit has met a stale copy either.
    assert primary.client.info("commandstats")["cmdstat_hmget"]["calls"] == calls + 40
    assert [list(each.legal_moves) for each in states] == [
        game.state(seat)["legalMoves"] for seat in (0, 1)
    ]


def test_a_commit_is_not_shown_before_redis_replicas_have_it(primary, replica, seated):
    game, (_, other), states = seated("--redis-replicas", 1)
    with ThreadPoolExecutor() as pool:
        with replica.frozen():
            moving = pool.submit(game.try_move, 0, states[0].legal_moves[0])
            eventually(lambda: primary.client.llen(keys.game_keys(game.id).log) == 2)
            with pytest.raises(TimeoutError):
                other.socket.recv(1.5)
        moving.result()
    assert [event.version for event in other.news().events] == [2]


@pytest.mark.parametrize("flaw", [None, "previous", "server", "layout"])
def test_only_a_commit_that_follows_on_the_same_redis_is_believed(primary, seated, flaw):
    """It is told of a commit that Redis does not have: that of a twin game."""
    game, (stream, _), _ = seated()
    twin = game.rest.create()
    twin.move()
    name, twins = keys.game_keys(game.id).game, keys.game_keys(twin.id)
    snapshot, event = (
        primary.client.hget(twins.game, "snapshot"),
        primary.client.lindex(twins.log, 1),
    )
    head = {
        "layout": 1,
        "previous": primary.client.hget(name, "commit"),
        "commit": b"its own.",
        "server": primary.client.info("server")["run_id"].encode(),
    }
    if flaw:
        head[flaw] = 2 if flaw == "layout" else b"another"
    before = reads(primary)
    message = struct.pack(">8sB8s8s40sI", b"stranger", *head.values(), len(snapshot))
    primary.client.spublish(name, message + snapshot + event)
    if flaw:
        eventually(lambda: reads(primary) == before + 2)
        game.move(0, "resign")
    assert (stream.news().events[0].move == "resign") == bool(flaw)


def test_a_new_stream_is_not_shown_a_commit_that_redis_has_lost(primary, seated, stack):
    game, (stream, _), _ = seated()
    names = keys.game_keys(game.id)[:2]
    backup = [primary.client.dump(name) for name in names]
    game.move()
    assert stream.news().state.version == 2
    for name, value in zip(names, backup, strict=True):
        primary.client.restore(name, 0, value, replace=True)
    fresh = stack.enter_context(BinarySocket(stream.server, game.id))
    assert fresh.open(game.spectator).state.version == 1
    assert stream.ending() == "STALE_VERSION"
    game.move(0, "resign")
    assert fresh.news().events[0].move == "resign"
