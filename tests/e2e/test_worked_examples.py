import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.receiver import SECRET
from tests.support.server import clean_environment, eventually, free_port

EXAMPLES = Path(__file__).parents[2] / "examples"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_chat_back_end_plays_a_game_for_a_user(start_server, own_redis):
    port = free_port()
    base = f"http://127.0.0.1:{port}"
    settings = {"VARAQ_API_KEYS": "chat:key", "VARAQ_WEBHOOKS": f"chat:{SECRET}:{base}/webhook"}
    server = start_server("--redis-url", own_redis, env=settings)
    env = clean_environment() | {"VARAQ_API_KEY": "key", "WEBHOOK_SECRET": SECRET}
    command = [sys.executable, EXAMPLES / "chat_backend.py", server.grpc, str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **pipes) as backend, httpx.Client() as http:
        said = []

        def chat(text):
            http.post(f"{base}/chat", json={"user": "sara", "text": text, "id": f"m{len(said)}"})
            said.append(json.loads(backend.stdout.readline())["text"])
            return said[-1]

        try:
            eventually(lambda: is_listening(port))
            assert http.post(f"{base}/webhook", json={"gameId": "forged"}).status_code == 401
            assert "Say /new" in chat("hello")
            prompt = chat("/new")
            assert chat("play jk") == "No: you do not hold JK"
            while prompt.startswith("Table"):
                prompt = chat(prompt.rpartition(", ")[2].rpartition(": ")[2])
        finally:
            backend.terminate()
    assert (len(said), prompt.startswith("Game over")) == (27, True)


def test_one_process_plays_200_games_from_the_stream_of_turns(replicas):
    command = [sys.executable, EXAMPLES / "many_games.py", replicas[1].grpc]
    env = clean_environment() | {"VARAQ_API_KEY": "club-key"}
    output = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
    assert int(re.fullmatch(r"Won (\d+) of 200 games.\n", output)[1]) > 100
