"""The checker must object when a safeguard is off. Each race is staged, so that it is certain."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

import varaq
from tests.faults.checker import objections
from tests.faults.crowd import API_KEY, KEYS, Evidence, History, send
from tests.faults.lively import objections_to_the_log
from tests.support.hooks import setting
from tests.support.redises import SentinelGroup
from tests.support.server import eventually
from varaq import v1 as pb
from varaq_service.store import keys, scripts


async def no_wait(*arguments):
    pass


def take_out(check):
    """Takes one line out of the commit script."""
    (line,) = [line for line in scripts.COMMIT.source.splitlines() if check in line]
    scripts.COMMIT.source = scripts.COMMIT.source.replace(line, "")
    scripts.COMMIT.sha = hashlib.sha1(scripts.COMMIT.source.encode()).hexdigest()


class Stage:
    """One game of Hearts, in which four seats may pass in any order."""

    def __init__(self, server):
        with varaq.Client(server.grpc, API_KEY) as client:
            self.history = History(client.create_game("hearts"))
            self.log = keys.game_keys(self.history.created.game_id).log
            tokens = self.history.created.seat_tokens
            self._passes = [client.game(token).state().legal_moves[0] for token in tokens]

    def pass_cards(self, seat, server):
        async def answer():
            async with varaq.AsyncClient(server.grpc) as client:
                game = client.game(self.history.created.seat_tokens[seat])
                return await send(game, seat, self._passes[seat], f"pass {seat}")

        self.history.answers.append(asyncio.run(answer()))

    def meets(self, objection, server):
        found = objections(Evidence(server.grpc, [self.history]))
        return any(objection in each for each in found)


@pytest.fixture(params=[True, False], ids=["off", "on"])
def is_off(request):
    return request.param


def test_the_compare_and_set(start_server, own_redis, is_off):
    hooks = [partial(take_out, "current ~= (change.previous")] * is_off
    one, other = (start_server("--redis-url", own_redis, env=KEYS, hooks=hooks) for _ in "ab")
    stage = Stage(one)
    stage.pass_cards(0, other)
    stage.pass_cards(1, one)  # which still holds the game as it was dealt
    assert stage.meets("version 2 was acknowledged to 2 requests", other) == is_off


def test_the_receipts(start_server, own_redis, is_off):
    hooks = [partial(take_out, "'HSET', key.receipts")] * is_off
    server = start_server("--redis-url", own_redis, env=KEYS, hooks=hooks)
    stage = Stage(server)
    stage.pass_cards(0, server)
    stage.pass_cards(0, server)
    assert stage.meets("different answers", server) == is_off


def test_the_wait_for_replicas(stack, tmp_path, start_server, is_off):
    """The move comes in the midst of a planned failover: after the promotion, before the news."""
    group = stack.enter_context(SentinelGroup(tmp_path, down_after_ms=30_000))
    hooks = [setting("store.redis.replicas.Replicas.wait", no_wait)] * is_off
    server = start_server("--redis-url", group.url, env=KEYS, hooks=hooks)
    stage, old, heir = Stage(server), group.primary(), group.replica()
    eventually(lambda: heir.client.llen(stage.log) == 1)
    with ExitStack() as frozen:
        for sentinel in group.sentinels:
            frozen.enter_context(sentinel.frozen())
        heir.client.replicaof("no", "one")
        moving = stack.enter_context(ThreadPoolExecutor()).submit(stage.pass_cards, 1, server)
        eventually(lambda: old.client.llen(stage.log) == 2)
        if is_off:
            moving.result()
    group.hand_over_to(heir)
    moving.result()
    eventually(lambda: not old.is_primary(), 60)
    assert stage.meets("an acknowledged move is not in the log", server) == is_off


def test_it_objects_when_a_stand_in_and_its_player_share_a_seat():
    def move(version, cause, *effects):
        return pb.Event(version=version, seat=0, move="play 2C", cause=cause, effects=effects)

    def found(*events):
        acknowledged = [(e.version, 0, e.move) for e in events if e.cause == pb.CAUSE_PLAYER]
        return list(objections_to_the_log(events, acknowledged, pauses=0))

    away, back = pb.Event(effects=[{"seat_went_away": {"seat": 0}}]), {"seat_returned": {"seat": 0}}
    assert not found(away, move(2, pb.CAUSE_BOT), move(3, pb.CAUSE_PLAYER, back))
    assert found(away, move(2, pb.CAUSE_PLAYER)) == ["version 2 was not its mover's to make"]
    assert found(away, move(2, pb.CAUSE_PLAYER, back), move(3, pb.CAUSE_BOT))
