"""The worked example pays each bet out once, while it, the servers and Redis are killed."""

import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import varaq
from tests.faults.crowd import API_KEY, KEYS
from tests.support.redises import RedisProcess
from tests.support.server import clean_environment, eventually

WALLET = Path(__file__).parents[2] / "examples/wallet.py"
PLAYERS, BETS = ["ann", "bob", "cy"], 18


def test_every_bet_is_paid_out_once(stack, tmp_path, three_replicas):
    store = stack.enter_context(RedisProcess(tmp_path))
    servers = three_replicas("--redis-url", store.url, env=KEYS)
    address = "ipv4:" + ",".join(server.grpc for server in servers)
    client = stack.enter_context(varaq.Client(address, API_KEY))
    command = [sys.executable, WALLET, address, tmp_path / "wallet.db"]
    options = {"env": clean_environment() | {"VARAQ_API_KEY": API_KEY}, "text": True}

    def start_settling():
        settler = stack.enter_context(subprocess.Popen([*command, "settle"], **options))
        stack.callback(settler.kill)
        return settler

    def query(statement):
        with closing(sqlite3.connect(tmp_path / "wallet.db", timeout=30)) as database, database:
            return database.execute(statement).fetchall()

    chance, expected, settler = random.Random(1), Counter(dict.fromkeys(PLAYERS, 1000)), None
    for number in range(BETS):
        settler = settler or start_settling()
        ante, (one, other) = 10 + number, chance.sample(PLAYERS, 2)
        bet = [*command, "bet", f"bet {number}", str(ante), one, other]
        tokens, *repeats = (subprocess.check_output(bet, **options) for _ in range(1 + number % 2))
        assert repeats in ([], [tokens])
        seat = client.game(tokens.split()[0])
        if number % 3:
            seat.move("resign")
            expected.update({one: -ante, other: ante})
        else:
            game = client.game(game_id=seat.id)
            game.abandon() if number % 2 else game.delete()
        time.sleep(chance.uniform(0, 0.02))  # so that the kill falls anywhere in the settling
        if number % 2:
            settler.kill()
            settler = None
        if number % 6 == 2:
            for victim in (servers[number % 3], store):
                victim.kill()
            store.start()
            servers[number % 3].start()

    for bet in (["refused", "5", "ann", "x" * 200], ["too dear", "5000", "ann", "bob"]):
        assert subprocess.run([*command, "bet", *bet], capture_output=True, **options).returncode
    expected["x" * 200] = 1000
    settler = start_settling()
    eventually(lambda: query("SELECT stage FROM bets") == [("settled",)] * (BETS + 1), 60)
    assert dict(query("SELECT * FROM wallets")) == expected

    settler.kill()
    settler.wait()
    query("UPDATE progress SET cursor = ''")  # as after CURSOR_EXPIRED
    start_settling()
    eventually(lambda: query("SELECT * FROM progress") != [("",)], 60)
    assert dict(query("SELECT * FROM wallets")) == expected
