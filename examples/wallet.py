"""A wallet that takes the stakes for Pasur and pays each game out once, whatever is killed.

    export VARAQ_API_KEY=…
    python examples/wallet.py 127.0.0.1:50051 wallet.db settle &
    python examples/wallet.py 127.0.0.1:50051 wallet.db bet order-1 50 ann bob

A bet prints each player's seat token, and is safe to repeat. Everybody starts with 1,000 coins.
"""

import os
import sqlite3
import sys
from contextlib import suppress

import varaq
from varaq import v1 as pb

TABLES = """
CREATE TABLE IF NOT EXISTS wallets (player TEXT PRIMARY KEY, coins INT CHECK (coins >= 0));
CREATE TABLE IF NOT EXISTS bets (id TEXT PRIMARY KEY, ante INT, one TEXT, other TEXT, stage TEXT);
CREATE TABLE IF NOT EXISTS progress (cursor TEXT);
INSERT INTO progress SELECT '' WHERE NOT EXISTS (SELECT * FROM progress);
"""

client = varaq.Client(sys.argv[1], os.environ["VARAQ_API_KEY"])
database = sqlite3.connect(sys.argv[2], timeout=30)
database.executescript(TABLES)


def pay(player: str, coins: int) -> None:
    database.execute("INSERT OR IGNORE INTO wallets VALUES (?, 1000)", [player])
    database.execute("UPDATE wallets SET coins = coins + ? WHERE player = ?", [coins, player])


def take_stakes(bet: str, ante: int, one: str, other: str) -> None:
    with database:
        insert = "INSERT OR IGNORE INTO bets VALUES (?, ?, ?, ?, 'staked')"
        if database.execute(insert, [bet, ante, one, other]).rowcount:
            pay(one, -ante)
            pay(other, -ante)


def open_game(bet: str, ante: int, one: str, other: str) -> pb.CreateGameResponse:
    """The bet's id is the request id, so a repeat gets the same game."""
    created = client.create_game(
        "pasur",
        seats=[{"player_id": one}, {"player_id": other}],
        ante=ante,
        clock={"turn": 60},
        labels={"bet": bet},
        request_id=bet,
    )
    with database:
        database.execute("UPDATE bets SET stage = 'open' WHERE id = ? AND stage = 'staked'", [bet])
    return created


def pay_out(result: pb.GameResult) -> None:
    close = "UPDATE bets SET stage = 'settled' WHERE id = ? AND stage != 'settled'"
    if database.execute(close, [result.labels.get("bet")]).rowcount:
        for seat in result.seats:
            pay(seat.player_id, seat.payout if result.ending == pb.ENDING_FINISHED else result.ante)


def settle() -> None:
    (cursor,) = database.execute("SELECT cursor FROM progress").fetchone()
    while True:
        # A bet that was cut short has stakes, and perhaps no game.
        staked = "SELECT id, ante, one, other FROM bets WHERE stage = 'staked'"
        for bet in database.execute(staked).fetchall():
            with suppress(varaq.NotFound):
                open_game(*bet)
        try:
            page = client.results(cursor, wait=5)
        except varaq.CursorExpired:
            print("Some results were not read in time. Check the open bets.", file=sys.stderr)
            cursor = ""  # `pay_out` skips the bets that are settled
            continue
        with database:  # the payouts and the cursor are stored together, or not at all
            for result in page.results:
                pay_out(result)
            database.execute("UPDATE progress SET cursor = ?", [cursor := page.cursor])


if __name__ == "__main__":
    match sys.argv[3:]:
        case ["settle"]:
            settle()
        case ["bet", bet, ante, one, other] if ante.isdecimal():
            take_stakes(bet, int(ante), one, other)
            print(*open_game(bet, int(ante), one, other).seat_tokens, sep="\n")
        case _:
            sys.exit(__doc__)
