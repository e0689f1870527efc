"""ListGames and StreamTurns, across two replicas, on one Redis and on a Cluster."""

import itertools
from contextlib import ExitStack, contextmanager
from unittest.mock import ANY

import pytest

import varaq
from tests.support.redises import Cluster, RedisProcess, keys_besides_results
from tests.support.rest import EASY, Rest, bearer, error_of, frames, ok
from tests.support.server import Server, eventually
from varaq_service.store import keys

APPS = [f"app{number}" for number in range(12)]
KEYS = {"VARAQ_API_KEYS": ",".join(f"{app}:{app}-key" for app in APPS)}
PAIR = [{"playerId": "ann"}, {"playerId": "bob:{x}"}]


@pytest.fixture(scope="module", params=["single", "cluster"])
def world(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    with ExitStack() as stack:
        store = stack.enter_context(
            (Cluster if request.param == "cluster" else RedisProcess)(folder)
        )
        servers = [Server(folder, "--redis-url", store.url, env=KEYS).launch() for _ in range(2)]
        for server in servers:
            stack.callback(server.stop)
        yield store, [server.wait_until_listening() for server in servers], iter(APPS)


@pytest.fixture
def app(world):
    """An app with no games yet, at each replica."""
    _, servers, names = world
    key = f"{next(names)}-key"
    return [Rest(server, key) for server in servers]


def page(rest, **query):
    return rest.http.get("/v1/games", params=query, headers=bearer(rest.api_key))


def listed(rest, **query):
    return [game["gameId"] for game in ok(page(rest, **query))["games"]]


@contextmanager
def turns(rest, **query):
    with rest.http.stream(
        "GET", "/v1/turns:stream", params=query, headers=bearer(rest.api_key)
    ) as r:
        stream = frames(r)
        assert next(stream) == {"event": "cursor", "id": ANY, "data": {"cursor": ANY}}
        yield (frame["data"]["turn"] for frame in stream if frame.keys() == {"id", "data"})


def gist(turn):
    return turn["gameId"], turn["version"], [seat["playerId"] for seat in turn["toAct"]]


def test_filters(app, world):
    one, other = app
    lobby, anns, bobs, ended, dropped = (one.create(seats=PAIR, lobby=n == 0) for n in range(5))
    bots = one.create(seats=[EASY, {"playerId": "ann"}], botDelay="600s")
    bobs.move()
    ended.move(0, "resign")
    ok(dropped.post(":abandon", dropped.owner))
    for query, wanted in [
        ({}, [bots, dropped, ended, bobs, anns, lobby]),
        ({"status": "GAME_STATUS_WAITING"}, [lobby]),
        ({"status": "GAME_STATUS_ACTIVE"}, [bots, bobs, anns]),
        ({"status": "GAME_STATUS_FINISHED", "playerId": "ann"}, [ended]),
        ({"status": "GAME_STATUS_ABANDONED"}, [dropped]),
        ({"status": "GAME_STATUS_FINISHED", "awaitingMove": True}, []),
        ({"awaitingMove": True}, [bobs, anns]),
        ({"awaitingMove": True, "playerId": "ann"}, [anns]),
        ({"playerId": "bob:{x}", "status": "GAME_STATUS_ACTIVE"}, [bobs, anns]),
        ({"playerId": "all"}, []),
    ]:
        assert listed(other, **query) == [game.id for game in wanted], query
    ok(lobby.post(":start", lobby.owner))
    assert lobby.id not in listed(other, playerId="ann")
    for game in (lobby, anns, bobs, ended, dropped, bots):
        ok(game.delete(game.owner))
    name = one.api_key.removesuffix("-key")
    nodes = getattr(world[0], "nodes", [world[0]])
    assert [key for node in nodes for key in keys_besides_results(node.client, f"*:{name}:*")] == []


def test_pages_have_every_game_once_even_when_a_shard_has_many(app):
    one, other = app
    name = one.api_key.removesuffix("-key")
    crowded = (str(n) for n in itertools.count() if keys.shard_for(name, str(n)) == 5)
    ids = [one.create(requestId=next(crowded) if n > 25 else "").id for n in range(50)]
    seen, token = [], ""
    for _ in range(3):
        reply = ok(page(other, pageSize=17, pageToken=token))
        seen += [game["gameId"] for game in reply["games"]]
        token = reply["nextPageToken"]
        one.create()  # a new game does not shift the pages
    assert (seen, token) == (ids[::-1], "")
    assert error_of(page(other, pageToken="x")) == (400, "INVALID_REQUEST")


def test_only_an_api_key_may_ask(app):
    game = app[0].create()
    for path in ("/v1/games", "/v1/turns:stream"):
        statuses = [
            app[0].http.get(path, headers=bearer(c)).status_code for c in (None, "x", game.owner)
        ]
        assert statuses == [401, 401, 403]


def test_the_waiting_turns_then_each_new_one_and_each_ending(app, world):
    one, other = app
    waiting = one.create(seats=PAIR, labels={"chat": "7"})
    one.create(seats=PAIR, lobby=True)
    with turns(other) as every, turns(other, playerId="bob:{x}") as bobs:
        first = next(every)
        assert (gist(first), first["labels"]) == ((waiting.id, 1, ["ann"]), {"chat": "7"})
        Rest(world[1][0], "app11-key").create()
        waiting.move()
        assert gist(next(every)) == gist(next(bobs)) == (waiting.id, 2, ["bob:{x}"])
        waiting.move()
        assert gist(next(every)) == (waiting.id, 3, ["ann"])
        waiting.move(1, "resign")
        for stream in (every, bobs):
            ending = next(stream)
            assert (gist(ending), ending["status"]) == ((waiting.id, 4, []), "GAME_STATUS_FINISHED")


def test_a_stream_misses_no_waiting_turn_when_its_subscription_is_lost(app, world):
    one, other = app
    store = world[0]
    games = [one.create(seats=PAIR) for _ in range(8)]
    with turns(other) as stream:
        assert {next(stream)["gameId"] for _ in games} == {game.id for game in games}
        for game in games:
            if isinstance(store, Cluster):
                store.move(keys.shard_of(game.id))
            else:
                store.client.client_kill_filter(_type="pubsub")
            game.move()
        assert sorted(gist(next(stream))[:2] for _ in games) == sorted(
            (game.id, 2) for game in games
        )


def test_the_sdk_resumes_turns_through_a_restart(start_server, own_redis):
    server = start_server("--redis-url", own_redis, env=KEYS)
    with varaq.Client(server.grpc, "app0-key") as client:
        created = [client.create_game("pasur", first_dealer=1) for _ in range(2)]
        ids = {each.game_id for each in created}
        assert {game.game_id for game in client.games(page_size=1, awaiting_move=True)} == ids
        stream = client.turns()
        assert {next(stream).game_id for _ in ids} == ids
        server.stop()
        server.start()
        seat = client.game(created[0].seat_tokens[0])
        seat.move(seat.state().legal_moves[0])
        assert eventually(lambda: next(stream).version == 2)
        stream.close()
