"""The life of a server process."""

import http.server
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
import redis
import trustme

import varaq
from tests.support.play import BinarySocket
from tests.support.rest import EASY, Rest, error_of
from tests.support.server import (
    ANY_PORTS,
    clean_environment,
    eventually,
    free_port,
    is_gone,
    varaq_command,
)


@pytest.mark.parametrize(
    "folder", ["data", "a folder with a long name " * 5], ids=["short", "long"]
)
def test_games_outlive_kill_9_of_the_server_and_of_its_redis(start_server, tmp_path, folder):
    server = start_server("--data-dir", tmp_path / folder)
    (private,) = psutil.Process(server.process.pid).children()
    assert [each.family for each in private.net_connections("inet")] == []
    game = Rest(server).create()
    game.move()

    second = varaq_command("serve", "--data-dir", tmp_path / folder, *ANY_PORTS)
    assert second.returncode == 2
    assert "another server is using the data folder" in second.stderr

    server.kill()
    server.start()
    assert server.logged("adopted the Redis that an earlier server left running")
    game = game.via(Rest(server))
    assert game.move()["version"] == 3

    private.kill()
    eventually(lambda: game.get("", game.owner).status_code == 200)
    assert game.move()["version"] == 4
    (restarted,) = psutil.Process(server.process.pid).children()
    assert server.stop() == 0
    eventually(lambda: is_gone(restarted))


def test_without_redis_or_a_way_to_get_it_the_error_names_the_commands(tmp_path):
    (tmp_path / "rattler.py").write_text("raise ImportError('offline')")
    bare = {"PATH": "", "HOME": str(tmp_path), "XDG_CACHE_HOME": "", "PYTHONPATH": str(tmp_path)}
    result = varaq_command(
        "serve", "--data-dir", tmp_path, *ANY_PORTS, env=clean_environment() | bare
    )
    assert result.returncode == 2
    assert "apt install redis-server" in result.stderr
    assert "brew install redis" in result.stderr


def test_a_port_in_use_is_refused(server, shared_redis):
    ports = ("--grpc-port", server.grpc_port, "--http-port", 0)
    result = varaq_command("serve", "--redis-url", shared_redis, *ports, "--workers", 2)
    assert result.returncode == 2
    assert "address already in use" in result.stderr


def test_an_eviction_policy_is_refused(own_redis):
    redis.from_url(own_redis).config_set("maxmemory-policy", "allkeys-lru")
    result = varaq_command("serve", "--redis-url", own_redis, *ANY_PORTS)
    assert result.returncode == 2
    assert "set it to noeviction" in result.stderr


def test_sigterm_fails_readiness_finishes_calls_and_ends_streams(start_server, shared_redis):
    server = start_server("--redis-url", shared_redis, "--drain-delay", "2s")
    rest = Rest(server)
    game = rest.create()
    with (
        varaq.Client(server.grpc, patience=0) as client,
        game.stream(game.spectator) as frames,
        ThreadPoolExecutor() as pool,
    ):
        updates = client.game(game.spectator).stream()
        next(updates)
        waiting = pool.submit(game.move, 0, wait="30s")
        assert next(updates).state.version == 2
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: rest.http.get("/readyz").status_code == 503)
        assert rest.http.get("/healthz").status_code == 200
        assert game.state()["version"] == 2
        assert waiting.result()["version"] == 2
        assert list(frames)[-1]["data"]["error"]["details"][0]["reason"] == "SHUTTING_DOWN"
        with pytest.raises(varaq.ShuttingDown):
            next(updates)
    assert server.process.wait(20) == 0
    assert {line["level"] for line in server.log()} == {"info"}


def test_workers_share_the_ports_and_metrics_and_are_replaced(start_server, shared_redis):
    server = start_server("--redis-url", shared_redis, "--workers", 2)

    def workers():
        children = psutil.Process(server.process.pid).children()
        return [child for child in children if not is_gone(child) and child.net_connections("inet")]

    games = [Rest(server).create() for _ in range(12)]
    assert Rest(server).metric("varaq_calls_total", method="CreateGame") == 12
    assert len(workers()) == 2
    workers()[0].kill()
    eventually(lambda: server.logged("a worker died: starting another") and len(workers()) == 2, 60)
    assert [game.via(Rest(server)).move()["version"] for game in games] == [2] * 12
    orphans = workers()
    server.kill()
    eventually(lambda: all(map(is_gone, orphans)))


def test_tls_on_both_ports_and_metrics_on_their_own(start_server, shared_redis, tmp_path):
    authority, metrics_port = trustme.CA(), free_port()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    tls = ("--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem")
    server = start_server("--redis-url", shared_redis, *tls, "--metrics-port", metrics_port)
    with varaq.Client(server.grpc, root_certificates=authority.cert_pem.bytes()) as client:
        assert client.rulesets()
    with varaq.Client(server.grpc, patience=0) as plain, pytest.raises(varaq.Unavailable):
        plain.rulesets()
    server.http = server.http.replace("http:", "https:")
    assert Rest(server).create().state()["version"] == 1
    assert error_of(Rest(server).http.get("/metrics")) == (404, "NOT_FOUND")
    assert "varaq_calls_total" in httpx.get(f"http://127.0.0.1:{metrics_port}/metrics").text
    assert server.stop() == 0
    assert {line["level"] for line in server.log()} == {"info"}


def test_traces_join_the_callers_and_hold_no_secret(start_server, shared_redis):
    received = bytearray()

    class Collector(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            received.extend(self.rfile.read(int(self.headers["content-length"])))
            self.send_response(200)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Collector) as collector:
        threading.Thread(target=collector.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{collector.server_port}"
        server = start_server("--redis-url", shared_redis, "--otlp-endpoint", endpoint)
        rest = Rest(server)
        rest.http.headers["traceparent"] = f"00-{'ab' * 16}-{'cd' * 8}-01"
        game = rest.create(seats=[{}, EASY])
        game.move(0, wait="10s")
        with game.stream(game.seats[0]) as frames:
            next(frames)
        with BinarySocket(
            server, game.id, {"traceparent": f"00-{'ef' * 16}-{'cd' * 8}-01"}
        ) as play:
            play.open(game.seats[0])
            play.move("resign")
        server.stop()
        collector.shutdown()
    for wanted in (b"GameService.SubmitMove", b"redis commit", b"due bot", b"\xab" * 16):
        assert wanted in received
    assert b"GameService.Play.request" in received
    assert b"\xef" * 16 in received
    assert game.seats[0].encode() not in received
    assert b"redis peek" not in received
    assert {line["level"] for line in server.log()} == {"info"}


def test_it_starts_before_its_redis_does(start_server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        rest = Rest(start_server("--redis-url", f"redis://127.0.0.1:{closed.getsockname()[1]}"))
        assert [rest.http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
