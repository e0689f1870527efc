"""Clocks stand still while nobody can move, and at no other time."""

import time
from contextlib import contextmanager

import pytest

from tests.support.redises import RedisProcess
from tests.support.rest import EASY, Rest
from tests.support.server import eventually

OUTAGE = 6
CLOCK = {"turn": "2s", "bank": "3s", "maxTimeouts": 1}


@contextmanager
def redis_stopped(store, server):
    store.kill()
    yield
    store.start()


@contextmanager
def redis_frozen(store, server):
    with store.frozen():
        yield


@contextmanager
def redis_full(store, server):
    store.client.config_set("maxmemory", 1)
    yield
    store.client.config_set("maxmemory", 0)


@contextmanager
def service_stopped(store, server):
    server.kill()
    yield
    server.start()


def seconds_left(game):
    seat = game.state()["seats"][0]
    return sum(float(seat[part].removesuffix("s")) for part in ("timeLeft", "bankLeft"))


@pytest.mark.parametrize("outage", [redis_stopped, redis_frozen, redis_full, service_stopped])
def test_a_seat_has_its_time_back_after_an_outage(stack, tmp_path, start_server, outage):
    store = stack.enter_context(RedisProcess(tmp_path))
    server = start_server("--redis-url", store.url)
    rest = Rest(server)
    long = rest.create(clock={"turn": "1s", "bank": "60s"})
    moved, idle = rest.create(clock=CLOCK), rest.create(clock=CLOCK)
    # Here a bot's turn is due before the client's deadline, though both are to act.
    passing = rest.create("hearts", seats=[{}, *[EASY] * 3], clock=CLOCK, botDelay="4s")
    before = seconds_left(long)
    with outage(store, server):
        time.sleep(OUTAGE)
    eventually(lambda: long.get("", long.owner).is_success)
    assert before - 2 < seconds_left(long) < before + 2
    assert long.move(0)["state"]["seats"][0]["bankLeft"] > "58s"
    assert moved.move(0)["version"] == 2
    assert not passing.move(0)["state"]["seats"][0]["resigned"]
    assert idle.state()["version"] == 1
    assert idle.final_state()["seats"][0]["resigned"]
    assert not [line for line in server.log() if line["level"] == "error"]


def test_a_full_redis_shows_its_clocks_standing(start_server, stack, tmp_path):
    store = stack.enter_context(RedisProcess(tmp_path))
    game = Rest(start_server("--redis-url", store.url)).create(clock={"turn": "60s"})
    with redis_full(store, None):
        waited = game.state(1, wait="5s")["seats"][0]["timeLeft"]
        assert float(waited.removesuffix("s")) > 58


def test_clocks_run_on_while_any_replica_is_up(start_server, own_redis):
    doomed, heir = (start_server("--redis-url", own_redis) for _ in range(2))
    game = Rest(doomed).create(clock={"turn": "60s"}).via(Rest(heir))
    time.sleep(1.5)
    doomed.kill()
    time.sleep(OUTAGE)
    assert seconds_left(game) < 60 - OUTAGE


def test_an_outage_is_not_credited_to_a_turn_that_began_after_it(start_server, own_redis):
    server = start_server("--redis-url", own_redis)
    game = Rest(server).create(clock={"turn": "60s"}, firstDealer=0)
    with service_stopped(None, server):
        time.sleep(OUTAGE)
    game = game.via(Rest(server))
    game.move(1)
    time.sleep(3)
    assert seconds_left(game) < 57.5
