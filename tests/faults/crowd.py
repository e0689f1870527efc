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


class Crowd:
    """Plays on a thread of its own. At the end it finishes its games, unless it `abandons` them."""

    def __init__(self, servers, tables=4, abandons=False):
        # One channel, which sends each attempt to the next replica.
        self.address = "ipv4:" + ",".join(server.grpc for server in servers)
        self.histories = []
        self._tables = tables
        self._abandons = abandons
        self._stopping = False
        self._crash = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.wait_for_moves()
        return self

    def __exit__(self, *exception):
        self._stopping = True
        self._thread.join(PATIENCE)
        if self._crash:
            raise self._crash
        assert not self._thread.is_alive(), "some game never ended"

    def acknowledged(self):
        return sum(bool(a.version) for history in self.histories for a in list(history.answers))

    def wait_for_moves(self, count=40):
        wanted = self.acknowledged() + count
        eventually(lambda: self._crash or self.acknowledged() >= wanted, 60, "play to go on")

    def _run(self):
        try:
            asyncio.run(self._play())
        except BaseException as error:
            self._crash = error

    async def _play(self):
        async with varaq.AsyncClient(self.address, patience=PATIENCE) as client:
            tables = asyncio.gather(*(self._keep_table(client, n) for n in range(self._tables)))
            while not (tables.done() or (self._stopping and self._abandons)):
                await asyncio.wait([tables], timeout=0.1)
            tables.cancel()
            with suppress(asyncio.CancelledError):
                await tables

    async def _keep_table(self, client, number):
        chance = random.Random(number)
        game, seats = ("pasur", [{}, {}]) if number % 4 == 3 else ("hearts", [{}, {}, {}, EASY])
        while not self._stopping:
            history = History(await client.create_game(game, seats=seats, max_deals=1))
            self.histories.append(history)
            tokens = [token for token in history.created.seat_tokens if token]
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(_follow(client, history, history.created.spectator_token))
                    group.create_task(_follow(client, history, tokens[0]))
                    for token in tokens:
                        group.create_task(_play_seat(client.game(token), history, chance))
            except* varaq.VaraqError as errors:
                history.failures += map(repr, errors.exceptions)


async def _follow(client, history, token):
    events = history.streams[token] = []
    async for update in client.game(token).stream(after_version=0):
        events += update.events


async def _play_seat(game, history, chance):
    while not varaq.has_ended(state := await game.state(wait=5)):
        if state.legal_moves:
            move, request_id = chance.choice(state.legal_moves), str(uuid.uuid4())
            # An impatient client sends a move again before the first sending is answered.
            sendings = chance.choice([1, 1, 2])
            history.answers += await asyncio.gather(
                *(_send(game, state.seat, move, request_id) for _ in range(sendings))
            )


async def _send(game, seat, move, request_id):
    try:
        reply = await game.move(move, request_id=request_id)
    except varaq.FailedPrecondition as refusal:
        return Answer(seat, request_id, move, None, refusal.reason)
    return Answer(seat, request_id, reply.move, reply.version)
