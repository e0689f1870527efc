"""Whether a move costs more late in a game with undo: `python -m benchmarks.undo`.

Klondike is played on a real server, going round the stock with every fourth move an undo. Blocks
of moves around move 40 and around move 4,000 take turns, so a busy machine slows both alike.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import sleep
from typing import Annotated

import psutil
import typer

import varaq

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


@contextmanager
def _server() -> Iterator[tuple[str, psutil.Process]]:
    """Its gRPC address, and its process."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        flags = ["--data-dir", f"{folder}/data", "--grpc-port", "0", "--http-port", "0"]
        command = [sys.executable, "-m", "varaq_service", "serve", *flags]
        with (
            log.open("w") as output,
            subprocess.Popen(command, stdout=output, stderr=output) as run,
        ):
            try:
                while not (address := _address_in(log)):
                    if run.poll() is not None:
                        sys.exit(log.read_text())
                    sleep(0.1)
                yield address, psutil.Process(run.pid)
            finally:
                run.terminate()


def _address_in(log: Path) -> str | None:
    lines = log.read_text().split("\n")[:-1]
    return next((json.loads(line)["grpc"] for line in lines if '"listening"' in line), None)


def _cpu_seconds(server: psutil.Process) -> float:
    """With that of its Redis."""
    times = [process.cpu_times() for process in (server, *server.children())]
    return sum(each.user + each.system for each in times)


def main(games: Annotated[int, typer.Option(help="How many long games to play.")] = 3) -> None:
    spent = {EARLY: 0.0, LATE: 0.0}
    with _server() as (address, server), varaq.Client(address) as client:
        for _ in range(games):
            late = Player(client)
            late.play(LATE - BLOCK * BLOCKS_A_GAME // 2)
            for _ in range(BLOCKS_A_GAME):
                for around, player in ((EARLY, Player(client)), (LATE, late)):
                    before = _cpu_seconds(server)
                    player.play(BLOCK)
                    spent[around] += _cpu_seconds(server) - before
    moves = games * BLOCKS_A_GAME * BLOCK
    for around, seconds in spent.items():
        print(f"Around move {around:,}: {seconds / moves * 1e6:.0f} µs of server and Redis CPU")
    print(f"Late to early: {spent[LATE] / spent[EARLY]:.2f}, over {moves:,} moves of each")


if __name__ == "__main__":
    typer.run(main)
