"""No acknowledged move is lost, and none is applied twice. `--fault-rounds N` runs it longer."""

import pytest

from tests.faults.checker import objections
from tests.faults.crowd import Crowd
from tests.support.proxy import Proxy
from tests.support.redises import Cluster, RedisProcess, SentinelGroup
from tests.support.rest import Rest
from tests.support.server import eventually
from varaq_service.store import keys, scripts

pytestmark = pytest.mark.timeout(0)  # every wait has its own limit, and rounds can be many


def assert_all_is_well(crowd, servers):
    assert objections(crowd) == []
    assert [line for server in servers for line in server.log() if line["level"] == "error"] == []
    print(f"{crowd.acknowledged()} acknowledgements in {len(crowd.histories)} games")


def test_one_redis(stack, tmp_path, three_replicas, rounds):
    store = stack.enter_context(RedisProcess(tmp_path))
    proxy = stack.enter_context(Proxy(store.port))
    servers = three_replicas("--redis-url", f"redis://127.0.0.1:{proxy.port}")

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
        for number in rounds:
            kill_replicas(number)
            for fault in (restart_redis, *[drop_a_reply] * 4, fill_memory):
                fault()
                crowd.wait_for_moves()
    assert_all_is_well(crowd, servers)


def test_sentinel_failover(stack, tmp_path, three_replicas, rounds):
    group = stack.enter_context(SentinelGroup(tmp_path))
    servers = three_replicas("--redis-url", group.url, "--redis-replicas", 1)
    with Crowd(servers) as crowd:
        for _ in rounds:
            group.fail_over()
            crowd.wait_for_moves()
    assert_all_is_well(crowd, servers)


def test_cluster_slots_move_and_a_node_restarts(stack, tmp_path, three_replicas, rounds):
    cluster = stack.enter_context(Cluster(tmp_path))
    servers = three_replicas("--redis-url", cluster.url)
    with Crowd(servers) as crowd:
        for number in rounds:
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
        Rest(servers[0]).create()
    assert all(node.client.dbsize() for node in cluster.nodes)


def without(check):
    """A prelude that takes one line out of the commit script."""
    (line,) = [line for line in scripts.COMMIT.source.splitlines() if check in line]
    return f"""
import hashlib
from varaq_service.store.scripts import COMMIT
COMMIT.source = COMMIT.source.replace({line!r}, "")
COMMIT.sha = hashlib.sha1(COMMIT.source.encode()).hexdigest()
"""


@pytest.mark.parametrize(
    ("check", "objection"),
    [("current ~= previous", "a gap or a repeat"), ("'HSET', receipts", "different answers")],
    ids=["compare-and-set", "receipts"],
)
def test_the_checker_objects_when_a_safeguard_is_off(own_redis, three_replicas, check, objection):
    servers = three_replicas("--redis-url", own_redis, prelude=without(check))
    with Crowd(servers, abandons=True) as crowd:
        crowd.wait_for_moves(100)
    assert any(objection in found for found in objections(crowd))
