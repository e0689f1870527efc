"""Careless clients cost the server no lasting memory, and delay nobody."""

import asyncio
import socket
from collections import deque
from itertools import islice

import grpc
import pytest
from websockets.frames import PING, PONG, Frame

from tests.support.play import frame_of, handshake
from tests.support.rest import RANDOM, Rest
from tests.support.server import eventually
from varaq import v1 as pb

FLAT = 8 << 20


@pytest.fixture
def server(start_server, own_redis):
    return start_server("--redis-url", own_redis)


def stream_request(game, query=""):
    head = f"GET {game.path}/events:stream{query} HTTP/1.1\r\nhost: localhost\r\n"
    return f"{head}authorization: Bearer {game.spectator}\r\n\r\n".encode()


def deaf_socket(server):
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", server.http_port))
    return deaf


def deaf_websocket(server, game, token):
    deaf = deaf_socket(server)
    deaf.sendall(handshake(game.id))
    assert deaf.recv(1000).startswith(b"HTTP/1.1 101")
    deaf.sendall(frame_of(open={"token": token}))
    return deaf


async def open_and_drop(server, games, rounds):
    async def over_rest(game):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.http_port)
        writer.write(stream_request(game))
        await reader.readuntil(b"data:")
        writer.transport.abort()

    async def over_grpc(game):
        credential = [("authorization", f"Bearer {game.spectator}")]
        call = stub.StreamEvents(pb.StreamEventsRequest(game_id=game.id), metadata=credential)
        await call.read()
        call.cancel()

    async def over_websocket(game):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.http_port)
        writer.write(handshake(game.id))
        await reader.readuntil(b"\r\n\r\n")
        writer.write(frame_of(open={"token": game.spectator}))
        await reader.readexactly(1)
        writer.transport.abort()

    async def over_play(game):
        call = stub.Play()
        await call.write(pb.PlayRequest(open={"game_id": game.id, "token": game.spectator}))
        await call.read()
        call.cancel()

    async def half_a_request():
        _, writer = await asyncio.open_connection("127.0.0.1", server.http_port)
        writer.write(b"POST /v1/games HTTP/1.1\r\ncontent-length: 99999\r\n\r\n" + b" " * 20_000)
        writer.close()

    async with grpc.aio.insecure_channel(server.grpc) as channel:
        stub = pb.GameServiceStub(channel)
        for _ in range(rounds):
            senders = (half_a_request() for _ in range(10))
            ways = (over_rest, over_grpc, over_websocket, over_play)
            await asyncio.gather(*(way(game) for way in ways for game in games), *senders)


async def test_ten_thousand_dropped_streams(server):
    rest = Rest(server)
    games = [rest.create() for _ in range(25)]
    await open_and_drop(server, games, 10)
    warm = server.memory()
    await open_and_drop(server, games, 100)
    eventually(lambda: rest.metric("varaq_streams") == 0)
    for method in ("StreamEvents", "Play"):
        assert rest.metric("varaq_calls_total", method=method) == 5500
    assert server.memory() - warm < FLAT
    assert {line["level"] for line in server.log()} == {"info"}


def test_readers_that_stop_reading(server):
    rest = Rest(server)
    # Long names make each message about 5 KB, so that socket buffers are soon full.
    seats = [RANDOM | {"name": "\x01" * 128}] * 4
    game = rest.create("hearts", {"target": 10**6}, seats=seats, maxDeals=80)
    with grpc.insecure_channel(server.grpc) as channel:
        credential = [("authorization", f"Bearer {game.spectator}")]
        request = pb.StreamEventsRequest(game_id=game.id, after_version=0)
        calls = [
            pb.GameServiceStub(channel).StreamEvents(request, metadata=credential) for _ in range(4)
        ]
        opening = pb.PlayRequest(
            open={"game_id": game.id, "token": game.spectator, "after_version": 0}
        )
        calls += [pb.GameServiceStub(channel).Play(iter([opening])) for _ in range(2)]
        stalled = [deaf_socket(server) for _ in range(3)]
        for each in stalled:
            each.sendall(stream_request(game))
        stalled += [deaf_websocket(server, game, game.spectator) for _ in range(3)]
        eventually(lambda: rest.metric("varaq_streams") == 12)
        warm = server.memory()
        eventually(lambda: game.state(wait="5s")["status"] == "GAME_STATUS_FINISHED", 120)
        for transport in ("rest", "websocket"):  # so they really were stuck
            assert rest.metric("varaq_streams", transport=transport) == 3
        assert server.memory() - warm < FLAT
        for call in (calls[0], calls[-1]):
            last, versions = (
                game.state()["version"],
                (e.version for each in call for e in each.events),
            )
            assert list(islice(versions, last)) == list(range(1, last + 1))
    for each in stalled:
        each.close()
    eventually(lambda: rest.metric("varaq_streams") == 0)


@pytest.mark.parametrize(
    "frame",
    [frame_of(move={"requestId": "x" * 2000}), Frame(PING, b"x" * 125).serialize(mask=True)],
    ids=["requests", "pings"],
)
def test_a_sender_that_does_not_read_is_not_listened_to(server, frame):
    game = Rest(server).create()
    with deaf_websocket(server, game, game.seats[0]) as deaf:
        warm = server.memory()
        deaf.settimeout(2)
        with pytest.raises(TimeoutError):
            deque(map(deaf.sendall, [frame * (100_000 // len(frame))] * 1000))
        assert server.memory() - warm < FLAT
        assert game.move()["version"] == 2
        server.process.terminate()
        assert server.process.wait(20) == 0
    assert {line["level"] for line in server.log()} == {"info"}


def test_frames_that_make_no_message_do_not_hold_the_loop(server):
    """Its last frame is a move, so the version shows whether others were served before the end."""
    game = Rest(server).create()
    flood = Frame(PONG, b"").serialize(mask=True) * 40_000 + frame_of(move={"move": "resign"})
    with deaf_websocket(server, game, game.seats[0]) as deaf:
        assert deaf.recv(1)
        deaf.sendall(flood)
        assert sum(1 for _ in iter(lambda: game.state()["version"], 2)) > 5
