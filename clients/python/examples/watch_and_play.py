"""Play a deal of Hearts against three bots on one connection, and print every move.

python watch_and_play.py ADDRESS
"""

import random
import sys

import varaq


def play(address: str) -> None:
    with varaq.Client(address) as client:
        bots = [{"bot": "BOT_LEVEL_EASY"}] * 3
        created = client.create_game("hearts", seats=[{}, *bots], max_deals=1)
        with client.game(created.seat_tokens[0]).connect(after_version=1) as stream:
            for update in stream:
                for event in update.events:
                    print(f"seat {event.seat}: {event.move}")
                if varaq.has_ended(update.state):
                    break
                if stream.should_move(update):
                    move = random.choice(update.state.legal_moves)
                    stream.move(move, expected_version=update.state.version)
            print("place", stream.state.seats[0].place)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: watch_and_play.py ADDRESS")
    try:
        play(sys.argv[1])
    except varaq.VaraqError as error:
        sys.exit(str(error))
