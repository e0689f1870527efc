import asyncio
import itertools
from datetime import datetime

import redis

from tests.support.hooks import setting, short_leases
from tests.support.redises import keys_besides_results
from tests.support.rest import EASY, RANDOM, STRONG, Rest, error_of, ok
from tests.support.server import eventually
from tests.support.tournaments import RestTournament
from varaq_service.store import keys
from varaq_service.table import codec
from varaq_service.telemetry.logs import log

searches_running = []


async def hang_on_bots(pool, job, slow, app):
    is_a_shuffle = hasattr(job, "func")
    return job() if is_a_shuffle else await asyncio.sleep(600)


async def search_slowly(pool, job, slow, app):
    if slow:
        searches_running.append(job)
        log.info("search", running=len(searches_running))
        await asyncio.sleep(2.5)
        searches_running.pop()
    return job()


async def search_pasur_for_ever(pool, job, slow, app):
    if slow and "pasur" in job.__self__.sight.options.__module__:
        await asyncio.sleep(600)
    return job.__self__.sight.legal_moves[0].text if slow else job()


def crash(*arguments):
    raise KeyError("the queen is hidden")


SHORT_LEASES = short_leases(200)
HUNG_BOTS = setting("app.bot_pool.BotPool.run", hang_on_bots)
SLOW_SEARCHES = setting("app.bot_pool.BotPool.run", search_slowly)
ENDLESS_PASUR_SEARCHES = setting("app.bot_pool.BotPool.run", search_pasur_for_ever)
CRASHING_BOTS = setting("table.bots.Question.answer", crash)


def seconds_between(events):
    times = [datetime.fromisoformat(event["time"]) for event in events]
    return [(later - earlier).total_seconds() for earlier, later in itertools.pairwise(times)]


def test_a_bot_waits_out_its_delay_even_for_a_forced_move(rest):
    options = {"passing": "HEARTS_PASSING_NONE"}
    game = rest.create("hearts", options, seats=[EASY] * 4, botDelay="0.1s")
    eventually(lambda: game.state()["version"] > 3)
    ok(game.post(":abandon", game.owner))
    assert game.events()[1]["move"] == "play 2C"
    assert min(seconds_between(game.events()[:4])) >= 0.1


def test_a_strong_bot_waits_out_its_delay_too(rest):
    game = rest.create(seats=[STRONG, {}], botDelay="0.4s")
    game.state(1, wait="30s")
    assert seconds_between(game.events())[0] >= 0.4


def test_searches_that_outlast_their_leases_are_made_once_each(start_server, own_redis):
    server = start_server("--redis-url", own_redis, hooks=[short_leases(1500), SLOW_SEARCHES])
    games = [Rest(server).create(seats=[STRONG, {}]) for _ in range(2)]
    assert [game.state(1, wait="30s")["version"] for game in games] == [2, 2]
    assert [line["running"] for line in server.logged("search")] == [1, 1]


def test_quick_bots_do_not_queue_behind_searches(start_server, own_redis):
    server = start_server("--redis-url", own_redis, hooks=[ENDLESS_PASUR_SEARCHES])
    for _ in range(40):
        Rest(server).create(seats=[STRONG, {}])
    assert Rest(server).create(seats=[EASY, {}]).state(1, wait="30s")["version"] == 2
    server.kill()


def test_clients_searches_hold_up_all_bot_games_but_not_a_tournament_with_clients(
    start_server, own_redis
):
    server = start_server("--redis-url", own_redis, hooks=[ENDLESS_PASUR_SEARCHES])
    rest = Rest(server)
    for _ in range(2):
        rest.create(seats=[STRONG, {}])
    unattended = rest.create("hearts", seats=[STRONG] * 4)
    event = RestTournament(rest, [{}, *[{"seats": [STRONG, EASY]}] * 3])
    event.once(lambda seen: any(table["boardsPlayed"] for table in seen["tables"]))
    assert unattended.state()["version"] == 1
    server.kill()


def test_a_bot_moves_for_a_seat_out_of_time_until_it_resigns(rest):
    game = rest.create(seats=[{}, EASY], clock={"turn": "0.05s", "bank": "0.1s"})
    assert [seat["place"] for seat in game.final_state()["seats"]] == [2, 1]
    events = game.events()
    late = [(event["cause"], event["move"].split()[0]) for event in events[1::2]]
    assert late == [("CAUSE_TIMEOUT", verb) for verb in ("play", "play", "resign")]
    first, _, second, *_ = seconds_between(events)
    assert first >= 0.15
    assert second >= 0.05


def test_clocks_bots_and_retention_outlive_the_replica_that_set_them(start_server, own_redis):
    doomed = start_server("--redis-url", own_redis, hooks=[SHORT_LEASES, HUNG_BOTS])
    rest = Rest(doomed)
    leased = rest.create(seats=[EASY, {}])
    delayed = rest.create(seats=[EASY, {}], botDelay="1s")
    timed = rest.create(clock={"turn": "1s", "maxTimeouts": 1})
    expiring = rest.create(retention="1s")
    doomed.kill()
    heir = Rest(start_server("--redis-url", own_redis))
    assert leased.via(heir).state(1, wait="30s")["version"] == 2
    assert delayed.via(heir).state(1, wait="30s")["version"] == 2
    assert timed.via(heir).final_state()["seats"][0]["resigned"]
    eventually(lambda: expiring.via(heir).get("", expiring.owner).status_code == 404)


def test_expiry_and_deletion_leave_only_results_and_the_creation_receipt(start_server, own_redis):
    rest = Rest(start_server("--redis-url", own_redis, "--retention", "1s"))
    store = redis.from_url(own_redis)
    deleted = rest.create(clock={"turn": "60s"}, requestId="0" * 32)
    deleted.move()
    ok(deleted.delete(deleted.owner))
    rest.create(seats=[RANDOM, RANDOM], maxDeals=1)
    waiting = rest.create(seats=[{}, EASY], botDelay="60s")
    waiting.move(0, requestId="a")
    with waiting.stream(waiting.spectator) as frames:
        assert list(frames)[-1]["event"] == "failure"
    eventually(lambda: len(keys_besides_results(store)) == 1)
    (left,) = keys_besides_results(store)
    assert b":created:" in left
    assert 0 < store.ttl(left) <= 24 * 3600


def test_the_third_attempt_plays_the_first_legal_move(start_server, own_redis):
    server = start_server("--redis-url", own_redis, hooks=[SHORT_LEASES, CRASHING_BOTS])
    game = Rest(server).create(seats=[EASY, {}], seed="s")
    first_legal = Rest(server).create(seed="s").state(0)["legalMoves"][0]
    game.state(1, wait="30s")
    assert game.events()[1]["move"] == first_legal
    assert [line["attempt"] for line in server.logged("due work failed")] == [1, 2]
    assert "hidden" not in server.log_file.read_text()


def test_the_fifth_attempt_abandons_the_game(start_server, own_redis):
    broken = setting("games.pasur.rules.Pasur.play", crash)
    server = start_server("--redis-url", own_redis, hooks=[SHORT_LEASES, broken])
    rest = Rest(server)
    game = rest.create(seats=[EASY, {}])
    assert game.final_state()["status"] == "GAME_STATUS_ABANDONED"
    assert game.events()[-1]["cause"] == "CAUSE_SERVICE"
    assert [line["attempt"] for line in server.logged("due work failed")] == [1, 2, 3, 4]
    assert rest.metric("varaq_stuck_games_total") == 1


def test_a_game_in_a_newer_format_is_left_for_a_newer_replica(start_server, own_redis):
    store = redis.from_url(own_redis)
    server = start_server("--redis-url", own_redis, hooks=[SHORT_LEASES])
    game = Rest(server).create(seats=[EASY, {}], botDelay="1s")
    key, shard = keys.game_keys(game.id).game, keys.shard_of(game.id)
    snapshot = store.hget(key, "snapshot")
    store.hset(
        key, mapping={"snapshot": bytes([codec.FORMAT + 1]) + snapshot[1:], "commit": "newer"}
    )
    assert error_of(game.get("", game.owner)) == (503, "STORE_UNAVAILABLE")
    due_times = set()
    eventually(
        lambda: (
            due_times.add(store.zscore(keys.lane(shard, "bot").entries, game.id))
            or len(due_times) > 3
        )
    )
    assert int(store.hget(keys.attempts(shard), game.id) or 0) <= 1
    store.hset(key, mapping={"snapshot": snapshot, "commit": "readable"})
    assert game.state(1, wait="30s")["version"] == 2


def test_a_thousand_all_bot_games_do_not_stall_a_persons_table(start_server, own_redis):
    server = start_server("--redis-url", own_redis)
    rest = Rest(server)
    crowd = [
        rest.create(options={"target": 10**6}, seats=[RANDOM] * 2, botDelay="0.2s")
        for _ in range(1000)
    ]
    game = rest.create(seats=[{}, EASY], maxDeals=1)
    state = game.state(0)
    before = rest.metric("varaq_commits_total")
    while state["legalMoves"]:
        state = game.move(0, state["legalMoves"][0], wait="30s")["state"]
    assert state["status"] == "GAME_STATUS_FINISHED"
    # Queued behind the crowd, each of the bot's 24 moves would have waited for 1,000 others.
    assert rest.metric("varaq_commits_total") - before < 24 * 200
    eventually(lambda: all(each.state()["version"] > 1 for each in crowd[::100]))


def test_a_game_that_cannot_be_read_is_reported_and_put_aside(start_server, own_redis):
    store = redis.from_url(own_redis)
    server = start_server("--redis-url", own_redis, hooks=[SHORT_LEASES])
    game = Rest(server).create(seats=[EASY, {}], botDelay="1s")
    store.hset(keys.game_keys(game.id).game, mapping={"snapshot": b"\x01\xc0", "commit": "bad"})
    queue = keys.lane(keys.shard_of(game.id), "bot").entries
    eventually(lambda: store.zscore(queue, game.id) / 1000 > store.time()[0] + 3000)
    assert Rest(server).metric("varaq_stuck_games_total") == 1


def forget_commits(store, stored):
    """As when a slow read puts its older copy in the cache just after a commit."""
    if not store.cached(stored.table.setup.game_id):
        store._cache.put(stored)
    return stored


def test_a_bot_moves_even_if_its_process_holds_an_older_copy(start_server, own_redis):
    hooks = [setting("store.games.GameStore._keep", forget_commits), short_leases(60_000)]
    game = Rest(start_server("--redis-url", own_redis, hooks=hooks)).create(seats=[{}, EASY])
    assert game.move(0, wait="20s")["state"]["version"] == 3


def test_retention_waits_for_a_running_clock(rest):
    game = rest.create(clock={"turn": "1s", "maxTimeouts": 1}, retention="0.2s")
    with game.stream(game.spectator) as frames:
        assert list(frames)[-1]["data"]["state"]["status"] == "GAME_STATUS_FINISHED"
    eventually(lambda: game.get("", game.owner).status_code == 404)


def test_a_strong_bot_that_fills_a_lobby_takes_a_second_over_a_forced_move(rest):
    options = {"passing": "HEARTS_PASSING_NONE"}
    dealt = rest.create("hearts", options, seed="s")
    client = (dealt.state()["toAct"][0] + 1) % 4
    game = rest.create("hearts", options, seed="s", lobby=True)
    ok(game.post(":join", game.seats[client]))
    ok(game.post(":start", game.owner, **STRONG))
    game.state(client, wait="30s")
    assert game.events()[-1]["move"] == "play 2C"
    assert seconds_between(game.events())[-1] >= 1
