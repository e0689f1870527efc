"""Lobbies that know who joins, can be left, and start by themselves; and rematch offers."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.hooks import setting
from tests.support.play import FORMS, BinarySocket
from tests.support.rest import EASY, Rest, error_of, facts_of, ok
from tests.support.server import eventually

KEY = "shop-key"
PASUR = {"rules": {"pasur": {}}}


def join_as(game, player_id, **fields):
    return game.post(":join", KEY, playerId=player_id, **fields)


def by_invite(game, **fields):
    return ok(
        game.post(":join", game.created["inviteToken"], requestId=str(uuid.uuid4()), **fields)
    )


def seats(game):
    return [(s["name"], s["playerId"], s["free"], s["reserved"]) for s in game.state()["seats"]]


def test_a_player_gets_its_own_seat_or_the_lowest_that_is_nobodys_and_never_two(keyed):
    game = keyed.create("hearts", lobby=True, seats=[{"playerId": "ali"}, {"name": "x"}, {}, {}])
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: ok(join_as(game, "bea", name="Bea")), range(4)))
    assert {(each["state"]["seat"], each["seatToken"]) for each in replies} == {
        (1, replies[0]["seatToken"])
    }
    assert error_of(game.get("", game.seats[1])) == (404, "NOT_FOUND")
    assert facts_of(join_as(game, "bea", seat=2))["rule"] == "already_seated"
    assert facts_of(join_as(game, "cy", seat=0))["rule"] == "seat_reserved"
    assert ok(join_as(game, "cy", seat=3))["state"]["seat"] == 3
    assert ok(join_as(game, "ali"))["seatToken"] == game.seats[0]
    assert ok(join_as(game, "dee"))["state"]["status"] == "GAME_STATUS_ACTIVE"
    assert ok(join_as(game, "bea"))["seatToken"] == replies[0]["seatToken"]
    assert error_of(join_as(game, "late")) == (400, "TABLE_FULL")
    for token in (game.owner, game.created["inviteToken"], game.seats[0]):
        assert facts_of(game.post(":join", token, playerId="bea"))["rule"] == "needs_api_key"
    listing = keyed.http.get("/v1/games?playerId=dee", headers={"authorization": f"Bearer {KEY}"})
    assert [each["gameId"] for each in ok(listing)["games"]] == [game.id]


def test_leaving_restores_the_seat_and_ends_its_token(keyed, replicas):
    game = keyed.create("hearts", lobby=True, seats=[{"name": "A", "playerId": "a"}, {}, {}, {}])
    created = seats(game)
    tokens = [
        ok(game.post(":join", game.seats[0], name="Ann", entropy="one"))["seatToken"],
        by_invite(game, name="Guest", entropy="two")["seatToken"],
        ok(join_as(game, "c", name="Cy"))["seatToken"],
    ]
    with BinarySocket(replicas[0], game.id) as stream:
        stream.open(tokens[1])
        for token in tokens:
            assert "seat" not in ok(game.post(":leave", token, requestId="bye"))["state"]
            assert ok(game.post(":leave", token, requestId="bye")) == {}
            assert error_of(game.post(":leave", token)) == (404, "NOT_FOUND")
        assert stream.ending() == "NOT_FOUND"
    assert seats(game) == created
    assert ok(game.get("", game.owner, seat=1))["state"]["seat"] == 1  # no longer a guest's
    assert by_invite(game, entropy="three")["state"]["seats"][1]["name"] == ""
    assert ok(join_as(game, "a"))["seatToken"] not in tokens
    ok(game.post(":start", game.owner))
    game.verify_record()
    assert ok(game.get("/record", game.owner))["record"]["entropy"] == ["", "three", "", ""]


def test_a_kick_opens_any_seat_to_the_invite(rest):
    game = rest.create("hearts", lobby=True, seats=[{"name": "A", "playerId": "a"}, {}, EASY, {}])
    guest = by_invite(game, name="Guest")["seatToken"]
    for seat in (0, 1, 2):
        kicked = ok(game.post(":leave", game.owner, seat=seat, requestId=str(seat)))["state"]
        assert "seat" not in kicked
    assert seats(game) == [("", "", True, False)] * 4
    assert all(game.get("", token).status_code == 404 for token in (guest, game.seats[0]))
    assert by_invite(game, name="Next")["state"]["seat"] == 0
    assert not ok(game.post(":leave", game.owner, seat=0, requestId="0"))["state"]["seats"][0][
        "free"
    ]
    assert error_of(game.post(":leave", game.owner, seat=4)) == (400, "INVALID_REQUEST")
    assert error_of(game.post(":leave", game.seats[3], seat=0)) == (403, "PERMISSION_DENIED")
    assert error_of(game.post(":leave", game.created["inviteToken"])) == (403, "PERMISSION_DENIED")
    assert game.events()[2]["cause"] == "CAUSE_OWNER"
    game.verify_record()


def test_with_an_ante_only_the_app_kicks_a_known_player(keyed):
    game = keyed.create(lobby=True, ante=5, seats=[{"playerId": "a"}, {}])
    assert facts_of(game.post(":leave", game.owner, seat=0))["rule"] == "needs_api_key"
    ok(game.post(":leave", game.owner, seat=1))
    ok(game.post(":leave", KEY, seat=0))
    ok(join_as(game, "paid"))
    assert facts_of(game.post(":join", game.owner, seat=0))["rule"] == "guest_seat"


def test_a_lobby_starts_by_itself(rest):
    game = rest.create(lobby=True, startDelay="1s", ante=5, maxDeals=1)
    assert game.created["state"]["startTime"] > game.created["state"]["createTime"]
    ok(game.post(":join", game.seats[0]))
    state = game.state(0, wait="10s")
    assert (state["seats"][1]["bot"], "startTime" in state) == ("BOT_LEVEL_EASY", False)
    assert game.events()[2]["cause"] == "CAUSE_SERVICE"
    game.verify_record()
    rematch = ok(game.post(":rematch", game.owner))["state"]
    assert "startTime" not in rematch
    for unfit in ({}, {"lobby": True, "retention": "1s"}):
        refused = rest.try_create(PASUR | {"startDelay": "1s"} | unfit)
        assert error_of(refused) == (400, "INVALID_REQUEST")


def test_an_empty_lobby_stops_counting_as_live_until_it_is_joined(start_server, own_redis):
    hooks = [setting("table.due.PARKING_DELAY", 1500)]
    rest = Rest(start_server("--redis-url", own_redis, "--max-live-games", 1, hooks=hooks))
    lobby = rest.create(lobby=True)
    assert error_of(rest.try_create(PASUR)) == (429, "TOO_MANY_GAMES")
    other = eventually(lambda: (reply := rest.try_create(PASUR)).is_success and reply.json())
    for refused in (lobby.post(":join", lobby.seats[0]), lobby.post(":start", lobby.owner)):
        assert error_of(refused) == (429, "TOO_MANY_GAMES")
    ok(
        rest.http.delete(
            f"/v1/games/{other['gameId']}",
            headers={"authorization": f"Bearer {other['ownerToken']}"},
        )
    )
    ok(lobby.post(":join", lobby.seats[0]))
    assert error_of(rest.try_create(PASUR)) == (429, "TOO_MANY_GAMES")
    ok(lobby.post(":leave", lobby.seats[0]))
    ok(rest.try_create(PASUR))


def test_parked_lobbies_cannot_crowd_in_past_the_cap(start_server, own_redis):
    rest, lobbies = Rest(start_server("--redis-url", own_redis, "--max-live-games", 2)), []
    for delay in [None] * 6 + ["60s"]:
        lobbies.append(lobby := rest.create(lobby=True, startDelay=delay))
        ok(lobby.post(":leave", ok(lobby.post(":join", lobby.seats[0]))["seatToken"]))
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda lobby: lobby.post(":join", lobby.seats[1]), lobbies[:6])
    assert sorted(reply.status_code for reply in replies) == [200] + [429] * 5


@pytest.mark.parametrize("form", FORMS)
def test_a_rematch_offer_reaches_players_and_spectators(keyed, replicas, stack, form):
    game = keyed.create(ante=5, chat="CHAT_TEXT", standIns=True)
    streams = [stack.enter_context(form(at, game.id)) for at in replicas]
    for stream, token in zip(streams, (game.seats[1], game.spectator), strict=True):
        stream.open(token)
    ended = game.move(0, "resign")["state"]
    assert ended["endTime"] == game.events()[-1]["time"] >= ended["createTime"]
    assert not any(stream.news().state.may_rematch for stream in streams)
    streams[0].send(say={"reaction": "good_game"})
    assert all(stream.news().messages for stream in streams)

    rematch = ok(game.post(":rematch", KEY))["state"]
    for stream, may_rematch in zip(streams, (True, False), strict=True):
        offer = stream.news()
        assert offer.next_game_id == offer.state.next_game_id == rematch["gameId"]
        assert (offer.state.may_rematch, len(offer.events)) == (may_rematch, 0)
    with form(replicas[0], game.id) as late:
        assert late.open(game.spectator).next_game_id == game.state()["nextGameId"]
    assert (rematch["previousGameId"], rematch["chat"], rematch["standIns"]) == (
        game.id,
        "CHAT_TEXT",
        True,
    )


def test_a_player_who_leaves_a_rematch_may_come_back_but_one_who_is_kicked_may_not(rest):
    game = rest.create()
    game.move(0, "resign")
    opened = ok(game.post(":rematch", game.owner))
    rematch = game.via(rest)
    rematch.path = f"/v1/games/{opened['gameId']}"
    ok(rematch.post(":leave", ok(rematch.post(":join", opened["seatTokens"][0]))["seatToken"]))
    again = ok(game.post(":rematch", game.seats[0]))["seatToken"]
    assert again != opened["seatTokens"][0]
    assert ok(rematch.get("", again))["state"]["seats"][0]["reserved"]
    ok(rematch.post(":leave", opened["ownerToken"], seat=0))
    assert facts_of(game.post(":rematch", game.seats[0]))["rule"] == "seat_taken"


@pytest.mark.parametrize("form", FORMS)
def test_the_play_stream_ends_some_time_after_the_game(start_server, shared_redis, form):
    hooks = [setting("app.games.play_following.STAY_OPEN_MS", 500)]
    server = start_server("--redis-url", shared_redis, hooks=hooks)
    game = Rest(server).create()
    with form(server, game.id) as stream, form(server, game.id) as late:
        stream.open(game.seats[0])
        stream.move("resign")
        assert stream.ending() is None
        assert late.open(game.seats[1]).state.version == 2
        assert late.ending() is None
