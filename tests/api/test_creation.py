import re
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.rest import EASY, Rest, RestGame, bearer, error_of, ok
from varaq_service.cards.card import PACK

HEARTS = {"rules": {"hearts": {}}}
PASUR = {"rules": {"pasur": {}}}


def test_rulesets_describe_their_options(rest):
    pasur = ok(rest.http.get("/v1/rulesets"))["rulesets"][0]
    assert (pasur["minPlayers"], pasur["maxPlayers"], pasur["defaultPlayers"]) == (2, 4, 2)
    assert pasur["defaults"]["pasur"]["target"] == 52
    options = {option["name"]: option for option in pasur["options"]}
    assert options["packs"]["values"] == ["1", "2"]
    assert options["target"]["description"] == "The score that ends the game."
    assert options["surs_cancel"]["defaultValue"] == "true"


def test_a_new_game(rest):
    game = rest.create(seats=[{"name": "Bita"}, EASY])
    state = game.created["state"]
    assert re.fullmatch(r"[\w-]{1,22}", game.id)
    assert [bool(token) for token in game.seats] == [True, False]
    assert (state["version"], state["status"]) == (1, "GAME_STATUS_ACTIVE")
    assert state["rules"]["pasur"]["sursCancel"] is True
    assert re.fullmatch("[0-9a-f]{64}", state["shuffleCommitment"])
    assert "seat" not in state
    assert (state["seats"][0]["score"], state["legalMoves"], state["prearranged"]) == (0, [], False)


def test_snake_case_and_any_content_type_are_accepted(rest):
    body = '\ufeff{"rules": {"pasur": {"sweep_score": "20", "surs_cancel": false}}, "max_deals": 2}'
    state = ok(rest.http.post("/v1/games", content=body.encode()))["state"]
    assert (state["rules"]["pasur"]["sweepScore"], state["maxDeals"]) == (20, 2)
    assert state["rules"]["pasur"]["sursCancel"] is False


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "rules"),
        ({"rules": {"snap": {}}}, "rules.snap"),
        ({"rules": {"pasur": {}, "hearts": {}}}, "rules.hearts"),
        ({"rules": {"pasur": []}}, "rules.pasur"),
        ({"rules": {"pasur": {"target": 0}}}, "rules.pasur.target"),
        ({"rules": {"pasur": {"target": 2**31}}}, "rules.pasur.target"),
        ({"rules": {"pasur": {"target": 1.5}}}, "rules.pasur.target"),
        ({"rules": {"pasur": {"target": True}}}, "rules.pasur.target"),
        ({"rules": {"pasur": {"packs": 3}}}, "rules.pasur.packs"),
        ({"rules": {"hearts": {"passing": 9}}}, "rules.hearts.passing"),
        (HEARTS | {"seats": [{}, {}]}, "seats"),
        (PASUR | {"seats": [{}, {"bot": "easy"}]}, "seats[1].bot"),
        (PASUR | {"seats": [{}, None]}, "seats[1]"),
        (PASUR | {"firstDealer": 2}, "first_dealer"),
        (PASUR | {"firstDealer": -1}, "first_dealer"),
        (PASUR | {"firstDealer": 0, "first_dealer": 1}, "first_dealer"),
        (PASUR | {"maxDeals": 1001}, "max_deals"),
        (PASUR | {"ante": -1}, "ante"),
        (PASUR | {"ante": 2**31 - 1}, "ante"),
        (PASUR | {"prizeShares": [60, 30]}, "prize_shares"),
        (PASUR | {"prizeShares": [110, -10]}, "prize_shares"),
        (PASUR | {"prizeShares": [50, 30, 20]}, "prize_shares"),
        (PASUR | {"clock": {}}, "clock"),
        (PASUR | {"clock": {"turn": "-1s"}}, "clock.turn"),
        (PASUR | {"clock": {"turn": 30}}, "clock.turn"),
        (PASUR | {"botDelay": "999999999999s"}, "bot_delay"),
        (PASUR | {"retention": "2592001s"}, "retention"),
        (PASUR | {"labels": {"a": 1}}, "labels"),
        (PASUR | {"requestId": "my-first-game"}, "request_id"),
        (PASUR | {"colour": "red"}, "colour"),
        (HEARTS | {"decks": [{"cards": PACK[1:]}]}, "decks[0].cards"),
        (HEARTS | {"decks": [{"cards": PACK}, {"cards": ["2C", *PACK[1:]]}]}, "decks[1].cards"),
    ],
)
def test_bad_requests_name_the_field(rest, body, field):
    response = rest.try_create(body)
    assert error_of(response) == (400, "INVALID_REQUEST")
    error = response.json()["error"]
    assert (error["code"], error["status"]) == (400, "INVALID_ARGUMENT")
    assert error["details"][0]["domain"] == "varaq"
    assert error["details"][1]["fieldViolations"][0]["field"] == field


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"\xff\xfe", b'{"seed": "\\ud800"}', b"[" * 100_000, b'{"ante": 1e999}'],
    ids=range(7),
)
def test_a_body_that_is_not_a_json_object(rest, body):
    assert error_of(rest.http.post("/v1/games", content=body)) == (400, "INVALID_REQUEST")


@pytest.mark.parametrize(
    "fields",
    [
        {"seats": [{"name": "ب" * 129}, {}]},
        {"seats": [{"playerId": "x" * 129}, {}]},
        {"requestId": "x" * 129},
        {"labels": {str(number): "" for number in range(17)}},
        {"labels": {"k" * 65: ""}},
        {"labels": {"k": "v" * 1025}},
        {"seed": "x" * 1025},
        {"decks": [{"cards": ["x" * 256 * 1024]}]},
    ],
)
def test_size_limits(rest, fields):
    assert error_of(rest.try_create(PASUR | fields)) == (400, "TOO_LARGE")


def test_sizes_are_counted_in_characters(rest):
    labels = {"ب" * 64: "🂡" * 1024}
    assert rest.create(labels=labels, seed="ب" * 1024).state()["labels"] == labels


def test_a_chunked_body_is_limited_too(rest):
    chunks = (b" " * 65536 for _ in range(8))
    assert error_of(rest.http.post("/v1/games", content=chunks)) == (400, "TOO_LARGE")


def test_users_text_comes_back_as_it_was(rest):
    name = "<b>{x}\0\n\u202e" + "ب" * 119
    game = rest.create(seats=[{"name": name, "playerId": "a:b"}, {}], labels={"{k}\n": name})
    assert game.state()["seats"][0]["name"] == name
    assert game.state()["labels"] == {"{k}\n": name}


def test_a_repeated_creation_gives_the_same_game_and_its_first_tokens(rest):
    body = PASUR | {"requestId": str(uuid.uuid4()), "labels": {"a": "1", "b": "2"}}
    game = RestGame(rest, ok(rest.try_create(body)))
    game.move()
    ok(game.post(":issueToken", game.owner, seat=0))
    again = ok(rest.try_create(body | {"labels": {"b": "2", "a": "1"}}))
    assert again.pop("state")["version"] == 2
    assert again.items() <= game.created.items()
    assert error_of(rest.try_create(body | {"hints": True})) == (400, "REQUEST_ID_REUSED")
    ok(game.delete(game.owner))
    assert error_of(rest.try_create(body)) == (404, "NOT_FOUND")


def test_a_refused_creation_does_not_use_its_id_up(rest):
    request_id = {"requestId": str(uuid.uuid4())}
    assert rest.try_create(request_id).status_code == 400
    assert rest.try_create(PASUR | request_id).status_code == 200


def test_racing_creations_make_one_game_and_ids_belong_to_their_app(keyed, replicas):
    body = PASUR | {"requestId": f"order {uuid.uuid4()}"}
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda _: ok(keyed.try_create(body))["gameId"], range(8)))
    assert len(ids) == 1
    assert ok(Rest(replicas[1], "shop-old-key").try_create(body))["gameId"] in ids
    assert ok(Rest(replicas[1], "club-key").try_create(body))["gameId"] not in ids


@pytest.mark.parametrize("key", [None, "wrong"])
def test_with_keys_creation_needs_one(keyed, key):
    response = keyed.http.post("/v1/games", json=PASUR, headers=bearer(key))
    assert error_of(response) == (401, "UNAUTHENTICATED")
    assert response.headers["www-authenticate"] == "Bearer"


def test_a_seed_repeats_the_deal_and_is_declared(rest):
    one, same, other = (rest.create(seed=seed).state(0) for seed in ("x", "x", "y"))
    assert one["piles"] == same["piles"] != other["piles"]
    assert one["prearranged"]
    assert one["shuffleCommitment"] != same["shuffleCommitment"]
