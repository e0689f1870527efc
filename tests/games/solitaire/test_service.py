"""Undo and winnable deals on real servers."""

from concurrent.futures import ThreadPoolExecutor

import psutil
from google.protobuf.json_format import ParseDict

from tests.support.rest import EASY, Rest, error_of, facts_of, ok
from tests.support.tables import table_for
from varaq import v1 as pb
from varaq_service.app.games.verify import verify


def layout(state):
    return state["piles"], state["seats"][0]["score"], state["legalMoves"]


def create(rest, game, options=None, **fields):
    return rest.create(game, options, firstDealer=0, **fields)


def exported(game):
    return ParseDict(ok(game.get("/record", game.owner))["record"], pb.GameRecord())


def test_undo_goes_back_to_the_deal_across_replicas(rest, keyed):
    game = create(rest, "spider", seed="undo")
    routes, earlier = [game, game.via(keyed)], []
    for number in range(12):
        earlier.append(layout(game.state(0)))
        routes[number % 2].move(0)
    for number in range(12):
        assert layout(routes[number // 2 % 2].move(0, "undo")["state"]) == earlier.pop()
    for route in routes:
        assert facts_of(route.try_move(0, "undo"))["rule"] == "nothing_to_undo"
    assert game.state(0)["spider"]["movesLeft"] == 5000 - 24


def test_a_replica_with_a_stale_copy_undoes_the_move_that_was_really_last(rest, keyed):
    game = create(rest, "spider", seed="stale")
    game.move(0, "deal")
    other = game.via(keyed)
    other.move(0, "undo")
    first = other.move(0)
    other.move(0)
    assert layout(game.move(0, "undo")["state"]) == layout(first["state"])


def test_a_repeated_undo_takes_back_one_move(rest, keyed):
    game = create(rest, "klondike")
    once = layout(game.move(0, "draw")["state"])
    game.move(0, "draw")
    routes = [game, game.via(keyed)] * 3
    with ThreadPoolExecutor(len(routes)) as pool:
        replies = list(pool.map(lambda route: route.move(0, "undo", requestId="oops"), routes))
    assert {(reply["move"], reply["version"]) for reply in replies} == {("undo", 4)}
    assert layout(game.state(0)) == once
    game.move(0, "undo")
    assert game.move(0, "undo", requestId="oops")["version"] == 4
    assert error_of(game.try_move(0, "undo")) == (400, "ILLEGAL_MOVE")


def test_a_winnable_deal_is_searched_for_in_another_process_and_is_the_seeds(
    start_server, shared_redis
):
    server = start_server("--redis-url", shared_redis)
    rest, process = Rest(server), psutil.Process(server.process.pid)
    create(rest, "spider", {"suits": 4})
    assert not process.children()
    options = {"suits": 4, "winnable": True}
    game = create(rest, "spider", options, seed="test")
    assert process.children()
    game.move(0, "resign")
    record = exported(game)
    dealt = table_for("spider", options).events[0].effects[0].deck
    assert tuple(record.events[0].effects[0].deal_started.deck) == dealt


def test_a_game_with_shuffles_and_undos_verifies(rest):
    game = create(rest, "mahjong", {"shuffles": 1})
    for move in (None, "shuffle", None, "undo", "undo", "shuffle", "resign"):
        game.move(0, move)
    verify(exported(game))


def test_a_daily_deal_is_the_same_for_all_and_a_player_cannot_export_it(rest, keyed):
    daily = {"options": {"winnable": True}, "seed": "a secret and a date"}
    one, other = create(rest, "klondike", **daily), create(keyed, "klondike", **daily)
    assert one.state(0)["piles"] == other.state(0)["piles"]
    one.move(0, "resign")
    assert one.get("/record", one.seats[0]).status_code == 403


def test_a_bot_plays_to_the_end(rest):
    state = create(rest, "pyramid", seats=[EASY], seed="bot").final_state()
    assert state["status"] == "GAME_STATUS_FINISHED"
    assert state["seats"][0]["score"] > 0
