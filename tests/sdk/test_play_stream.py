"""A test that takes `connect` runs on the blocking client and on the async one."""

import asyncio
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import varaq
from tests.support.redises import RedisProcess
from tests.support.rest import EASY, Rest, ok
from tests.support.server import ROOT, eventually, free_port
from varaq import _dialogue
from varaq import v1 as pb


def first_move(state):
    return state.legal_moves[0]


def versions_up_to(last, stream):
    versions = []
    while last not in versions:
        versions += [event.version for event in next(stream).events]
    return versions


def grpc_calls(rest):
    """How many play streams have ended, and how many other calls. A stream's moves are neither."""
    eventually(lambda: not rest.metric("varaq_streams", transport="grpc"))
    streams, moves, everything = (
        rest.metric("varaq_calls_total", transport="grpc", **labels)
        for labels in ({"method": "Play"}, {"method": "Play.request"}, {})
    )
    return streams, everything - streams - moves


def test_a_bot_plays_a_whole_game_in_one_call(connect, server, rest):
    game, asked = rest.create("hearts", seats=[{}, EASY, EASY, EASY], maxDeals=2), []

    def bot(state):
        asked.append(state.version)
        return state.choices[0].move

    streams, others = grpc_calls(rest)
    final = connect(server.grpc).game(game.seats[0]).play(bot, with_choices=True)
    assert grpc_calls(rest) == (streams + 1, others)
    assert (final.status, len(asked)) == (pb.GAME_STATUS_FINISHED, 2 * (1 + 13))


def test_moves_made_inside_the_loop_lose_no_update(connect, server, rest):
    game = rest.create(seats=[{}, EASY], maxDeals=1)
    versions, answers, heard = [], [], []
    with connect(server.grpc).game(game.owner, seat=0).connect(after_version=0) as stream:
        for update in stream:
            versions += [event.version for event in update.events]
            heard += [update.answer] * update.HasField("answer")
            if varaq.has_ended(update.state):
                break
            if stream.should_move(update):
                answers.append(stream.move(first_move(update.state)))
        assert versions == list(range(1, stream.state.version + 1))
    assert heard == answers
    assert [(answer.version, answer.move) for answer in answers] == [
        (event["version"], event["move"]) for event in game.events() if event.get("seat") == 0
    ]


def test_a_turn_that_several_updates_show_is_taken_once(connect, server, rest):
    game = rest.create("hearts")
    with connect(server.grpc).game(game.seats[0]).connect(states=pb.STATES_ON_TURN) as stream:
        first = next(stream)
        game.move(1)
        second = next(stream)
        assert first.state.legal_moves == second.state.legal_moves
        assert (stream.should_move(first), stream.should_move(second)) == (False, True)
        stream.move(first_move(first.state), expected_version=first.state.version)
        assert not stream.should_move(second)
        assert not next(stream).HasField("state")


def test_a_bot_s_late_move_is_dropped_and_an_illegal_one_raised(connect, server, rest):
    game, asked = rest.create(), []

    def bot(state):
        asked.append(state.version)
        if state.version > 1:
            return "jk"
        game.move()
        game.move()
        return first_move(state)

    with pytest.raises(varaq.IllegalMove):
        connect(server.grpc).game(game.seats[0]).play(bot)
    assert asked == [1, 3]


def test_a_refusal_leaves_the_stream_usable(connect, server, rest):
    with connect(server.grpc).game(rest.create().seats[0]).connect() as stream:
        with pytest.raises(varaq.IllegalMove, match="you do not hold JK") as illegal:
            stream.move("jk")
        assert illegal.value.rule == "card_not_held"
        with pytest.raises(varaq.StaleVersion):
            stream.move("resign", expected_version=0)
        assert stream.move("resign").version == stream.state.version == 2
        with pytest.raises(varaq.GameOver):
            stream.move("resign")


@pytest.mark.parametrize("is_last", [False, True])
@pytest.mark.parametrize("fault", ["lose_next_request", "lose_next_reply_to"])
def test_a_move_that_meets_a_break_is_made_once(connect, proxy, rest, fault, is_last):
    game = rest.create("klondike", firstDealer=0)
    move = "resign" if is_last else "draw"
    with connect(f"127.0.0.1:{proxy.port}").game(game.seats[0]).connect() as stream:
        getattr(proxy, fault)(move.encode())
        answer = stream.move(move)
        assert (answer.move, answer.version) == (move, 2)
        assert versions_up_to(2, stream) == [2]
    assert (proxy.requests_lost + proxy.replies_lost, len(game.events())) == (1, 2)


@pytest.mark.parametrize("fault", ["cut", "go_silent"])
def test_a_break_makes_no_gap_or_repeat(connect, proxy, rest, fault):
    game = rest.create()
    client = connect(f"127.0.0.1:{proxy.port}", silence=0.5, timeout=1)
    with client.game(game.seats[0]).connect() as stream:
        getattr(proxy, fault)()
        stream.move(first_move(stream.state))
        getattr(proxy, fault)()
        game.move()
        assert [next(stream).state.version for _ in range(3)] == [1, 2, 3]


def test_a_replaced_token_ends_the_stream(connect, server, rest):
    game, client = rest.create(), connect(server.grpc)
    with client.game(game.seats[0]).connect() as stream:
        next(stream)
        client.game(game.owner).issue_token(0)
        with pytest.raises(varaq.NotFound):
            next(stream)
        with pytest.raises(varaq.NotFound):
            stream.move("resign")
    with pytest.raises(varaq.NotFound):
        client.game(game.seats[0]).connect()


def test_a_bot_plays_on_after_the_server_is_killed_and_after_it_stops(
    connect, start_server, own_redis
):
    server = start_server("--redis-url", own_redis)
    game, asked = Rest(server).create(seats=[{}, EASY], maxDeals=1), []

    def bot(state):
        asked.append(state.version)
        if end := {3: server.kill, 6: server.stop}.get(len(asked)):
            end()
            server.launch()
        return first_move(state)

    final = connect(server.grpc).game(game.seats[0]).play(bot)
    assert final.status == pb.GAME_STATUS_FINISHED
    assert asked == list(range(1, 49, 2))


def test_a_move_that_the_rate_limit_refuses_is_sent_again(connect, start_server, own_redis):
    server = start_server("--redis-url", own_redis, "--rate-limit", 5, "--rate-burst", 1)
    client = connect(server.grpc)
    with client.game(client.create_game("klondike").seat_tokens[0]).connect() as stream:
        assert [stream.move("draw").version for _ in range(4)] == [2, 3, 4, 5]
        answers = []
        while not answers or answers[-1].version < 5:
            answers.append(next(stream).answer)
    refused = {answer.request_id for answer in answers if answer.HasField("error")}
    assert refused
    assert refused <= {answer.request_id for answer in answers if answer.version}


def test_a_move_outlasts_a_restart_of_the_store(connect, start_server, tmp_path):
    with RedisProcess(tmp_path) as store:
        client = connect(start_server("--redis-url", store.url).grpc)
        with client.game(client.create_game("klondike").seat_tokens[0]).connect() as stream:
            store.kill()
            threading.Timer(1, store.launch).start()
            assert stream.move("draw").version == 2


def test_patience_runs_out_only_while_someone_waits(proxy, server, rest):
    game = rest.create("klondike", firstDealer=0)
    with (
        varaq.Client(f"127.0.0.1:{proxy.port}", patience=0.1) as client,
        client.game(game.seats[0]).connect() as stream,
    ):
        proxy.lead_to(free_port())
        proxy.cut()
        game.move()
        time.sleep(0.5)
        proxy.lead_to(server.grpc_port)
        eventually(lambda: stream.state.version == 2)
        proxy.lead_to(free_port())
        proxy.cut()
        with pytest.raises(varaq.Unavailable):
            stream.move("draw")


def test_a_reader_far_behind_gets_every_event_and_few_states(connect, server, rest, monkeypatch):
    monkeypatch.setattr(_dialogue, "MOST_UNREAD", 3)
    game = rest.create("klondike", firstDealer=0)
    with connect(server.grpc).game(game.seats[0]).connect() as stream:
        for _ in range(8):
            stream.move("draw")
        updates = [next(stream) for _ in range(4)]
    assert [event.version for update in updates for event in update.events] == list(range(2, 10))
    assert [update.state.version for update in updates] == [0, 7, 8, 9]


def test_closing_ends_the_call_and_the_updates(connect, server, rest):
    with connect(server.grpc).game(rest.create().seats[0]).connect() as stream:
        assert rest.metric("varaq_streams", transport="grpc")
    eventually(lambda: not rest.metric("varaq_streams", transport="grpc"))
    assert list(stream) == []
    with pytest.raises(varaq.Unavailable, match="closed"):
        stream.move("resign")


def test_threads_move_and_close_while_another_reads(client, rest):
    game = rest.create("klondike", firstDealer=0)
    earlier = set(threading.enumerate())
    with ThreadPoolExecutor(5) as pool, client.game(game.seats[0]).connect() as stream:
        reading = pool.submit(versions_up_to, 9, stream)
        answers = pool.map(stream.move, ["draw"] * 8)
        assert sorted(answer.version for answer in answers) == reading.result(20) == [*range(2, 10)]
        assert not stream.wait(0.01)
        the_rest = pool.submit(list, stream)
        stream.close()
        assert the_rest.result(20) == []
    eventually(lambda: set(threading.enumerate()) <= earlier)


async def test_tasks_move_and_close_while_another_reads(server, rest):
    game = rest.create("klondike", firstDealer=0)

    async def read():
        return [event.version async for update in stream for event in update.events]

    earlier = asyncio.all_tasks()
    async with varaq.AsyncClient(server.grpc) as client:
        async with client.game(game.seats[0]).connect() as stream:
            await anext(stream)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(anext(stream), 0.01)
            reading = asyncio.create_task(read())
            answers = await asyncio.gather(*(stream.move("draw") for _ in range(8)))
        assert [answer.version for answer in answers] == await reading == [*range(2, 10)]
        async with asyncio.timeout(20):
            await asyncio.gather(*asyncio.all_tasks() - earlier, return_exceptions=True)


def test_a_stream_ends_with_its_client(connect, server, rest):
    client = connect(server.grpc)
    with client.game(rest.create().spectator).connect() as stream:
        next(stream)
        client.close()
        with pytest.raises((varaq.Unavailable, ValueError), match="closed"):
            next(stream)


def test_an_abandoned_game_ends_a_bot_s_play(connect, server, rest):
    game = rest.create()

    def bot(state):
        ok(game.post(":abandon", game.owner))
        return first_move(state)

    assert connect(server.grpc).game(game.seats[0]).play(bot).status == pb.GAME_STATUS_ABANDONED


def test_the_example_prints_every_move(server):
    example = ROOT / "clients/python/examples/watch_and_play.py"
    printed = subprocess.check_output([sys.executable, example, server.grpc], text=True, timeout=60)
    assert [line.split()[0] for line in printed.splitlines()] == ["seat"] * (4 + 52) + ["place"]
