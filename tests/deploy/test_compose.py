"""The compose file, as Compose reads it. Its commands are run as plain processes."""

import json
import subprocess
import sys
from pathlib import Path

import redis

from tests.deploy.tools import DEPLOY, run, running
from tests.support.rest import Rest
from tests.support.server import eventually, free_port


def compose_config(folder, check=True, **variables):
    arguments = ("--file", DEPLOY / "compose.yaml", "config", "--format", "json")
    return run("docker-compose", *arguments, env={"HOME": str(folder), **variables}, check=check)


def test_it_asks_for_keys(tmp_path):
    done = compose_config(tmp_path, check=False)
    assert done.returncode
    assert "VARAQ_API_KEYS" in done.stderr


def test_two_replicas_share_a_game_on_a_durable_redis(tmp_path, start_server):
    services = json.loads(compose_config(tmp_path, VARAQ_API_KEYS="shop:key").stdout)["services"]
    store = services.pop("redis")
    assert "ports" not in store
    port = free_port()
    here = {"6379": str(port), store["volumes"][0]["target"]: str(tmp_path)}
    command, check = (
        [here.get(word, word) for word in words]
        for words in (store["command"], store["healthcheck"]["test"][1:])
    )

    def start(service):
        assert Path(service["build"]["context"], service["build"]["dockerfile"]).is_file()
        assert {each["host_ip"] for each in service["ports"]} == {"127.0.0.1"}
        flags = dict(word.split("=") for word in service["command"][1:])
        inside = {int(flags.pop(flag)) for flag in ("--grpc-port", "--http-port")}
        assert {each["target"] for each in service["ports"]} == inside
        flags["--metrics-port"] = free_port()
        url = service["environment"]["VARAQ_REDIS_URL"].replace("redis:6379", f"127.0.0.1:{port}")
        env = service["environment"] | {"VARAQ_REDIS_URL": url}
        return start_server(*(f"{flag}={value}" for flag, value in flags.items()), env=env)

    def is_healthy(server):
        *words, _ = services["varaq-1"]["healthcheck"]["test"][2:]
        return not subprocess.run([sys.executable, *words, str(server.http_port)]).returncode

    with running(tmp_path / "redis.log", *command, "--bind", "127.0.0.1"):
        eventually(lambda: not run(*check, check=False).returncode)
        with redis.Redis("127.0.0.1", port) as client:
            assert client.config_get("appendfsync") == {"appendfsync": "always"}
        first, second = map(start, services.values())
        assert is_healthy(first)
        game = Rest(first, "key").create()
        moved = game.via(Rest(second)).move()
    assert not is_healthy(first)
    with running(tmp_path / "redis.log", *command, "--bind", "127.0.0.1"):
        eventually(lambda: is_healthy(first))
        assert game.state()["version"] == moved["version"]
