"""Presence, chat and absence while replicas and Redis fail."""

import time

import psutil
import pytest

from tests.support.hooks import setting
from tests.support.play import BinarySocket
from tests.support.redises import Cluster, RedisProcess
from tests.support.rest import Rest, ok
from tests.support.server import eventually

QUICK = [
    setting("store.company.LEASE_MS", 2000),
    setting("app.live.company.DEATH_WATCH_SECONDS", 0.2),
]


def ignore(*arguments):
    pass


def until_presence_is(stream, *wanted):
    stream.until(lambda each: tuple(each.presence.connected) == wanted)


@pytest.fixture
def store(request, stack, tmp_path):
    return stack.enter_context(getattr(request, "param", RedisProcess)(tmp_path))


@pytest.fixture
def seated(store, stack, start_server):
    """A game with chat, and each seat's stream on a server of its own."""

    def seat(hooks):
        servers = [start_server("--redis-url", store.url, hooks=hooks) for _ in range(2)]
        game = Rest(servers[0]).create(chat="CHAT_TEXT")
        streams = [stack.enter_context(BinarySocket(each, game.id)) for each in servers]
        for stream, token in zip(streams, game.seats, strict=True):
            stream.open(token)
        until_presence_is(streams[0], True, True)
        return game, servers, streams

    return seat


@pytest.mark.parametrize("store", [RedisProcess, Cluster], indirect=True)
def test_a_dead_replicas_players_go_off(seated):
    game, servers, streams = seated(QUICK)
    streams[1].send(say={"text": "last words"})
    assert streams[0].news().messages[0].text == "last words"
    servers[1].kill()
    until_presence_is(streams[0], True, False)
    assert ok(game.get("", game.owner, withPresence=True))["presence"]["connected"] == [True, False]


def test_a_replica_that_was_taken_for_dead_brings_its_players_back(seated):
    _, servers, streams = seated(QUICK)
    process = psutil.Process(servers[1].process.pid)
    process.suspend()
    try:
        until_presence_is(streams[0], True, False)
    finally:
        process.resume()
    until_presence_is(streams[0], True, True)


def test_a_drained_replicas_players_do_not_wait_for_its_lease(seated):
    _, servers, streams = seated([setting("store.company.LEASE_MS", 3_600_000)])
    servers[1].process.terminate()
    assert streams[1].ending() == "SHUTTING_DOWN"
    streams[1].close()
    until_presence_is(streams[0], True, False)


def test_chat_and_presence_outlast_a_restart_of_redis(store, seated):
    game, _, streams = seated(QUICK)
    ok(game.post("/messages", game.seats[0], text="before"))
    store.kill()
    time.sleep(2.5)
    store.start()
    eventually(
        lambda: game.post("/messages", game.seats[0], text="after", requestId="a").is_success
    )
    heard = []
    while len(heard) < 2:
        heard += [each.text for each in streams[1].news().messages]
    assert heard == ["before", "after"]
    eventually(
        lambda: all(ok(game.get("", game.owner, withPresence=True))["presence"]["connected"])
    )


def test_an_outage_does_not_count_as_time_away(store, start_server):
    hooks = [setting("table.absence.LONGEST_ABSENCE", 4000)]
    game = Rest(start_server("--redis-url", store.url, hooks=hooks)).create(
        standIns=True, ante=5, botDelay="60s"
    )
    ok(game.post(":leave", game.seats[0]))
    store.kill()
    time.sleep(5)
    store.start()
    eventually(lambda: game.get("", game.owner).is_success)
    assert game.state(wait="1s")["status"] == "GAME_STATUS_ACTIVE"
    assert game.final_state()["seats"][0]["resigned"]


def test_a_server_that_has_yet_to_hear_of_a_message_does_not_repeat_it(store, start_server):
    deaf = setting("app.live.company.Companies.on_message", ignore)
    server = start_server("--redis-url", store.url, hooks=[deaf])
    game = Rest(server).create(chat="CHAT_TEXT")
    with BinarySocket(server, game.id) as first, BinarySocket(server, game.id) as resumed:
        first.open(game.seats[0])
        ok(game.post("/messages", game.seats[0], text="one"))
        assert not resumed.open(game.seats[1], after_message=1).messages
        resumed.send(say={"text": "two"})
        assert [each.text for each in resumed.until(lambda each: each.messages).messages] == ["two"]
