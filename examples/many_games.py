"""Plays 200 games at once in one process, woken by a single stream of turns.

VARAQ_API_KEY=… python examples/many_games.py 127.0.0.1:50051
"""

import asyncio
import os
import sys
import uuid
from contextlib import aclosing, suppress

import varaq
from varaq import v1 as pb

GAMES = 200


async def take_turn(client: varaq.AsyncClient, turn: pb.Turn) -> None:
    game = client.game(game_id=turn.game_id, seat=turn.to_act[0].seat)
    state = await game.state()
    # A turn can be sent twice, as after a reconnection. The version keeps the second from counting.
    if state.legal_moves:
        with suppress(varaq.StaleVersion, varaq.GameOver, varaq.GamePaused):
            await game.move(max(state.legal_moves, key=len), expected_version=state.version)


async def main(address: str, api_key: str) -> None:
    me = f"greedy-{uuid.uuid4()}"
    seats = [{"player_id": me}, {"bot": "BOT_LEVEL_RANDOM"}]
    async with varaq.AsyncClient(address, api_key) as client:
        created = [client.create_game("pasur", seats=seats, max_deals=1) for _ in range(GAMES)]
        playing = {game.game_id for game in await asyncio.gather(*created)}
        async with asyncio.TaskGroup() as moves, aclosing(client.turns(me)) as turns:
            async for turn in turns:
                if turn.to_act:
                    moves.create_task(take_turn(client, turn))
                else:
                    playing.discard(turn.game_id)
                if not playing:
                    break
        places = [game.seats[0].place async for game in client.games(player_id=me)]
    print(f"Won {places.count(1)} of {len(places)} games.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], os.environ["VARAQ_API_KEY"]))
