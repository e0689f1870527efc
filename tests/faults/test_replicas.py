"""A primary and its replicas: who is waited for, who is let go, and who is no longer believed."""

import pytest

from tests.support.hooks import setting
from tests.support.proxy import Proxy
from tests.support.redises import Cluster, RedisProcess, SentinelGroup
from tests.support.rest import Rest, error_of, facts_of, ok
from tests.support.server import eventually
from varaq_service.store import keys

UNAVAILABLE = (503, "STORE_UNAVAILABLE")
LET_GO = "let a silent Redis replica go"
QUICK = [
    setting("store.redis.replicas.GRACE_SECONDS", 0.6),
    setting("store.redis.link.GRACE_SECONDS", 0.6),
    setting("store.redis.link.PATIENCE", 0.5),
]


@pytest.fixture
def primary(stack, tmp_path):
    return stack.enter_context(RedisProcess(tmp_path))


@pytest.fixture
def add_replica(stack, tmp_path, primary):
    def add():
        count = primary.replicas_online() + 1
        replica = stack.enter_context(RedisProcess(tmp_path, f"replicaof 127.0.0.1 {primary.port}"))
        eventually(lambda: primary.has_caught_up(count))
        return replica

    return add


def behind(rest):
    return rest.metric("varaq_store_replicas_behind")


def awaits(server, replicas):
    lines = server.logged("waiting for Redis replicas")
    return lines and lines[-1]["replicas"] == replicas


def log_length(redis, game):
    return redis.client.llen(keys.game_keys(game.id).log)


def test_a_new_replica_is_waited_for_let_go_when_silent_and_taken_back(
    primary, add_replica, start_server
):
    steady = add_replica()
    server = start_server("--redis-url", primary.url)
    rest, late = Rest(server), add_replica()
    game = rest.create()
    eventually(lambda: awaits(server, 2))
    for version in range(2, 12):
        game.move()
        assert log_length(steady, game) == log_length(late, game) == version
    with late.frozen():
        assert game.move()["version"] == log_length(steady, game) == 12
        assert len(server.logged(LET_GO)) == 1
        eventually(lambda: behind(rest) == 1)
        game.move()
    eventually(lambda: behind(rest) == 0)
    assert game.move()["version"] == log_length(late, game)


def test_nothing_is_shown_with_fewer_replicas_than_the_operator_asked_for(
    primary, add_replica, start_server
):
    replica, flags = add_replica(), ("--redis-url", primary.url, "--redis-replicas", 1)
    one, other = (Rest(start_server(*flags, hooks=QUICK)) for _ in range(2))
    game = one.create()
    move = game.state(0)["legalMoves"][0]
    with replica.frozen():
        for each in (game, game.via(other)):
            assert facts_of(each.try_move(0, move, requestId="a"))["rule"] == "not_replicated"
            assert error_of(each.get("", game.owner)) == UNAVAILABLE
        assert one.http.get("/readyz").status_code == 503
    eventually(lambda: game.get("", game.owner).is_success)
    assert game.move(0, move, requestId="a")["state"]["version"] == 2


def test_a_user_who_may_not_see_the_replicas_still_waits_for_them(
    primary, add_replica, start_server
):
    replica = add_replica()
    primary.client.execute_command("ACL", "SETUSER", "v", "on", ">pw", "~*", "&*", "+@all")
    primary.client.execute_command("ACL", "SETUSER", "v", "-@dangerous")
    server = start_server("--redis-url", f"redis://v:pw@{primary.address}", hooks=QUICK)
    game = Rest(server).create()
    with replica.frozen():
        eventually(lambda: game.get("", game.owner).is_success)
        assert server.logged(LET_GO)
        eventually(lambda: behind(Rest(server)) == 1)
    eventually(lambda: behind(Rest(server)) == 0)


@pytest.mark.parametrize("replicas", [1, 2])
def test_a_replaced_primary_is_never_used_by_a_server_that_has_not_heard(
    stack, tmp_path, start_server, replicas
):
    group = stack.enter_context(SentinelGroup(tmp_path, replicas, down_after_ms=30_000))
    stale = Rest(start_server("--redis-url", group.url, hooks=QUICK))
    game, old, heir = stale.create(), group.primary(), group.replica()
    game.state(0)  # so that the game is cached, and there is nothing to write
    for sentinel in group.sentinels:
        sentinel.kill()
    heir.client.replicaof("no", "one")
    current = Rest(start_server("--redis-url", f"redis://:data@{heir.address}"))
    ok(game.via(current).post(":issueToken", game.owner, seat=0))
    unseen = current.create()
    for _ in range(2):  # before and after the time at which a silent replica would be let go
        assert error_of(game.get("", game.seats[0])) == UNAVAILABLE
        assert error_of(unseen.via(stale).get("", unseen.owner)) == UNAVAILABLE
    assert stale.http.get("/readyz").status_code == 503
    assert old.is_primary()


def test_a_primary_that_the_sentinels_cannot_hear_does_not_go_on_alone(
    stack, tmp_path, start_server
):
    """They will replace it once `down-after-milliseconds` has passed."""
    group = stack.enter_context(SentinelGroup(tmp_path, 1, down_after_ms=30_000))
    primary = group.primary()
    primary.client.execute_command("ACL", "SETUSER", "v", "on", ">pw", "~*", "&*", "+@all")
    server = start_server("--redis-url", group.url.replace("//:data", "//v:pw"))
    game = Rest(server).create()
    move = game.state(0)["legalMoves"][0]
    primary.client.config_set("requirepass", "changed")
    primary.client.execute_command("CLIENT", "KILL", "USER", "default")
    assert facts_of(game.try_move(0, move, requestId="a"))["rule"] == "not_replicated"
    assert not server.logged(LET_GO)
    primary.client.config_set("requirepass", "data")
    eventually(lambda: game.try_move(0, move, requestId="a").is_success)


def test_with_no_replica_left_only_sentinel_keeps_a_primary_in_use(stack, tmp_path, start_server):
    group = stack.enter_context(SentinelGroup(tmp_path, 1, down_after_ms=30_000))
    rest = Rest(start_server("--redis-url", group.url))
    game = rest.create()
    group.replica().kill()
    group.sentinels[0].kill()
    eventually(lambda: game.get("", game.owner).is_success)
    assert game.move()["version"] == 2
    eventually(lambda: behind(rest) == 1)
    group.sentinels[1].kill()  # the one that is left could not stop an election
    eventually(lambda: rest.http.get("/readyz").status_code == 503)


def test_a_cluster_node_lets_a_replica_go_only_while_it_hears_from_the_others(
    stack, tmp_path, start_server
):
    cluster = stack.enter_context(Cluster(tmp_path, replicas=1))
    for node in cluster.nodes:
        node.client.config_set("cluster-node-timeout", 15_000)
    server = start_server("--redis-url", cluster.url)
    game = Rest(server).create()
    move = game.state(0)["legalMoves"][0]
    (home,) = (node for node in cluster.primaries() if node.client.keys(f"*{game.id}"))
    others = [node for node in cluster.primaries() if node is not home]
    with cluster.replicas_of(home)[0].frozen():
        with others[0].frozen(), others[1].frozen():
            refused = game.try_move(0, move, requestId="a")
            assert facts_of(refused)["rule"] == "not_replicated"
        eventually(lambda: game.try_move(0, move, requestId="a").is_success)
    assert server.logged(LET_GO)


def test_one_sentinel_that_cannot_hear_the_primary_does_not_stop_play(
    stack, tmp_path, start_server
):
    group = stack.enter_context(SentinelGroup(tmp_path, down_after_ms=30_000))
    game = Rest(start_server("--redis-url", group.url)).create()
    group.sentinels[1].client.sentinel_set("games", "auth-pass", "wrong")
    with group.replica().cut_off():
        eventually(lambda: game.try_move(0, "resign", requestId="a").is_success)


@pytest.mark.parametrize("is_late", [False, True], ids=["at once", "after the replica is let go"])
def test_calls_and_streams_follow_an_address_to_a_new_primary(
    primary, add_replica, stack, start_server, is_late
):
    heir, name = add_replica(), stack.enter_context(Proxy(primary.port))
    server = start_server("--redis-url", f"redis://127.0.0.1:{name.port}")
    game, other = Rest(server).create(), Rest(start_server("--redis-url", heir.url))
    with game.stream(game.spectator) as frames:
        next(frames)
        heir.client.replicaof("no", "one")
        if is_late:
            eventually(lambda: server.logged(LET_GO) and game.get("", game.owner).is_success)
        name.lead_to(heir.port)  # and the old primary is never told
        eventually(lambda: other.http.get("/readyz").is_success)
        for version in (2, 3):
            game.via(other).move()
            assert next(frames)["id"] == version
    assert game.move()["version"] == log_length(heir, game) == 4


def test_a_slow_replica_is_waited_for_and_not_let_go(primary, stack, tmp_path, start_server):
    link = stack.enter_context(Proxy(primary.port))
    replica = stack.enter_context(RedisProcess(tmp_path, f"replicaof 127.0.0.1 {link.port}"))
    eventually(lambda: primary.has_caught_up(1))
    server = start_server("--redis-url", primary.url)
    game, link.delay = Rest(server).create(), 0.7
    for seat in (0, 1):
        assert game.move(seat)["version"] == log_length(replica, game)
    assert not server.logged(LET_GO)


def test_replicas_that_share_an_address_are_each_waited_for(primary, stack, tmp_path, start_server):
    settings = (f"replicaof 127.0.0.1 {primary.port}", "replica-announce-port 1")
    twins = [stack.enter_context(RedisProcess(tmp_path, *settings)) for _ in range(2)]
    eventually(lambda: primary.has_caught_up(2))
    server = start_server("--redis-url", primary.url)
    game = Rest(server).create()
    with twins[0].frozen():
        game.move()
        assert server.logged(LET_GO)


def test_a_restart_does_not_clear_the_alert(primary, add_replica, start_server):
    replica, server = add_replica(), start_server("--redis-url", primary.url)
    eventually(lambda: primary.client.keys("*most-replicas"))
    server.stop()
    replica.kill()
    server.start()
    eventually(lambda: behind(Rest(server)) == 1)
