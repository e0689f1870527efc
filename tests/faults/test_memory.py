"""Careless clients cost the server no lasting memory, and delay nobody."""

import asyncio
import socket

import grpc
import pytest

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

    async def half_a_request():
        _, writer = await asyncio.open_connection("127.0.0.1", server.http_port)
        writer.write(b"POST /v1/games HTTP/1.1\r\ncontent-length: 99999\r\n\r\n" + b" " * 20_000)
        writer.close()

    async with grpc.aio.insecure_channel(server.grpc) as channel:
        stub = pb.GameServiceStub(channel)
        for _ in range(rounds):
            senders = (half_a_request() for _ in range(10))
            await asyncio.gather(*map(over_rest, games), *map(over_grpc, games), *senders)


async def test_ten_thousand_dropped_streams(server):
    rest = Rest(server)
    games = [rest.create() for _ in range(50)]
    await open_and_drop(server, games, 10)
    warm = server.memory()
    await open_and_drop(server, games, 100)
    eventually(lambda: rest.metric("varaq_streams") == 0)
    assert rest.metric("varaq_calls_total", method="StreamEvents") == 11_000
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
        stalled = [socket.socket() for _ in range(6)]
        for each in stalled:
            each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            each.connect(("127.0.0.1", server.http_port))
            each.sendall(stream_request(game))
        eventually(lambda: rest.metric("varaq_streams") == 10)
        warm = server.memory()
        eventually(lambda: game.state(wait="5s")["status"] == "GAME_STATUS_FINISHED", 120)
        assert rest.metric("varaq_streams", transport="rest") == 6  # so they really were stuck
        assert server.memory() - warm < FLAT
        versions = [event.version for update in calls[0] for event in update.events]
        assert versions == list(range(1, game.state()["version"] + 1))
    for each in stalled:
        each.close()
    eventually(lambda: rest.metric("varaq_streams") == 0)
