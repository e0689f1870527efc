"""Clients that play across replicas, retry whatever fails, and note all that they are told."""

import asyncio
import random
import threading
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

import varaq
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
    listed: list[pb.GameResult] = field(default_factory=list)
    streamed: list[pb.GameResult] = field(default_factory=list)


class Crowd(Evidence):
    """Plays on a thread of its own. At the end it finishes its games, unless it `abandons` them."""

    def __init__(self, servers, tables=4, abandons=False):
        # One channel, which sends each attempt to the next replica.
        super().__init__("ipv4:" + ",".join(server.grpc for server in servers))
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
            playing = asyncio.gather(self._drop_games(client), *tables)
            while not (playing.done() or followers.done() or (self._stopping and self._abandons)):
                await asyncio.wait([playing], timeout=0.1)
            # If some result never comes, it is for the checker to say which.
            for _ in range(0 if self._abandons else 200):
                games = len(self.histories) + len(self.dropped)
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
                    for token in tokens:
                        group.create_task(self._play_seat(client.game(token), history, chance))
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
