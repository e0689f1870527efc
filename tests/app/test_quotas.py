from concurrent.futures import ThreadPoolExecutor

import varaq
from tests.support.rest import Rest, error_of, ok

KEYS = {"VARAQ_API_KEYS": "shop:a,club:b"}
PASUR = {"rules": {"pasur": {}}}


def test_a_rate_limit_is_per_app_and_shared_by_replicas(start_server, own_redis):
    flags = ("--redis-url", own_redis, "--rate-limit", 0.5, "--rate-burst", 3)
    one, other = start_server(*flags, env=KEYS), start_server(*flags, env=KEYS)
    game = Rest(one, "a").create()
    elsewhere = game.via(Rest(other, "a"))
    assert game.get("", game.owner[:-1]).status_code == 404  # a stranger spends nothing
    move = elsewhere.state(0)["legalMoves"][0]
    game.state()
    refused = elsewhere.try_move(0, move)
    assert error_of(refused) == (429, "RATE_LIMITED")
    assert refused.json()["error"]["details"][1]["retryDelay"].endswith("s")
    assert refused.headers["retry-after"] in ("1", "2")
    assert Rest(other, "b").try_create(PASUR).status_code == 200
    with varaq.Client(one.grpc) as client:
        assert client.game(game.seats[0]).move(move).version == 2


def test_the_cap_counts_an_apps_live_games(start_server, own_redis):
    server = start_server("--redis-url", own_redis, "--max-live-games", 3, env=KEYS)
    shop = Rest(server, "a")
    first, second = shop.create(requestId="first"), shop.create()
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(shop.try_create, [PASUR] * 6))
    assert sorted(reply.status_code for reply in replies) == [200] + [429] * 5
    assert error_of(shop.try_create(PASUR)) == (429, "TOO_MANY_GAMES")
    assert shop.create(requestId="first").id == first.id
    assert Rest(server, "b").try_create(PASUR).status_code == 200
    first.move(0, "resign")
    ok(second.delete(second.owner))
    assert [shop.try_create(PASUR).status_code for _ in range(3)] == [200, 200, 429]
