"""Varaq against boardgame.io. Both play four-handed Pasur, and push each move to every seat."""

import json
import os
import socket
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import psutil

from benchmarks import players, stage
from benchmarks.cpu import ROUNDS, TABLES, Played, play_a_deal
from benchmarks.players import Kind
from benchmarks.stage import CpuMeter, report, report_ratio

RIVAL = Path(__file__).with_name("boardgame_io")
WAYS: dict[str, tuple[Kind, float | None]] = {
    "WebSocket": (players.SocketPlayer, 0.9),
    "WebSocket, states on turn": (players.SocketBot, 0.7),
    "WebSocket, in JSON": (players.JsonSocketPlayer, None),
    "gRPC's Play": (players.GrpcStreamPlayer, 1.5),
    "gRPC's Play, states on turn": (players.GrpcStreamBot, 1.2),
    "POST and SSE": (players.RestPlayer, 1.9),
    "SubmitMove and StreamEvents": (players.GrpcPlayer, None),
}
CROWDS = (8, 16, 32, 48, 64, 96)
SLOWEST_P99 = 0.050

Trial = tuple[int, CpuMeter, list[Played]]


@contextmanager
def rival(redis_url: str) -> Iterator[tuple[psutil.Process, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["node", RIVAL / "server.js", port, unquote(redis_url.removeprefix("unix://"))]
    production = os.environ | {"NODE_ENV": "production"}
    with stage.running(command, stdout=subprocess.PIPE, env=production) as process:
        assert process.stdout is not None
        process.stdout.readline()
        yield stage.give_a_core_to(process.pid), port


def play_a_rival_deal(meter: CpuMeter, port: int, tables: int = TABLES) -> Played:
    command = ["node", RIVAL / "load.js", port, tables]
    with stage.running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as load:
        assert load.stdout is not None
        load.stdout.readline()
        with meter:
            print("go", file=load.stdin, flush=True)
            played = Played(*json.loads(load.stdout.readline()))
        meter.operations += len(played.delays)
    return played


@contextmanager
def both_products() -> Iterator[tuple[stage.Server, psutil.Process, int]]:
    with (
        stage.fresh_redis() as redis_url,
        stage.server(redis_url) as server,
        rival(redis_url) as (node, port),
    ):
        for _ in range(2):  # lets Node's compiler settle
            play_a_rival_deal(CpuMeter(), port)
        yield server, node, port


async def cpu_for_a_pushed_move() -> None:
    with both_products() as (server, node, port):
        theirs, ours = CpuMeter(node), {way: CpuMeter(server.process) for way in WAYS}
        for _ in range(2):
            await play_a_deal([], [[server]], 4, players.JsonSocketPlayer, followed=True)
        for _ in range(ROUNDS):
            for number, (way, (kind, _)) in enumerate(WAYS.items()):
                await play_a_deal([ours[way]], [[server]], 4, kind, followed=True)
                if number % 3 == 0:
                    play_a_rival_deal(theirs, port)
    print("A move pushed to four, against boardgame.io:")
    for way, (_, target) in WAYS.items():
        report_ratio(f"  by {way}", ours[way], theirs, target)


async def moves_a_second() -> None:
    """Ever more tables play flat out. The best rate counts at which the p99 is within the limit."""
    with both_products() as (server, node, port):
        ours: list[Trial] = []
        theirs: list[Trial] = []
        for tables in CROWDS:
            meters, deals = (CpuMeter(server.process), CpuMeter(node)), max(2, 128 // tables)
            ours.append((tables, meters[0], []))
            theirs.append((tables, meters[1], []))
            for _ in range(deals):
                kind = players.SocketPlayer
                ours[-1][2].append(await play_a_deal(meters[:1], [[server]], 4, kind, True, tables))
                theirs[-1][2].append(play_a_rival_deal(meters[1], port, tables))
    _report_best("Varaq, by WebSocket", ours)
    _report_best("boardgame.io", theirs)


def _report_best(product: str, trials: list[Trial]) -> None:
    within_the_limit = [(0.0, "no crowd was served within it")]
    for tables, meter, deals in trials:
        delays = [delay for deal in deals for delay in deal.delays]
        seconds, p99 = sum(deal.seconds for deal in deals), statistics.quantiles(delays, n=100)[98]
        if p99 < SLOWEST_P99:
            detail = (
                f"{tables} tables, p99 {p99 * 1000:.0f} ms, core {meter.seconds / seconds:.0%} busy"
            )
            within_the_limit.append((len(delays) / seconds, detail))
    rate, detail = max(within_the_limit)
    report(f"moves a second at a p99 under 50 ms: {product}", rate, "", None, detail)
