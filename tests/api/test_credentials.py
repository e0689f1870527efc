import pytest

from tests.support.rest import EASY, error_of, ok

DENIED = (403, "PERMISSION_DENIED")


@pytest.fixture
def game(keyed):
    seats = [{"playerId": "u0"}, {"playerId": "u1"}, EASY]
    return keyed.create(seats=seats, labels={"chat": "7"}, hints=True, firstDealer=2)


def every_call(game, token):
    return [
        *(game.get(path, token) for path in ("", "/events", "/events:stream", "/hint", "/record")),
        game.post("/moves", token, move="resign"),
        game.post(":issueToken", token),
        game.post(":abandon", token),
        game.delete(token),
    ]


def visible_hands(state):
    return [pile["seat"] for pile in state["piles"] if pile["name"] == "hand" and pile["cards"]]


def test_no_credential(game):
    assert {error_of(reply) for reply in every_call(game, None)} == {(401, "UNAUTHENTICATED")}


def test_a_wrong_credential_looks_like_a_missing_game(game, keyed):
    gone = keyed.create()
    ok(gone.delete(gone.owner))
    wrong = [
        "nonsense",
        "club-key",
        keyed.create().owner,
        game.seats[0].replace("seat0", "seat1"),
        game.seats[0].replace("seat0", "seat00"),
        game.seats[0].replace("seat0", "seat9"),
        game.spectator.replace("watch", "owner"),
        game.owner[:-1],
    ]
    replies = [reply for token in wrong for reply in every_call(game, token)]
    replies += every_call(gone, gone.owner) + every_call(gone, "shop-key")
    assert {error_of(reply) for reply in replies} == {(404, "NOT_FOUND")}
    assert len({reply.text for reply in replies}) == 1
    assert game.state()["version"] == 1


def test_what_each_credential_sees(game):
    seat, owner = game.state(1), game.state()
    spectator = ok(game.get("", game.spectator))["state"]
    assert [visible_hands(state) for state in (seat, owner, spectator)] == [[1], [], []]
    assert [each["playerId"] for each in seat["seats"]] == ["", "u1", ""]
    assert [each["playerId"] for each in owner["seats"]] == ["u0", "u1", ""]
    assert [each["playerId"] for each in spectator["seats"]] == ["", "", ""]
    assert [state["labels"] for state in (seat, owner, spectator)] == [{}, {"chat": "7"}, {}]


@pytest.mark.parametrize("credential", ["owner token", "shop-key", "shop-old-key"])
def test_the_owner_plays_for_client_seats_only(game, credential):
    owner = game.owner if credential == "owner token" else credential
    assert ok(game.get("", owner, seat=0))["state"] == game.state(0)
    for path in ("", "/events", "/events:stream", "/hint"):
        assert error_of(game.get(path, owner, seat=2)) == DENIED
        assert error_of(game.get(path, owner, seat=3)) == (400, "INVALID_REQUEST")
        assert error_of(game.get(path, owner, seat=-1)) == (400, "INVALID_REQUEST")
    assert error_of(game.post("/moves", owner, move="resign", seat=2)) == DENIED
    assert error_of(game.post("/moves", owner, move="resign")) == DENIED
    assert error_of(game.post(":issueToken", owner, seat=2)) == DENIED
    hint = ok(game.get("/hint", owner, seat=0))["move"]
    assert ok(game.post("/moves", owner, move=hint, seat=0))["version"] == 2


def test_seats_and_spectators_keep_to_their_rights(game):
    assert ok(game.get("", game.seats[0], seat=0))["state"]["seat"] == 0
    for token in (game.seats[1], game.spectator):
        assert error_of(game.get("", token, seat=0)) == DENIED
        assert error_of(game.post("/moves", token, move="resign", seat=0)) == DENIED
        assert error_of(game.post(":issueToken", token, seat=1)) == DENIED
        assert error_of(game.post(":abandon", token)) == DENIED
        assert error_of(game.delete(token)) == DENIED
    assert error_of(game.post("/moves", game.spectator, move="resign")) == DENIED
    assert error_of(game.get("/hint", game.spectator)) == DENIED
    assert game.state()["version"] == 1


def test_a_receipt_is_no_use_without_its_credential(game):
    ok(game.post(":issueToken", game.owner, seat=1, requestId="t"))
    move = game.move(0, requestId="m")["move"]
    assert error_of(game.post(":issueToken", game.spectator, seat=1, requestId="t")) == DENIED
    assert error_of(game.post("/moves", game.spectator, seat=0, move=move, requestId="m")) == DENIED
    forged = game.seats[0][:-4] + "AAAA"
    assert game.post("/moves", forged, move=move, requestId="m").status_code == 404


@pytest.mark.parametrize("seat", [{"seat": 0}, {}])
def test_a_new_token_ends_the_old_one_and_its_streams_on_every_replica(game, rest, seat):
    old, elsewhere = game.seats[0] if seat else game.spectator, game.via(rest)
    with elsewhere.stream(old) as frames, elsewhere.stream(game.seats[1]) as bystander:
        next(frames), next(bystander)
        new = ok(game.post(":issueToken", game.owner, requestId="once", **seat))["token"]
        assert next(frames)["data"]["error"]["status"] == "NOT_FOUND"
        assert ok(game.post(":issueToken", game.owner, requestId="once", **seat))["token"] == new
        assert elsewhere.post("/moves", old, move="resign").status_code == 404
        assert ok(elsewhere.get("", new))["state"]["version"] == 1
        ok(game.post(":abandon", game.owner))
        assert next(bystander)["id"] == 2


def test_only_the_stream_takes_a_token_in_its_url_and_only_a_players(game):
    with game.stream(None, access_token=game.seats[0]) as frames:
        assert next(frames)["data"]["state"]["seat"] == 0
    for credential in (game.owner, "shop-key"):
        assert game.get("/events:stream", None, access_token=credential).status_code == 401
    assert game.get("", None, access_token=game.seats[0]).status_code in (400, 401)


def test_logs_hold_no_token_and_no_card(game, replicas):
    hand = game.state(0)["piles"][0]["cards"]
    with game.stream(None, {"x-request-id": game.seats[0]}, access_token=game.seats[0]) as frames:
        next(frames)
    game.try_move(0, f"play {hand[0]} take JK")
    game.rest.http.get(f"/v1/games/{game.owner}", headers={"authorization": "Bearer shop-key"})
    text = replicas[1].log_file.read_text()
    assert game.id in text
    for secret in (*game.seats[:2], game.owner, "shop-key"):
        assert secret.rpartition(".")[2] not in text
    assert f"play {hand[0]}" not in text
    assert all(line["request_id"] for line in replicas[1].log())
