"""Clients that play across replicas, retry whatever fails, and note all that they are told.

At each table one seat uses single calls, and the others the play stream, by gRPC or WebSocket.
"""

import asyncio
import random
import threading
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

import varaq
from tests.faults.lively import LivelyTable
from tests.faults.streaming import BREAKS, over_grpc, over_websocket
from tests.support.play import info_of
from tests.support.rest import EASY
from tests.support.server import eventually
from varaq import v1 as pb

PATIENCE = 90
API_KEY = "crowd-key"
KEYS = {"VARAQ_API_KEYS": f"crowd:{API_KEY}"}


@dataclass(frozen=True)
class Answer:
    """What one sending of a move was told. A refused one has no version."""

    seat: int
    request_id: str
    move: str
    version: int | None
    refusal: str = ""


@dataclass
class History:
    created: pb.CreateGameResponse
    answers: list[Answer] = field(default_factory=list)
    streams: dict[str, list[pb.Event]] = field(default_factory=dict)
    """What was streamed to each token."""
    failures: list[str] = field(default_factory=list)


@dataclass
class Evidence:
    """All that the clients of one app were told."""

    address: str
    histories: list[History] = field(default_factory=list)
    dropped: dict[str, int] = field(default_factory=dict)
    """The ending that is due to each game that was deleted or left to expire, by id or label."""
    lively: list[LivelyTable] = field(default_factory=list)
    listed: list[pb.GameResult] = field(default_factory=list)
    streamed: list[pb.GameResult] = field(default_factory=list)


class Crowd(Evidence):
    """Plays on a thread of its own. At the end it finishes its games, unless it `abandons` them."""

    def __init__(self, servers, tables=4, abandons=False):
        # One channel, which sends each attempt to the next replica.
        super().__init__("ipv4:" + ",".join(server.grpc for server in servers))
        self.servers = servers
        self._tables = tables
        self._abandons = abandons
        self._stopping = False
        self.acknowledged = 0
        """Each move counts once, however many of its sendings were answered."""
        self._crash = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.wait_for_moves()
        return self

    def __exit__(self, *exception):
        self._stopping = True
        self._thread.join(2 * PATIENCE)
        if self._crash:
            raise self._crash
        assert not self._thread.is_alive(), "some game never ended"

    def wait_for_moves(self, count=40):
        wanted = self.acknowledged + count
        eventually(lambda: self._crash or self.acknowledged >= wanted, 60, "play to go on")

    def _run(self):
        try:
            asyncio.run(self._play())
        except BaseException as error:
            self._crash = error

    async def _play(self):
        async with varaq.AsyncClient(self.address, API_KEY, patience=PATIENCE) as client:
            start = (await client.results()).cursor
            followers = asyncio.gather(self._list(client, start), self._stream(client, start))
            tables = (self._keep_table(client, number) for number in range(self._tables))
            playing = asyncio.gather(self._drop_games(client), self._keep_lively(client), *tables)
            while not (playing.done() or followers.done() or (self._stopping and self._abandons)):
                await asyncio.wait([playing], timeout=0.1)
            # If some result never comes, it is for the checker to say which.
            for _ in range(0 if self._abandons else 200):
                games = len(self.histories) + len(self.dropped) + len(self.lively)
                if min(len(self.listed), len(self.streamed)) < games:
                    await asyncio.sleep(0.1)
            for work in (playing, followers):
                work.cancel()
                with suppress(asyncio.CancelledError, *[varaq.VaraqError] * self._abandons):
                    await work

    async def _list(self, client, cursor):
        while True:
            page = await client.results(cursor, page_size=3, wait=5)
            self.listed += page.results
            cursor = page.cursor

    async def _stream(self, client, cursor):
        async for turn in client.turns(after=cursor):
            if turn.HasField("result"):
                self.streamed.append(turn.result)

    async def _drop_games(self, client):
        while not self._stopping:
            # A creation that is repeated after its game has expired gives no id, but a label does.
            self.dropped[name := str(uuid.uuid4())] = pb.ENDING_EXPIRED
            with suppress(varaq.NotFound):
                await client.create_game("pasur", lobby=True, retention=1, labels={"name": name})
            deleted = await client.create_game("pasur")
            self.dropped[deleted.game_id] = pb.ENDING_DELETED
            await client.game(deleted.owner_token).delete()
            await asyncio.sleep(0.5)

    async def _keep_lively(self, client):
        chance = random.Random("lively")
        while not self._stopping:
            await (table := LivelyTable(client, chance)).play()
            self.lively.append(table)
            self.dropped[table.rematch_id] = pb.ENDING_DELETED

    async def _keep_table(self, client, number):
        chance = random.Random(number)
        game, seats = ("pasur", [{}, {}]) if number % 4 == 3 else ("hearts", [{}, {}, {}, EASY])
        while not self._stopping:
            history = History(await client.create_game(game, seats=seats, max_deals=1, ante=10))
            self.histories.append(history)
            tokens = [token for token in history.created.seat_tokens if token]
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(_follow(client, history, history.created.spectator_token))
                    group.create_task(_follow(client, history, tokens[0]))
                    group.create_task(self._play_seat(client.game(tokens[0]), history, chance))
                    routes = chance.sample([over_websocket, over_grpc], 2)
                    for token, route in zip(tokens[1:], routes, strict=False):
                        seat = _StreamingSeat(self, client.game(token), token, history, chance)
                        group.create_task(seat.play(route))
            except* varaq.VaraqError as errors:
                history.failures += map(repr, errors.exceptions)

    async def _play_seat(self, game, history, chance):
        while not varaq.has_ended(state := await game.state(wait=5)):
            if state.legal_moves:
                move, request_id = chance.choice(state.legal_moves), str(uuid.uuid4())
                # An impatient client sends a move again before the first sending is answered.
                sendings = chance.choice([1, 1, 2])
                answers = await asyncio.gather(
                    *(send(game, state.seat, move, request_id) for _ in range(sendings))
                )
                history.answers += answers
                self.acknowledged += any(answer.version for answer in answers)


class _StreamingSeat:
    """It sends a move again until it is answered, and some by `SubmitMove` at the same time."""

    def __init__(self, crowd, game, token, history, chance):
        self._crowd, self._game, self._token = crowd, game, token
        self._history, self._chance = history, chance
        self._events = history.streams[token] = []
        self._states = chance.choice([pb.STATES_ALWAYS, pb.STATES_ON_TURN])
        self._state, self._move, self._moved_to = pb.State(), None, 0

    async def play(self, route):
        while not varaq.has_ended(self._state):
            server = self._chance.choice(self._crowd.servers)
            try:
                async with route(server, self._history.created.game_id) as (write, read):
                    await self._converse(write, read)
            except (*BREAKS, asyncio.InvalidStateError):
                await asyncio.sleep(0.05)
        if self._move:
            self._note(await self._submit())

    async def _converse(self, write, read):
        opening = pb.PlayOpen(game_id=self._history.created.game_id, token=self._token)
        opening.after_version = self._events[-1].version if self._events else 0
        opening.states = self._states
        await write(pb.PlayRequest(open=opening))
        if self._move:
            await write(pb.PlayRequest(move=self._move))
        while not varaq.has_ended(self._state):
            self._hear(await read())
            if self._state.legal_moves and self._state.version >= self._moved_to and not self._move:
                move = self._chance.choice(self._state.legal_moves)
                self._move = pb.PlayMove(move=move, request_id=str(uuid.uuid4()))
                await write(pb.PlayRequest(move=self._move))
                if self._chance.random() < 1 / 3:
                    self._history.answers.append(await self._submit())

    def _hear(self, response):
        self._events += response.events
        if response.HasField("state"):
            self._state = response.state
        answer, seat = response.answer, self._state.seat
        reason = info_of(answer.error).reason if answer.HasField("error") else ""
        if reason in ("STORE_UNAVAILABLE", "SHUTTING_DOWN"):
            raise EOFError
        if answer.request_id:
            self._note(Answer(seat, answer.request_id, answer.move, answer.version or None, reason))
        elif reason:
            raise varaq.VaraqError(f"the play stream ended with {reason}")

    def _submit(self):
        return send(self._game, self._state.seat, self._move.move, self._move.request_id)

    def _note(self, answer):
        self._history.answers.append(answer)
        self._crowd.acknowledged += bool(answer.version)
        self._move, self._moved_to = None, (answer.version or self._state.version + 1)


async def _follow(client, history, token):
    events = history.streams[token] = []
    async for update in client.game(token).stream(after_version=0):
        events += update.events


async def send(game, seat, move, request_id):
    try:
        reply = await game.move(move, request_id=request_id)
    except varaq.FailedPrecondition as refusal:
        return Answer(seat, request_id, move, None, refusal.reason)
    return Answer(seat, request_id, reply.move, reply.version)
