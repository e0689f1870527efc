"""Rounds advance and each result counts once, whatever dies."""

import itertools
import time

import httpx
import pytest
import redis

from tests.support.hooks import dying_at, short_leases
from tests.support.proxy import Proxy
from tests.support.redises import RedisProcess, keys_besides_results
from tests.support.rest import Rest
from tests.support.server import eventually
from tests.support.tournaments import BOTS, WILD_BOTS, RestTournament
from varaq_service.store import scripts

pytestmark = pytest.mark.timeout(0)  # every wait has its own limit


def assert_same_as_an_undisturbed_event(event, entries, **fields):
    calm = RestTournament(event.rest, entries, **fields)
    assert event.final()["standings"] == calm.final()["standings"]
    assert boards_in(event.pbn()) == boards_in(calm.pbn())


def boards_in(pbn):
    return [line for line in pbn.splitlines() if not line.startswith("[Date ")]


def test_sixteen_pairs_of_bots_finish_while_replicas_are_killed(
    stack, tmp_path, three_replicas, rounds
):
    store = stack.enter_context(RedisProcess(tmp_path))
    proxy = stack.enter_context(Proxy(store.port))
    servers = three_replicas("--redis-url", f"redis://127.0.0.1:{proxy.port}")
    for number in rounds:
        # A Mitchell in full. The seed fixes the bots' moves too, so a lost or doubled one shows.
        fields = {"seed": f"faults {number}", "movement": "TOURNAMENT_MOVEMENT_MITCHELL"}
        event = RestTournament(Rest(servers[0]), [BOTS] * 16, **fields)
        killed_in = set()
        for victim, witness in itertools.cycle(itertools.pairwise([*servers, servers[0]])):
            event.rest = Rest(witness)
            seen = event.now()
            if seen["status"] == "GAME_STATUS_FINISHED":
                break
            killed_in.add(seen["round"])
            victim.kill()
            proxy.lose_next_reply_to(scripts.COMMIT.sha.encode())
            if len(killed_in) == 2:
                store.kill()
                store.start()
            victim.start()
            assert event.get(afterVersion=seen["version"], wait="30s")["tournament"] != seen
        assert len(killed_in) > 1
        assert {standing["boards"] for standing in seen["standings"]} == {8}
        assert_same_as_an_undisturbed_event(event, [BOTS] * 16, **fields)
        print(f"replicas were killed in rounds {sorted(killed_in)}")
    assert [line for server in servers for line in server.log() if line["level"] == "error"] == []


@pytest.mark.parametrize(
    ("method", "nth"),
    [
        ("table.table.Table.note_report", 1),
        ("table.table.Table.unseal", 2),
        ("app.games.changes.Changes.create", 4),
        ("tournaments.progress.Progress.turned_over", 2),
    ],
    ids=["result recorded", "half unsealed", "half seated", "all seated"],
)
def test_another_replica_takes_over_between_any_two_steps(start_server, own_redis, method, nth):
    dying = dying_at(method, nth)
    doomed = start_server("--redis-url", own_redis, hooks=[short_leases(300), dying])
    event = RestTournament(Rest(doomed), [WILD_BOTS] * 4, seed="steps")
    assert eventually(doomed.process.poll) == 9
    event.rest = Rest(start_server("--redis-url", own_redis))
    assert_same_as_an_undisturbed_event(event, [WILD_BOTS] * 4, seed="steps")
    for table in event.results(1)["tables"]:
        assert event.at_game("GET", table["gameId"], "", table["spectatorToken"]).status_code == 200


def test_no_clock_runs_out_before_its_player_has_been_given_the_seat(start_server, own_redis):
    dying = dying_at("tournaments.progress.Progress.turned_over", 2)
    doomed = start_server("--redis-url", own_redis, hooks=[short_leases(300), dying])
    clock = {"turn": "3s", "maxTimeouts": 1}
    event = RestTournament(Rest(doomed), [{}] * 4, rounds=2, clock=clock)
    assert eventually(doomed.process.poll) == 9
    time.sleep(3)
    event.rest = Rest(start_server("--redis-url", own_redis))
    seating = event.get(event.players[0], wait="30s")
    assert (seating["tournament"]["round"], bool(seating["gameId"])) == (2, True)
    assert event.final()["round"] == 2


def test_a_deletion_that_is_cut_short_is_finished_by_another_replica(start_server, own_redis):
    dying = dying_at("store.games.GameStore.remove", 2)
    doomed = start_server("--redis-url", own_redis, hooks=[short_leases(300), dying])
    event = RestTournament(Rest(doomed), [{}] * 8)
    with pytest.raises(httpx.TransportError):
        event.delete(event.owner)
    store = redis.from_url(own_redis)
    assert keys_besides_results(store)
    start_server("--redis-url", own_redis)
    eventually(lambda: not keys_besides_results(store))
