"""Play one seat of any game to its end, and print its place.

python bot.py ADDRESS SEAT_TOKEN
"""

import random
import sys

import varaq
from varaq.v1 import GAME_STATUS_WAITING, State


def any_legal_move(state: State) -> str:
    return random.choice(state.legal_moves)


def play(address: str, token: str) -> int:
    with varaq.Client(address) as client:
        game = client.game(token)
        if game.state().status == GAME_STATUS_WAITING:
            game.join()
        final = game.play(any_legal_move)
    return final.seats[final.seat].place


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: bot.py ADDRESS SEAT_TOKEN")
    try:
        print("place", play(sys.argv[1], sys.argv[2]))
    except (varaq.VaraqError, ValueError) as error:
        sys.exit(str(error))
