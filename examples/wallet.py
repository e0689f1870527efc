"""A wallet that takes the stakes for Pasur and pays each game out once, whatever is killed.

    VARAQ_API_KEYS=shop:secret varaq serve --host 127.0.0.1 &
    export VARAQ_API_KEY=secret
    python examples/wallet.py 127.0.0.1:50051 wallet.db settle &
    python examples/wallet.py 127.0.0.1:50051 wallet.db bet order-1 50 ann bob

A bet prints each player's seat token, and is safe to repeat. Everybody starts with 1,000 coins.
"""

import os
import sqlite3
import sys
import time
from contextlib import suppress

import varaq
from varaq import v1 as pb

TABLES = """
CREATE TABLE IF NOT EXISTS wallets (player TEXT PRIMARY KEY, coins INT CHECK (coins >= 0));
CREATE TABLE IF NOT EXISTS bets (id TEXT PRIMARY KEY, ante INT, one TEXT, other TEXT,
                                 opens_by REAL, stage TEXT);
CREATE TABLE IF NOT EXISTS progress (cursor TEXT);
INSERT INTO progress SELECT '' WHERE NOT EXISTS (SELECT * FROM progress);
"""

# The service knows a repeated creation for a day. After that it would make a second game.
OPENING_SECONDS = 23 * 3600

if len(sys.argv) < 4 or "VARAQ_API_KEY" not in os.environ:
    sys.exit(__doc__)
client = varaq.Client(sys.argv[1], os.environ["VARAQ_API_KEY"])
database = sqlite3.connect(sys.argv[2], timeout=30)
database.executescript(TABLES)


def pay(player: str, coins: int) -> None:
    database.execute("INSERT OR IGNORE INTO wallets VALUES (?, 1000)", [player])
    database.execute("UPDATE wallets SET coins = coins + ? WHERE player = ?", [coins, player])


def move_on(bet: str, stage: str) -> bool:
    """False if the bet is settled already, which is what makes each payout happen once."""
    update = "UPDATE bets SET stage = ? WHERE id = ? AND stage != 'settled'"
    return database.execute(update, [stage, bet]).rowcount > 0


def take_stakes(bet: str, ante: int, one: str, other: str) -> None:
    with database:
        insert = "INSERT OR IGNORE INTO bets VALUES (?, ?, ?, ?, ?, 'staked')"
        if database.execute(
            insert, [bet, ante, one, other, time.time() + OPENING_SECONDS]
        ).rowcount:
            pay(one, -ante)
            pay(other, -ante)


def open_game(bet: str) -> list[str]:
    """The seats' tokens, or none if it is too late or the service will not have the game."""
    terms = "SELECT ante, one, other FROM bets WHERE id = ? AND opens_by > ? AND stage != 'settled'"
    if not (found := database.execute(terms, [bet, time.time()]).fetchone()):
        return []
    ante, *players = found
    try:
        created = client.create_game(
            "pasur",
            seats=[{"player_id": player} for player in players],
            ante=ante,
            clock={"turn": 60},
            labels={"bet": bet},
            request_id=bet,  # so that a repeat gets the same game
        )
    except varaq.InvalidRequest:
        with database:
            for player in players if move_on(bet, "settled") else ():
                pay(player, ante)
        return []
    with database:
        move_on(bet, "open")
    return list(created.seat_tokens)


def pay_out(result: pb.GameResult) -> None:
    if move_on(result.labels.get("bet", ""), "settled"):
        for seat in result.seats:
            pay(seat.player_id, seat.payout if result.ending == pb.ENDING_FINISHED else result.ante)


def settle() -> None:
    (cursor,) = database.execute("SELECT cursor FROM progress").fetchone()
    while True:
        # A bet that was cut short has stakes, and perhaps no game.
        for (bet,) in database.execute("SELECT id FROM bets WHERE stage = 'staked'").fetchall():
            with suppress(varaq.VaraqError):
                open_game(bet)
        try:
            page = client.results(cursor, wait=5)
        except varaq.Unavailable:
            continue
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
            print("\n".join(open_game(bet)) or sys.exit("That bet is closed, or was refunded."))
        case _:
            sys.exit(__doc__)
