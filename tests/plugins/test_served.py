"""Plug-ins in real servers."""

import json
from pathlib import Path

import pytest

import varaq
from tests.conftest import real_redis
from tests.support.rest import EASY, RANDOM, STRONG, Rest, error_of, facts_of, ok
from tests.support.server import Server, clean_environment, eventually, varaq_command
from varaq import v1 as pb

HERE = Path(__file__).parent
GAMES = ",".join(
    f"tests.plugins.{name}"
    for name in ("high_card:HIGH_CARD", "high_card:NAMESAKE", "faulty:FAULTY")
)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    with real_redis(folder / "redis") as url:
        variables = {"VARAQ_GAMES": GAMES, "VARAQ_API_KEYS": "app:key"}
        server = Server(folder, "--redis-url", url, env=variables)
        try:
            yield server.start()
        finally:
            server.stop()


@pytest.fixture(scope="module")
def web(host):
    rest = Rest(host, "key")
    with rest.http:
        yield rest


@pytest.fixture
def sdk(host):
    with varaq.Client(host.grpc, "key", patience=5) as client:
        yield client


def create(rest, name="high_card", options=None, **fields):
    return rest.create("custom", {"name": name, "options": options or {}}, **fields)


def test_rest_carries_options_details_and_effects_by_their_python_names(web):
    options = {"hand_size": 1, "pace": "very_fast", "limit": None, "bonus": {"lucky_card": "QS"}}
    game = create(web, options=options, seed="rest")
    game.move()
    game.move()
    reply = game.get("", game.seats[0])
    state = reply.json()["state"]
    assert state["rules"]["custom"]["options"] == options | {
        "bonus": {"lucky_card": "QS", "points": 1},
        "deals": 1,
        "open_stock": False,
        "style": "plain",
        "motto": "",
        "barred": [],
    }
    winner, (top,) = state["custom"]["last_winner"], state["custom"]["best_cards"]
    assert '"pace":"very_fast","tricks_played":1}' in reply.text
    assert [each["custom"] for each in game.events()[-1]["effects"] if "custom" in each] == [
        {"name": "trick_won", "fields": {"seat": winner, "top_card": top}},
        {"name": "game_won", "fields": {"scores": [1 - winner, winner]}},
    ]


def test_a_lobby_with_bots_is_played_rematched_and_verified(sdk, web, tmp_path):
    seats = [{}, RANDOM, EASY, STRONG]
    created = sdk.create_game(
        "high_card", {"deals": 2}, seats=seats, lobby=True, hints=True, bot_delay=0
    )
    game = sdk.game(sdk.game(created.invite_token).join("Sara").seat_token)
    while not varaq.has_ended(state := game.state(wait=20)):
        game.move(game.hint())
    assert repr(varaq.as_dict(state.custom)["tricks_played"]) == "3"
    assert game.rematch().state.rules == state.rules
    record = tmp_path / "record.json"
    record.write_text(
        web.http.get(
            f"/v1/games/{created.game_id}/record", headers={"authorization": "Bearer key"}
        ).text
    )
    checked = varaq_command("verify", record, "--game", "high_card.py:HIGH_CARD", cwd=HERE)
    assert checked.stdout.startswith("The record holds"), checked.stderr
    lacking = varaq_command("verify", record)
    assert lacking.returncode == 2
    assert "--game" in lacking.stderr


def test_a_plugin_with_the_name_of_a_built_in_game_is_another_game(sdk, web):
    titles = {(each.name, each.custom): each.title for each in sdk.rulesets()}
    assert (titles["hearts", False], titles["hearts", True]) == ("Hearts", "Other hearts")
    assert sdk.create_game("hearts").state.HasField("hearts")
    created = sdk.create_game("custom:hearts", seats=[STRONG, STRONG], max_deals=1)
    assert sdk.game(created.owner_token).state(wait=30).status == pb.GAME_STATUS_FINISHED
    results = ok(web.http.get("/v1/results", headers={"authorization": "Bearer key"}))["results"]
    (result,) = (each for each in results if each["gameId"] == created.game_id)
    assert (result["ruleset"], result["custom"]) == ("hearts", True)


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("play", "faulty.py"),
        ("exit", "faulty.py"),
        ("hang", "held the server up"),
        ("piles", "faulty.py"),
        ("details", "Details.tricks_played is NaN"),
        ("unencodable position", "cannot be stored"),
        ("undecodable position", "$.stock[0]"),
        ("undecodable effect", "cannot be stored"),
        ("unlisted effect", "lack Unlisted"),
        ("no legal move", "no legal move"),
    ],
)
def test_a_move_that_goes_wrong_changes_nothing_and_is_logged(host, web, fault, logged):
    game = create(web, "faulty", {"fault": fault})
    before = game.state(0)
    assert error_of(game.try_move(0, before["legalMoves"][0])) == (500, "INTERNAL")
    assert game.state(0) == before
    (line,) = (each for each in host.logged("call failed") if each.get("game_id") == game.id)
    assert logged in json.dumps(line)


def failures_of(host, game):
    return [line for line in host.logged("due work failed") if line["game_id"] == game.id]


def test_a_plugin_that_exits_or_hangs_on_a_bots_turn_stops_only_its_game(host, web):
    exits, hangs = (create(web, "faulty", {"fault": f}, seats=[EASY, {}]) for f in ("exit", "hang"))
    assert hangs.final_state()["status"] == "GAME_STATUS_ABANDONED"
    assert "faulty.py" in json.dumps(host.logged("abandoned a game whose plug-in hung"))
    assert failures_of(host, exits)[0]["error"] == "SystemExit"
    ok(exits.post(":abandon", exits.owner))
    assert create(web).move()["version"] == 2


def test_a_game_whose_bot_fails_is_logged_while_others_go_on(host, web):
    stuck = create(web, "faulty", seats=[STRONG, {}], botDelay="0s")
    assert create(web, seats=[EASY, EASY]).final_state()["status"] == "GAME_STATUS_FINISHED"
    line, *_ = eventually(lambda: failures_of(host, stuck))
    assert (line["game_id"], line["at"][-1].split()[-1]) == (stuck.id, "failing_bot")
    ok(stuck.post(":abandon", stuck.owner))


def test_a_failing_creation_or_hint_fails_alone(host, web):
    rules = {"custom": {"name": "faulty", "options": {"fault": "new_game"}}}
    assert error_of(web.try_create({"rules": rules})) == (500, "INTERNAL")
    rules = {"custom": {"name": "faulty"}}
    assert error_of(web.try_create({"rules": rules, "seats": [{}] * 3})) == (500, "INTERNAL")
    game = create(web, "faulty", hints=True)
    assert error_of(game.get("/hint", game.seats[0])) == (500, "INTERNAL")
    assert "failing_bot" in json.dumps(host.logged("call failed")[-1])
    assert game.move()["version"] == 2


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ('{"a":' * 17 + "1" + "}" * 17, "INVALID_REQUEST"),
        ('{"a":' + "[" * 600 + "]" * 600 + "}", "INVALID_REQUEST"),
        ('{"limit":' + "9" * 400 + "}", "INVALID_REQUEST"),
        ('{"barred":[' + "0," * 50_000 + "0]}", "TOO_LARGE"),
        ("[]", "INVALID_REQUEST"),
    ],
    ids=["deep", "deeper", "vast", "long", "list"],
)
def test_no_json_struct_breaks_the_reader(web, options, reason):
    body = '{"rules":{"custom":{"name":"high_card","options":' + options + "}}}"
    reply = web.http.post("/v1/games", content=body, headers={"authorization": "Bearer key"})
    assert error_of(reply) == (400, reason)
    assert facts_of(reply)["field"].startswith("rules.custom.options")


def test_no_binary_struct_breaks_the_reader(sdk):
    deep = 0
    for _ in range(20):
        deep = [deep]
    for value, problem in [(float("nan"), "finite"), (deep, "nested"), ([0] * 5000, "16 KiB")]:
        with pytest.raises(varaq.InvalidArgument, match=problem):
            sdk.create_game("high_card", {"barred": value})


def test_the_terminal_plays_a_game_that_only_the_server_has(host):
    options = ["-o", "hand-size=2", "-o", "pace=very-fast", "-o", 'bonus={"points": -2}']
    flags = ["--server", host.grpc, "--api-key", "key", *options]
    played = varaq_command("play", "high-card", *flags, input="1\n1\n")
    assert played.returncode == 0, played.stderr
    for text in ("High card, deal 1", "very_fast", "Your hand", "Arash: 2 cards", "Game over"):
        assert text in played.stdout
    assert played.stdout.count("Trick won (") == 2


def test_the_arena_plays_alike_in_its_workers_and_in_a_service(host):
    def scores(*flags):
        arguments = ["custom:hearts", "strong", "easy", "--deals", 2, "--seed", "s", "--json", "-"]
        variables = clean_environment() | {"VARAQ_GAMES": "high_card:NAMESAKE"}
        ran = varaq_command("arena", *arguments, *flags, cwd=HERE, env=variables)
        assert ran.returncode == 0, ran.stderr
        report = json.loads(ran.stdout)
        assert (report["game"], report["options"]["hand_size"]) == ("custom:hearts", 3)
        return [bot["scores"] for bot in report["bots"]]

    in_service = scores("--workers", 1, "--server", host.grpc, "--api-key", "key")
    assert scores("--workers", 2) == in_service


def test_a_server_without_the_plugin_leaves_its_games_until_one_with_it_is_back(
    own_redis, start_server, stack
):
    flags = ("--redis-url", own_redis)
    having = start_server(*flags, "--workers", 2, "--game", f"{HERE}/high_card.py:NAMESAKE")
    rest = Rest(having)
    stack.enter_context(rest.http)
    game = create(rest, "hearts", seats=[{}, STRONG], clock={"turn": "2s"}, botDelay="0s")
    having.stop()
    lacking = start_server(*flags)
    other = Rest(lacking)
    stack.enter_context(other.http)
    refused = game.via(other).get("", game.owner)
    assert (refused.status_code, facts_of(refused)["rule"]) == (503, "missing_plugin")
    assert "lacks the plug-in hearts" in refused.json()["error"]["message"]
    eventually(lambda: lacking.logged("left due work to other servers"))
    having.start()
    eventually(lambda: game.state()["version"] >= 3)
    assert [event["cause"] for event in game.events()[1:3]] == ["CAUSE_TIMEOUT", "CAUSE_BOT"]
    assert not lacking.logged("due work failed")
