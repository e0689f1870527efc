"""What `play(bot)` rides out, on the blocking client and on the async one."""

import threading

import pytest
import redis

from tests.support.rest import EASY, Rest, ok
from tests.support.server import eventually
from varaq import v1 as pb


def effects(game):
    return [kind for event in game.events() for effect in event["effects"] for kind in effect]


def returns(rest):
    return rest.metric("varaq_calls_total", method="ReturnToGame")


def test_a_bot_sits_out_a_pause(connect, server, rest):
    game, asked = rest.create(seats=[{}, EASY], maxDeals=1), []
    answered = rest.metric("varaq_calls_total", method="Play.request")

    def resume_after_the_refusal():
        eventually(lambda: rest.metric("varaq_calls_total", method="Play.request") > answered)
        ok(game.post(":resume", game.owner))

    def bot(state):
        asked.append(state.version)
        if state.version == 1:
            ok(game.post(":pause", game.owner))
            threading.Thread(target=resume_after_the_refusal).start()
        return state.legal_moves[0]

    assert connect(server.grpc).game(game.seats[0]).play(bot).status == pb.GAME_STATUS_FINISHED
    assert asked == [1, *range(3, 51, 2)]


def test_a_bot_takes_its_seat_back_at_the_start_and_after_losing_a_turn(connect, server, rest):
    game, asked = rest.create(standIns=True), []
    ok(game.post(":leave", game.seats[1]))

    def answer_the_return():
        eventually(lambda: not game.state()["seats"][1]["away"])
        game.move(0)

    def bot(state):
        asked.append(state.version)
        if len(asked) > 1:
            return "resign"
        ok(game.post(":leave", game.seats[1]))
        game.state(0, wait="30s")  # the stand-in has moved
        threading.Thread(target=answer_the_return).start()
        return state.legal_moves[0]

    threading.Thread(target=answer_the_return).start()
    connect(server.grpc).game(game.seats[1]).play(bot)
    assert asked == [4, 8]
    assert effects(game).count("seatReturned") == 2


def test_a_bot_that_keeps_timing_out_returns_once_for_each_time(connect, server, rest):
    clock = {"turn": "1s", "maxTimeouts": 1}
    game = rest.create(seats=[{}, EASY], standIns=True, clock=clock, maxDeals=1)
    before = returns(rest)

    def bot(state):
        if (times := effects(game).count("seatWentAway")) == 2:
            return "resign"
        eventually(lambda: effects(game).count("seatWentAway") > times)
        return state.legal_moves[0]

    assert connect(server.grpc).game(game.seats[0]).play(bot).seats[0].resigned
    assert returns(rest) - before == effects(game).count("seatReturned") == 2


def test_chat_and_breaks_make_no_second_move(connect, proxy, rest):
    game, asked = rest.create(seats=[{}, EASY], chat="CHAT_TEXT", maxDeals=1), []

    def bot(state):
        asked.append(state.version)
        if len(asked) < 4:
            ok(game.post("/messages", game.seats[0], reaction="thinking"))
            proxy.cut()
        return state.legal_moves[0]

    connect(f"127.0.0.1:{proxy.port}").game(game.seats[0]).play(bot)
    assert asked == list(range(1, 49, 2))


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_bot_starts_afresh_when_the_store_loses_moves(
    connect, start_server, own_redis, is_noticed
):
    server = start_server("--redis-url", own_redis)
    game, asked, saved = Rest(server).create(seats=[{}, EASY], maxDeals=1), [], {}

    def bot(state):
        asked.append(state.version)
        if len(asked) == 2:
            saved.update({key: store.dump(key) for key in store.keys(f"*{game.id}*")})
        if len(asked) == 4:
            for key, value in saved.items():
                store.restore(key, 0, value, replace=True)
            if is_noticed:
                store.client_kill_filter(_type="pubsub")
        return state.legal_moves[0]

    with redis.Redis.from_url(own_redis) as store:
        final = connect(server.grpc).game(game.seats[0]).play(bot)
    assert final.status == pb.GAME_STATUS_FINISHED
    assert asked == [1, 3, 5, 7, *range(3, 49, 2)]
