"""No acknowledged move is lost, and none is applied twice, and each game has one result.

The servers get no flag but the URL. `--fault-rounds` and `--fault-moves` run it longer.
"""

from functools import partial

import pytest

from tests.faults.checker import objections
from tests.faults.crowd import API_KEY, KEYS, Crowd
from tests.support.proxy import Proxy
from tests.support.redises import Cluster, RedisProcess, SentinelGroup
from tests.support.rest import Rest
from tests.support.server import eventually
from varaq_service.store import keys, scripts

pytestmark = pytest.mark.timeout(0)  # every wait has its own limit, and rounds can be many


def assert_all_is_well(crowd, servers):
    assert objections(crowd) == []
    assert [line for server in servers for line in server.log() if line["level"] == "error"] == []
    print(f"{crowd.acknowledged} acknowledged moves in {len(crowd.histories)} games")
    print(
        f"{sum(len(each.moves) for each in crowd.lively)} more at {len(crowd.lively)} lively ones"
    )


def test_one_redis(stack, tmp_path, three_replicas, rounds_of):
    store = stack.enter_context(RedisProcess(tmp_path))
    proxy = stack.enter_context(Proxy(store.port))
    servers = three_replicas("--redis-url", f"redis://127.0.0.1:{proxy.port}", env=KEYS)

    def kill_replicas(number):
        victims = [servers[number % 3], servers[(number + 1) % 3]]
        for victim in victims:
            victim.kill()
            crowd.wait_for_moves()
        for victim in [victim.launch() for victim in victims]:
            victim.wait_until_listening()

    def restart_redis():
        store.kill()
        store.start()

    def drop_a_reply():
        lost = proxy.replies_lost
        proxy.lose_next_reply_to(scripts.COMMIT.sha.encode())
        eventually(lambda: proxy.replies_lost > lost)

    def fill_memory():
        def refusals():
            return store.client.info("errorstats").get("errorstat_OOM", {}).get("count", 0)

        before = refusals()
        store.client.config_set("maxmemory", store.client.info("memory")["used_memory"] // 2)
        eventually(lambda: refusals() > before + 10)
        store.client.config_set("maxmemory", 0)

    with Crowd(servers) as crowd:
        for number in rounds_of(crowd):
            kill_replicas(number)
            for fault in (restart_redis, *[drop_a_reply] * 4, fill_memory):
                fault()
                crowd.wait_for_moves()
    assert_all_is_well(crowd, servers)


def play_through_a_cut_link(crowd, replica):
    with replica.cut_off():
        crowd.wait_for_moves(200)


def test_one_primary_with_replicas(stack, tmp_path, three_replicas, rounds_of):
    """A plain URL, whose name leads to whichever server is the primary."""
    nodes = [stack.enter_context(RedisProcess(tmp_path)) for _ in range(3)]
    name = stack.enter_context(Proxy(nodes[0].port))
    for node in nodes[1:]:
        node.client.replicaof("127.0.0.1", nodes[0].port)
    eventually(lambda: nodes[0].has_caught_up(2))
    servers = three_replicas("--redis-url", f"redis://127.0.0.1:{name.port}", env=KEYS)

    def promote_a_replica():
        old, heir, other = nodes
        heir.client.replicaof("no", "one")
        name.lead_to(heir.port)
        for node in (old, other):
            node.client.replicaof("127.0.0.1", heir.port)
        nodes[:] = heir, other, old

    with Crowd(servers) as crowd:
        for _ in rounds_of(crowd):
            for fault in (promote_a_replica, lambda: play_through_a_cut_link(crowd, nodes[1])):
                fault()
                eventually(lambda: nodes[0].has_caught_up(2), 60)
                wait_until_all_are_awaited(servers)
                crowd.wait_for_moves()
    assert_all_is_well(crowd, servers)


def wait_until_all_are_awaited(servers):
    """One fault at a time: a failover while a replica is still behind would be a second."""
    for rest in map(Rest, servers):
        eventually(lambda rest=rest: rest.http.get("/readyz").is_success, 60)
        eventually(lambda rest=rest: not rest.metric("varaq_store_replicas_behind"), 60)


@pytest.mark.parametrize("replicas", [1, 2])
def test_sentinel(stack, tmp_path, three_replicas, rounds_of, replicas):
    group = stack.enter_context(SentinelGroup(tmp_path, replicas))
    servers = three_replicas("--redis-url", group.url, env=KEYS)
    with Crowd(servers) as crowd:
        for number in rounds_of(crowd):
            for fault in (
                partial(group.fail_over, sentinel=number % 3),
                lambda: play_through_a_cut_link(crowd, group.replica()),
                group.kill_the_primary,
            ):
                fault()
                crowd.wait_for_moves()
                eventually(group.is_settled, 60)
                wait_until_all_are_awaited(servers)
    assert_all_is_well(crowd, servers)


def test_cluster_failovers(stack, tmp_path, three_replicas, rounds_of):
    cluster = stack.enter_context(Cluster(tmp_path, replicas=2))
    servers = three_replicas("--redis-url", cluster.url, env=KEYS)

    def cut_a_link(number):
        play_through_a_cut_link(crowd, cluster.replicas_of(cluster.primaries()[number % 3])[0])

    with Crowd(servers) as crowd:
        for number in rounds_of(crowd):
            for fault in (
                partial(cluster.fail_over, number),
                partial(cluster.fail_over, number + 1, "FORCE"),
                partial(cluster.fail_over, number + 2, "TAKEOVER"),
                partial(cut_a_link, number),
                partial(cluster.kill_a_primary, number),
            ):
                fault()
                crowd.wait_for_moves()
                eventually(cluster.is_settled, 60)
                wait_until_all_are_awaited(servers)
    assert_all_is_well(crowd, servers)


def test_cluster_slots_move_and_a_node_restarts(stack, tmp_path, three_replicas, rounds_of):
    cluster = stack.enter_context(Cluster(tmp_path))
    servers = three_replicas("--redis-url", cluster.url, env=KEYS)
    with Crowd(servers) as crowd:
        for number in rounds_of(crowd):
            for _ in range(3):
                for history in crowd.histories[-4:]:
                    cluster.move(keys.shard_of(history.created.game_id))
                crowd.wait_for_moves()
            cluster.nodes[number % 3].kill()
            cluster.nodes[number % 3].start()
            eventually(cluster.is_settled)
            crowd.wait_for_moves()
    assert_all_is_well(crowd, servers)
    for _ in range(40):
        Rest(servers[0], API_KEY).create()
    assert all(node.client.dbsize() for node in cluster.nodes)
