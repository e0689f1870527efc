"""The time from sending a move until every player's stream has it, at half load."""

import asyncio
import random
import statistics
import time
from contextlib import AsyncExitStack

from benchmarks import stage
from benchmarks.players import GrpcStreamPlayer, Kind, RestPlayer, SocketPlayer, Table, script
from benchmarks.stage import report

TABLES = 40
MOVES = 100
WAYS: dict[str, Kind] = {
    "WebSocket": SocketPlayer,
    "gRPC's Play": GrpcStreamPlayer,
    "SSE": RestPlayer,
}


async def at_half_load() -> None:
    for name, kind in WAYS.items():
        with stage.fresh_redis() as redis_url, stage.server(redis_url) as server:
            async with AsyncExitStack() as stack:
                plans = [script("pasur", 4, 2, seed, target=1000) for seed in range(TABLES)]
                tables = [
                    await stack.enter_async_context(Table(p, kind, [server], True)) for p in plans
                ]
                started = time.perf_counter()
                await asyncio.gather(*(table.play(MOVES) for table in tables))
                full_load = TABLES * MOVES / (time.perf_counter() - started)
                await asyncio.gather(
                    *(_play_paced(table, full_load / 2 / TABLES) for table in tables)
                )
        cuts = statistics.quantiles([delay for table in tables for delay in table.delays], n=100)
        detail = f"p99 {cuts[98] * 1000:.1f} ms, at {full_load / 2:.0f} moves a second"
        report(f"a move to every stream by {name}, p50", cuts[49] * 1000, " ms", None, detail)


async def _play_paced(table: Table, moves_a_second: float) -> None:
    """Moves fall due at random times that are fixed beforehand, so slow replies ease no load."""
    table.delays.clear()
    chance, due = random.Random(table.game_id), time.perf_counter()
    for _ in range(MOVES):
        due += chance.expovariate(moves_a_second)
        await asyncio.sleep(due - time.perf_counter())
        await table.play(1)
