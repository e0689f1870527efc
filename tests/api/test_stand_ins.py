"""Going away and coming back, and pausing."""

import pytest

from tests.support.hooks import setting
from tests.support.play import BinarySocket
from tests.support.rest import EASY, Rest, bearer, error_of, facts_of, frames, ok
from tests.support.server import eventually
from tests.support.tournaments import RestTournament
from varaq import v1 as pb

KEYS = {"VARAQ_API_KEYS": "shop:key"}


def kinds(event):
    return [kind for effect in event["effects"] for kind in effect]


def seconds(duration):
    return float(duration.removesuffix("s"))


def test_a_stand_in_plays_until_the_player_returns(rest):
    game = rest.create(standIns=True, maxDeals=1)
    left = ok(game.post(":leave", game.seats[0]))["state"]
    assert (left["seats"][0]["away"], left["seats"][0]["bot"]) == (True, "BOT_LEVEL_UNSPECIFIED")
    assert game.state(1, wait="10s")["version"] == 3
    game.move(1, wait="10s")
    assert not ok(game.post(":return", game.seats[0]))["state"]["seats"][0]["away"]
    game.move(1)
    assert game.state(1, wait="0.2s")["toAct"] == [0]
    events = game.events()
    assert [each["cause"][6:] for each in events[1:]] == [
        "PLAYER",
        *["BOT", "PLAYER"] * 2,
        "PLAYER",
    ]
    assert (kinds(events[1]), kinds(events[5])) == (["seatWentAway"], ["seatReturned"])
    game.move(0, "resign")
    game.verify_record()


def test_its_own_move_takes_a_seat_back(rest):
    game = rest.create(standIns=True, botDelay="60s")
    version = game.state()["version"]
    ok(game.post(":leave", game.owner, seat=0))
    state = game.move(0, expectedVersion=version)["state"]
    assert state["seats"][0]["away"] is False
    assert kinds(game.events()[-1])[:2] == ["seatReturned", "cardsMoved"]


def test_a_lone_player_in_a_tunnel_finds_the_game_waiting_with_a_whole_turn(rest):
    clock = {"turn": "1s", "maxTimeouts": 1}
    game = rest.create("hearts", seats=[{}, *[EASY] * 3], standIns=True, clock=clock)
    away = eventually(lambda: (state := game.state())["seats"][0]["away"] and state)
    assert (away["seats"][0]["timeouts"], away["seats"][0]["resigned"]) == (1, False)
    assert game.state(wait="1.2s")["version"] == away["version"]
    ok(game.post(":return", game.seats[0]))
    assert game.state(0, wait="10s")["legalMoves"]
    assert game.move(0)["state"]["seats"][0]["timeouts"] == 0


def test_declarers_stand_in_plays_the_dummy_too(rest):
    game = rest.create("bridge", standIns=True, maxDeals=1)
    declarer = game.state()["toAct"][0]
    for call in ("1NT", "pass", "pass", "pass"):
        game.move(None, call)
    for seat in range(4):
        if seat != (declarer + 2) % 4:
            ok(game.post(":leave", game.seats[seat]))
    assert game.final_state()["status"] == "GAME_STATUS_FINISHED"
    game.verify_record()


def test_calls_that_change_nothing_make_no_event_and_repeats_do_not_undo_later_ones(rest):
    game = rest.create(standIns=True, botDelay="60s")
    for do, undo, token in (
        (":leave", ":return", game.seats[0]),
        (":pause", ":resume", game.owner),
    ):
        version = ok(game.post(undo, token, requestId=f"{undo} early"))["state"]["version"]
        for request_id in ("a", "a", "b"):
            assert ok(game.post(do, token, requestId=request_id))["state"]["version"] == version + 1
        assert (
            ok(game.post(undo, token, requestId=f"{undo} early"))["state"]["version"] == version + 1
        )
        ok(game.post(undo, token))
        for request_id in ("a", "b"):
            assert ok(game.post(do, token, requestId=request_id))["state"]["version"] == version + 2


def test_who_may_not(rest, keyed):
    plain, lobby, staked = rest.create(), rest.create(lobby=True), keyed.create(ante=5)
    assert error_of(plain.post(":leave", plain.seats[0])) == (400, "STAND_INS_OFF")
    assert error_of(lobby.post(":pause", lobby.owner)) == (400, "GAME_NOT_STARTED")
    for verb in (":leave", ":return", ":pause", ":resume"):
        assert error_of(plain.post(verb, plain.spectator)) == (403, "PERMISSION_DENIED")
    for verb in (":pause", ":resume"):
        assert facts_of(plain.post(verb, plain.seats[0]))["rule"] == "needs_owner"
        assert facts_of(staked.post(verb, staked.owner))["rule"] == "needs_api_key"
        ok(staked.post(verb, "shop-key"))
    guests = rest.create(lobby=True, standIns=True, seats=[{}, EASY])
    ok(guests.post(":join", guests.created["inviteToken"]))
    assert facts_of(guests.post(":leave", guests.owner, seat=0))["rule"] == "guest_seat"
    assert facts_of(guests.post(":leave", guests.owner, seat=1))["rule"] == "bot_seat"


def test_the_owner_token_cannot_see_a_guests_hand_by_repeating_the_apps_call(keyed):
    game = keyed.create(lobby=True, standIns=True, seats=[{}, EASY])
    ok(game.post(":join", game.created["inviteToken"]))
    for verb in (":leave", ":return"):
        ok(game.post(verb, "shop-key", seat=0, requestId=verb))
        assert facts_of(game.post(verb, game.owner, seat=0, requestId=verb))["rule"] == "guest_seat"


@pytest.mark.parametrize("suffix", [":leave", ":return", ":pause", ":resume", "/messages"])
def test_a_tournaments_games_refuse(rest, suffix):
    event = RestTournament(rest, [{}] * 4)
    game_id = event.now()["tables"][0]["gameId"]
    fields = {"seat": 0} if suffix in (":leave", ":return", "/messages") else {}
    fields |= {"reaction": "hello"} if suffix == "/messages" else {}
    refused = event.at_game("POST", game_id, suffix, event.owner, **fields)
    assert facts_of(refused)["rule"] == "tournament_game"


def test_a_pause_stops_moves_bots_and_clocks(rest, server):
    game = rest.create("hearts", seats=[{}, *[EASY] * 3], clock={"turn": "3s"}, botDelay="1s")
    move = game.state(0)["legalMoves"][0]
    paused = ok(game.post(":pause", game.owner))["state"]
    assert (paused["paused"], paused["status"], paused["toAct"]) == (True, "GAME_STATUS_ACTIVE", [])
    for text in (move, "resign"):
        assert error_of(game.try_move(0, text)) == (400, "GAME_PAUSED")
    with BinarySocket(server, game.id) as stream:
        stream.open(game.seats[0], states=pb.STATES_ON_TURN)
        later = game.state(0, wait="3.2s")
        assert (later["version"], later["legalMoves"]) == (paused["version"], [])
        assert later["seats"][0]["timeLeft"] == paused["seats"][0]["timeLeft"]
        resumed = ok(game.post(":resume", game.owner))["state"]
        assert (
            0 < seconds(resumed["seats"][0]["timeLeft"]) <= seconds(later["seats"][0]["timeLeft"])
        )
        assert move in stream.news().state.legal_moves
    game.move(0, move, expectedVersion=1)
    ok(game.post(":pause", game.owner))
    assert not ok(game.post(":abandon", game.owner))["state"]["paused"]
    game.verify_record()


def test_a_paused_game_still_expires(rest):
    game = rest.create(clock={"turn": "60s"}, retention="0.5s")
    ok(game.post(":pause", game.owner))
    eventually(lambda: game.get("", game.owner).status_code == 404)


def test_a_seat_is_called_again_when_it_returns_or_the_game_resumes(keyed):
    game = keyed.create(seats=[{"playerId": "recalled"}, {}], standIns=True, botDelay="60s")
    options = {"headers": bearer("shop-key"), "params": {"playerId": "recalled"}}
    with keyed.http.stream("GET", "/v1/turns:stream", **options) as reply:
        turns = (frame["data"]["turn"] for frame in frames(reply) if "event" not in frame)
        assert next(turns)["version"] == 1
        for stop, go, token in (
            (":pause", ":resume", game.owner),
            (":leave", ":return", game.seats[0]),
        ):
            ok(game.post(stop, token))
            version = ok(game.post(go, token))["state"]["version"]
            assert next(turns)["version"] == version


def test_with_an_ante_absence_is_limited(start_server, own_redis):
    quick = setting("table.absence.LONGEST_ABSENCE", 600)
    rest = Rest(start_server("--redis-url", own_redis, env=KEYS, hooks=[quick]), "key")
    one, alone, free, both = (
        rest.create(seats=seats, standIns=True, ante=ante, botDelay="60s")
        for seats, ante in (([{}, {}], 5), ([{}, EASY], 5), ([{}, {}], 0), ([{}, {}], 5))
    )
    for game in (one, alone, free):
        ok(game.post(":leave", game.seats[0]))
    ok(both.post(":pause", "key"))
    for token in both.seats:
        ok(both.post(":leave", token))
    for game in (one, alone):
        seats = game.final_state()["seats"]
        assert [(each["resigned"], each["payout"]) for each in seats] == [(True, 0), (False, 10)]
    assert both.state(wait="0.7s")["status"] == free.state()["status"] == "GAME_STATUS_ACTIVE"
    ok(both.post(":resume", "key"))
    assert both.final_state()["status"] == "GAME_STATUS_ABANDONED"
    one.verify_record()
    both.verify_record()
