"""Light clients that replay scripted games, so that the server does nearly all the work."""

import asyncio
import json
import re
import time
import uuid
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing
from functools import cache
from typing import NamedTuple, Protocol, Self

import grpc
from google.protobuf.json_format import MessageToDict
from websockets.frames import BINARY, TEXT, Frame

from benchmarks.stage import Server
from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.table.offline import OfflineTable

_HANDSHAKE = (
    b"GET /v1/games/%b:play HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\n"
    b"upgrade: websocket\r\nsec-websocket-version: 13\r\n"
    b"sec-websocket-key: dmFyYXEgYmVuY2htYXJrcw==\r\n\r\n"
)


class Script(NamedTuple):
    request: pb.CreateGameRequest
    moves: list[tuple[int, str]]


@cache
def script(game: str, players: int, deals: int, seed: int, target: int | None = None) -> Script:
    """A seeded game, and the moves that easy bots make in it."""
    request = pb.CreateGameRequest(
        seats=[pb.SeatRequest()] * players, seed=str(seed), max_deals=deals
    )
    getattr(request.rules, game).MergeFrom(type(getattr(request.rules, game))(target=target))
    offline = OfflineTable(*new_game(request, "game"))
    offline.play_out()
    return Script(request, [(e.seat, e.move) for e in offline.events if e.seat is not None])


class Player(Protocol):
    """One connection to one server."""

    async def move(self, token: str, move: str) -> None: ...
    def versions(self, token: str) -> AsyncGenerator[int]: ...
    async def close(self) -> None: ...


Kind = Callable[[Server], Player]


class GrpcPlayer:
    def __init__(self, server: Server) -> None:
        self.channel = grpc.aio.insecure_channel(
            server.grpc, [("grpc.use_local_subchannel_pool", 1)]
        )
        self._stub = pb.GameServiceStub(self.channel)

    async def create(self, request: pb.CreateGameRequest) -> pb.CreateGameResponse:
        return await self._stub.CreateGame(request)

    async def move(self, token: str, move: str) -> None:
        request = pb.SubmitMoveRequest(game_id=_id(token), move=move, request_id=str(uuid.uuid4()))
        await self._stub.SubmitMove(request, metadata=[("authorization", f"Bearer {token}")])

    async def versions(self, token: str) -> AsyncGenerator[int]:
        request = pb.StreamEventsRequest(game_id=_id(token))
        call = self._stub.StreamEvents(request, metadata=[("authorization", f"Bearer {token}")])
        try:
            async for update in call:
                if update.HasField("state"):
                    yield update.state.version
        finally:
            call.cancel()

    async def close(self) -> None:
        await self.channel.close()


class RestPlayer:
    def __init__(self, server: Server) -> None:
        self._port = server.http_port
        self._calls: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def move(self, token: str, move: str) -> None:
        self._calls = self._calls or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._calls
        body = json.dumps({"move": move, "requestId": str(uuid.uuid4())})
        writer.write(_http("POST", "moves", token, body))
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(reply)

    async def versions(self, token: str) -> AsyncGenerator[int]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            writer.write(_http("GET", "events:stream", token))
            async for line in reader:
                if line.startswith(b"id: "):
                    yield int(line[4:])
        finally:
            writer.close()

    async def close(self) -> None:
        if self._calls:
            self._calls[1].close()


class GrpcStreamPlayer(GrpcPlayer):
    """Its moves go on its play stream, and are answered there."""

    states = pb.STATES_ALWAYS

    async def move(self, token: str, move: str) -> None:
        await self._call.write(_move_request(move))

    async def versions(self, token: str) -> AsyncGenerator[int]:
        call = self._call = self._stub.Play()
        try:
            await call.write(_open_request(token, self.states))
            async for reply in call:
                if version := _version_in(reply):
                    yield version
        finally:
            call.cancel()


class SocketPlayer:
    """A WebSocket with protobuf in it. It has no more of the protocol than a game needs."""

    states = pb.STATES_ALWAYS
    opcode = BINARY

    def __init__(self, server: Server) -> None:
        self._port = server.http_port

    async def move(self, token: str, move: str) -> None:
        self._send(_move_request(move))

    async def versions(self, token: str) -> AsyncGenerator[int]:
        reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            self._writer.write(_HANDSHAKE % _id(token).encode())
            await reader.readuntil(b"\r\n\r\n")
            self._send(_open_request(token, self.states))
            while True:
                _, size = await reader.readexactly(2)
                if size >= 126:
                    size = int.from_bytes(await reader.readexactly(2 if size == 126 else 8))
                if version := self._version(await reader.readexactly(size)):
                    yield version
        finally:
            self._writer.close()

    def _send(self, request: pb.PlayRequest) -> None:
        self._writer.write(Frame(self.opcode, self._encode(request)).serialize(mask=True))

    def _encode(self, request: pb.PlayRequest) -> bytes:
        return request.SerializeToString()

    def _version(self, data: bytes) -> int:
        return _version_in(pb.PlayResponse.FromString(data))

    async def close(self) -> None:
        pass


class JsonSocketPlayer(SocketPlayer):
    opcode = TEXT

    def _encode(self, request: pb.PlayRequest) -> bytes:
        return json.dumps(MessageToDict(request)).encode()

    def _version(self, data: bytes) -> int:
        if b'"error"' in data:
            raise RuntimeError(data)
        found = re.search(rb'"version":(\d+)', data)
        return int(found[1]) if found else 0


class GrpcStreamBot(GrpcStreamPlayer):
    states = pb.STATES_ON_TURN


class SocketBot(SocketPlayer):
    states = pb.STATES_ON_TURN


def _open_request(token: str, states: pb.States.ValueType) -> pb.PlayRequest:
    return pb.PlayRequest(open=pb.PlayOpen(game_id=_id(token), token=token, states=states))


def _move_request(move: str) -> pb.PlayRequest:
    return pb.PlayRequest(move=pb.PlayMove(move=move, request_id=str(uuid.uuid4())))


def _version_in(reply: pb.PlayResponse) -> int:
    if reply.answer.HasField("error"):
        raise RuntimeError(reply.answer.error.message)
    return reply.events[-1].version if reply.events else reply.state.version


def _id(token: str) -> str:
    return token.partition(".")[0]


def _http(method: str, path: str, token: str, body: str = "") -> bytes:
    return (
        f"{method} /v1/games/{_id(token)}/{path} HTTP/1.1\r\nhost: localhost\r\n"
        f"authorization: Bearer {token}\r\ncontent-length: {len(body)}\r\n\r\n{body}"
    ).encode()


class Table(AsyncExitStack):
    """A scripted game. If `followed`, each seat has a stream, and no move outruns any of them."""

    def __init__(
        self,
        plan: Script,
        kind: Kind,
        servers: Sequence[Server],
        followed: bool,
    ) -> None:
        super().__init__()
        self.delays: list[float] = []
        """Seconds from sending each move until it was answered, and every stream had it."""
        self._plan, self._kind, self._servers, self._followed = plan, kind, servers, followed
        self._made = 0

    async def __aenter__(self) -> Self:
        creator = GrpcPlayer(self._servers[0])
        created = await creator.create(self._plan.request)
        await creator.close()
        self.game_id, self._tokens = created.game_id, created.seat_tokens
        self.players: list[Player] = []
        self._streams: list[AsyncGenerator[int]] = []
        for seat, token in enumerate(self._tokens):
            self.players.append(player := self._kind(self._servers[seat % len(self._servers)]))
            self.push_async_callback(player.close)
            if self._followed:
                stream = await self.enter_async_context(aclosing(player.versions(token)))
                await anext(stream)
                self._streams.append(stream)
        return self

    @property
    def moves_left(self) -> int:
        return len(self._plan.moves) - self._made

    async def play(self, moves: int) -> None:
        for seat, move in self._plan.moves[self._made : self._made + moves]:
            self._made += 1
            sent = time.perf_counter()
            await self.players[seat].move(self._tokens[seat], move)
            for stream in self._streams:
                await anext(stream)
            self.delays.append(time.perf_counter() - sent)
