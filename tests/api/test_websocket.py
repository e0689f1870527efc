"""What is particular to the play stream's WebSocket."""

import json
import socket
import ssl

import pytest
import trustme
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.play import BinarySocket, Broken, JsonSocket, handshake, info_of
from tests.support.rest import Rest, error_of


def refusal_of_handshake(server, path, **options):
    with (
        pytest.raises(InvalidStatus) as refused,
        connect(server.http.replace("http", "ws") + path, proxy=None, **options),
    ):
        pass
    reply = refused.value.response
    return reply.status_code, json.loads(reply.body)["error"]["details"][0]["metadata"]["rule"]


def test_origin_is_checked_with_and_without_keys(rest, replicas, start_server, shared_redis):
    game, friend = rest.create(), "https://friend.example"
    flags = ("--redis-url", shared_redis, "--cors-origins", friend)
    friendly = start_server(*flags, env={"VARAQ_API_KEYS": "shop:key"})
    for server in (replicas[0], friendly):
        for origin in ("https://stranger.example", "null"):
            refusal = refusal_of_handshake(server, f"{game.path}:play", origin=origin)
            assert refusal == (403, "foreign_origin")
    admitted = [(friendly, friend), (replicas[1], "https://stranger.example")]
    for server, origin in (*admitted, *((each, each.http) for each in (replicas[0], friendly))):
        with JsonSocket(server, game.id, origin=origin) as stream:
            assert stream.open(game.spectator).state.version == 1


def test_the_url_takes_no_credential_and_no_plain_request(rest, server):
    game = rest.create()
    with_token = f"{game.path}:play?access_token={game.seats[0]}"
    assert refusal_of_handshake(server, with_token) == (400, "invalid_request")
    assert refusal_of_handshake(server, "/v1/nothing") == (404, "no_such_route")
    assert error_of(game.get(":play", game.seats[0])) == (400, "INVALID_REQUEST")


def test_the_path_names_the_game(rest, server):
    game, other = rest.create(), rest.create()
    with JsonSocket(server, game.id) as stream:
        stream.socket.send(json.dumps({"open": {"token": game.seats[0]}}))
        assert stream.news().state.game_id == game.id
    with JsonSocket(server, game.id) as stream:
        stream.send(open={"game_id": other.id, "token": other.seats[0]})
        assert stream.ending() == "INVALID_REQUEST"


def test_answers_keep_the_form_of_the_first_frame(rest, server):
    game = rest.create()
    with BinarySocket(server, game.id) as stream:
        move = stream.open(game.seats[0]).state.legal_moves[0]
        for junk in ("{", "[]", '{"move": {"moov": ""}}', '{"move": {"move": "\\ud800"}}'):
            stream.socket.send(junk)
            assert info_of(stream.news().answer.error).reason == "INVALID_REQUEST"
        text = json.dumps({"move": {"move": move, "requestId": "in parts"}})
        stream.socket.send([text[:5], "", text[5:]])
        assert stream.news().answer.request_id == "in parts"
        assert stream.socket.ping().wait(10)
    assert stream.socket.close_code == 1000


def test_a_request_that_is_wrong_in_other_ways_keeps_its_id(rest, server):
    game = rest.create()
    with JsonSocket(server, game.id) as stream:
        stream.open(game.seats[0])
        for name in ("requestId", "request_id"):
            stream.socket.send(json.dumps({"move": {name: "a", "expectedVersion": 1.5}}))
            answer = stream.news().answer
            assert (answer.request_id, info_of(answer.error).reason) == ("a", "INVALID_REQUEST")


@pytest.mark.parametrize("waits_for_the_state", [False, True])
def test_a_move_just_before_the_close_is_made(rest, server, waits_for_the_state):
    for game in (rest.create() for _ in range(5)):
        with JsonSocket(server, game.id) as stream:
            stream.send(open={"token": game.seats[0]})
            if waits_for_the_state:
                stream.news()
            stream.send(move={"move": "resign"})
        assert game.final_state()["seats"][0]["resigned"]


def test_fragments_count_towards_the_limit(rest, server):
    game = rest.create()
    with BinarySocket(server, game.id) as stream:
        stream.open(game.seats[0])
        stream.send_bytes([b"x" * 100_000] * 3)
        assert stream.ending() == "TOO_LARGE"


def test_a_frame_that_breaks_the_protocol_closes_it(rest, server):
    with BinarySocket(server, rest.create().id) as stream:
        stream.socket.socket.sendall(b"\x82\x01x")  # a client must mask its frames
        with pytest.raises(Broken):
            stream.news()
    assert stream.socket.close_code == 1002


def test_it_may_follow_other_requests_on_a_connection(rest, server):
    health = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.http_port), 10) as raw:
        raw.sendall(health + handshake(rest.create().id))
        lines = iter(raw.makefile("rb"))
        statuses = (line.split()[1] for line in lines if line.startswith(b"HTTP"))
        assert [next(statuses), next(statuses)] == [b"200", b"101"]


def test_over_tls(start_server, shared_redis, tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    tls = ("--tls-cert", tmp_path / "pem", "--tls-key", tmp_path / "pem")
    server = start_server("--redis-url", shared_redis, *tls)
    server.http = server.http.replace("http:", "https:")
    game = Rest(server).create()
    with BinarySocket(server, game.id, ssl=trusting) as stream:
        assert stream.move(stream.open(game.seats[0]).state.legal_moves[0]).answer.version == 2
        server.process.terminate()
        assert stream.ending() == "SHUTTING_DOWN"
    assert server.process.wait(20) == 0
    assert {line["level"] for line in server.log()} == {"info"}
