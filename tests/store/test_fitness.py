"""A Redis that could lose moves stops the start. Met later, it gets no changes."""

import pytest

from tests.support.redises import RedisProcess
from tests.support.rest import Rest, facts_of
from tests.support.server import ANY_PORTS, eventually, varaq_command

NO_WAIT = 'rename-command WAIT ""'


def refusal_to_start(store, *flags):
    result = varaq_command("serve", "--redis-url", store.url, *ANY_PORTS, *flags)
    assert result.returncode == 2, result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        (["appendonly no"], "set `appendonly yes`"),
        (["appendonly no", 'rename-command CONFIG ""'], "set `appendonly yes`"),
        (["appendfsync everysec"], "set `appendfsync always`"),
        (["no-appendfsync-on-rewrite yes"], "set `no-appendfsync-on-rewrite no`"),
    ],
)
def test_a_redis_that_a_crash_would_set_back_is_refused(tmp_path, settings, cure):
    with RedisProcess(tmp_path, *settings) as store:
        message = refusal_to_start(store)
    assert cure in message
    assert "--allow-data-loss" in message


def test_replicas_need_wait_and_the_operator_may_accept_the_loss(tmp_path, start_server):
    with RedisProcess(tmp_path, NO_WAIT) as store:
        alone = start_server("--redis-url", store.url)
        game = Rest(alone).create()
        with RedisProcess(tmp_path, f"replicaof 127.0.0.1 {store.port}"):
            eventually(store.replicas_online)
            assert "refuses WAIT" in refusal_to_start(store)
            eventually(lambda: "refuses WAIT" in Rest(alone).http.get("/readyz").text)
            assert facts_of(game.get("", game.owner))["rule"] == "store_unsafe"
            assert "WAIT" in refusal_to_start(store, "--allow-data-loss", "--redis-replicas", 1)
            store.client.config_set("appendonly", "no")
            willing = start_server("--redis-url", store.url, "--allow-data-loss")
            assert game.via(Rest(willing)).move()["version"] == 2
    assert not [line for line in alone.log() if "in step" in line.get("cause", "")]
    assert {line["level"] for line in willing.log()} == {"info"}


def test_a_setting_that_changes_later_fails_readiness_and_stops_changes(tmp_path, start_server):
    with RedisProcess(tmp_path) as store:
        server = start_server("--redis-url", store.url)
        rest = Rest(server)
        game = rest.create()
        store.client.config_set("appendfsync", "everysec")
        eventually(lambda: "appendfsync always" in rest.http.get("/readyz").text)
        assert rest.http.get("/readyz").status_code == 503
        assert facts_of(game.try_move(0, "resign"))["rule"] == "store_unsafe"
        assert game.state()["version"] == 1
        assert "appendfsync" in server.logged("Redis is unsafe, and gets no changes")[0]["cause"]
        store.client.config_set("appendfsync", "always")
        eventually(lambda: rest.http.get("/readyz").is_success)
        assert game.move()["version"] == 2


def test_a_redis_that_comes_back_without_its_log_gets_not_one_change(tmp_path, start_server):
    with RedisProcess(tmp_path) as store:
        rest = Rest(start_server("--redis-url", store.url))
        store.kill()
        store.launch("--appendonly", "no")
        eventually(store.answers)
        assert facts_of(rest.try_create({"rules": {"pasur": {}}}))["rule"] == "store_unsafe"
        assert store.client.dbsize() == 0


def test_each_setting_that_cannot_be_read_is_warned_of_once(tmp_path, start_server):
    with RedisProcess(tmp_path, 'rename-command INFO ""', 'rename-command CONFIG ""') as store:
        server = start_server("--redis-url", store.url)
        assert Rest(server).create().move()["version"] == 2
        warnings = [line["event"] for line in server.log() if line["level"] == "warning"]
    for setting in ("maxmemory-policy", "appendonly", "appendfsync"):
        assert sum(f"Redis's {setting}:" in warning for warning in warnings) == 1
