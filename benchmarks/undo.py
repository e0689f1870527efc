"""Whether a move costs more late in a game with undo: `python -m benchmarks.undo`.

Klondike is played on a real server, going round the stock with every fourth move an undo. Blocks
of moves around move 40 and around move 4,000 take turns, so a busy machine slows both alike.
"""

from typing import Annotated

import typer

import varaq
from benchmarks import stage
from benchmarks.stage import CpuMeter

EARLY, LATE = 40, 4000
BLOCK = 2 * EARLY
BLOCKS_A_GAME = 10


class Player:
    def __init__(self, client: varaq.Client) -> None:
        self._game = client.game(client.create_game("klondike", seed="undo").seat_tokens[0])
        self._state = self._game.state()

    def play(self, moves: int) -> None:
        for _ in range(moves):
            turn = "draw" if "draw" in self._state.legal_moves else "redeal"
            self._state = self._game.move(turn if self._state.version % 4 else "undo").state


def main(games: Annotated[int, typer.Option(help="How many long games to play.")] = 3) -> None:
    stage.keep_off_that_core()
    with (
        stage.fresh_redis() as redis_url,
        stage.server(redis_url) as server,
        varaq.Client(server.grpc) as client,
    ):
        early, late = (CpuMeter(server.process, stage.redis_process(redis_url)) for _ in range(2))
        for _ in range(games):
            veteran = Player(client)
            veteran.play(LATE - BLOCK * BLOCKS_A_GAME // 2)
            for _ in range(BLOCKS_A_GAME):
                for meter, player in ((early, Player(client)), (late, veteran)):
                    with meter:
                        player.play(BLOCK)
                    meter.operations += BLOCK
    stage.report_ratio(f"move {LATE:,} against move {EARLY}, with Redis", late, early, 1.25)


if __name__ == "__main__":
    typer.run(main)
