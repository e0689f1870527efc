"""Memory: the server's for an idle stream, and Redis's for a game."""

import asyncio
import resource
import statistics
from contextlib import AsyncExitStack, aclosing

from redis import Redis

from benchmarks import stage
from benchmarks.players import GrpcPlayer, RestPlayer, Table, script
from benchmarks.stage import report
from varaq_service.store import keys

STREAMS = 10_000


async def idle_streams() -> None:
    """Four streams to a game, each on a connection of its own, as players' are."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name, kind, per_connection in (
        ("SSE", RestPlayer, 1),
        ("gRPC, 100 to a connection", GrpcPlayer, 100),
        ("gRPC, one to a connection", GrpcPlayer, 1),
    ):
        with stage.fresh_redis() as redis_url, stage.server(redis_url) as server:
            async with AsyncExitStack() as stack:
                creator = GrpcPlayer(server)
                stack.push_async_callback(creator.close)
                request = script("hearts", 4, 1, 0).request
                await creator.create(request)
                before = server.process.memory_info().rss
                for _ in range(STREAMS // 100):
                    games = await asyncio.gather(*(creator.create(request) for _ in range(25)))
                    players = [kind(server) for _ in range(100 // per_connection)]
                    for player in players:
                        stack.push_async_callback(player.close)
                    tokens = [token for game in games for token in game.seat_tokens]
                    streams = [
                        await stack.enter_async_context(aclosing(player.versions(token)))
                        for player, token in zip(players * per_connection, tokens, strict=True)
                    ]
                    await asyncio.gather(*map(anext, streams))
                grown = server.process.memory_info().rss - before
        report(f"an idle stream, of 10,000: {name}", grown / STREAMS / 1000, " KB", 50)


async def a_finished_game() -> None:
    """Four clients play, so every move has a receipt."""

    async def play(seed: int) -> int:
        async with Table(script("hearts", 4, 0, seed), GrpcPlayer, [server], False) as table:
            await table.play(table.moves_left)
        return sum(redis.memory_usage(key, samples=0) or 0 for key in keys.game_keys(table.game_id))

    with stage.fresh_redis() as redis_url, stage.server(redis_url) as server:
        redis = Redis.from_url(redis_url)
        sizes = await asyncio.gather(*map(play, range(12)))
    moves = statistics.mean(len(script("hearts", 4, 0, seed).moves) for seed in range(12))
    detail = f"{moves:.0f} moves on average; the largest of 12 is {max(sizes) / 1000:.0f} KB"
    report(
        "Redis memory for a game of Hearts to 100",
        statistics.mean(sizes) / 1000,
        " KB",
        150,
        detail,
    )
