"""A host holds the owner token and plays. That must not open a guest's hand or take their seat."""

import uuid

import pytest

from tests.support.rest import EASY, RestGame, error_of, facts_of, ok

KEY = "shop-key"


def invite(game, **fields):
    return game.post(":join", game.created["inviteToken"], **fields)


def hosted(rest, **fields):
    """A game under way, with the guest's token in its second seat."""
    game = rest.create(lobby=True, hints=True, firstDealer=0, **fields)
    ok(game.post(":join", game.seats[0]))
    first_token, game.seats[1] = game.seats[1], ok(invite(game))["seatToken"]
    assert game.get("", first_token).status_code == 404
    return game


def assert_closed_to_the_owner_token(game):
    reads = ("", "/hint", "/events", "/events:stream")
    replies = [game.get(suffix, game.owner, seat=1) for suffix in reads]
    replies += [
        game.post(call, game.owner, seat=1) for call in (":issueToken", ":join", ":rematch")
    ]
    replies.append(game.post("/moves", game.owner, seat=1, move="resign"))
    assert {(reply.status_code, facts_of(reply)["rule"]) for reply in replies} == {
        (403, "guest_seat")
    }
    ok(game.get("", game.owner, seat=0))


def test_the_owner_token_cannot_see_play_or_replace_a_guest_in_any_rematch(rest):
    game = hosted(rest)
    for _ in range(3):
        assert_closed_to_the_owner_token(game)
        game.move(0, "resign")
        rematch = RestGame(rest, ok(game.post(":rematch", game.owner)))
        assert rematch.seats[1] == ""
        assert_closed_to_the_owner_token(rematch)
        rematch.seats[1] = ok(game.post(":rematch", game.seats[1]))["seatToken"]
        for token in rematch.seats:
            ok(rematch.post(":join", token))
        game = rematch


def test_the_api_key_still_can_and_its_receipts_are_no_way_in(keyed):
    game = hosted(keyed)
    assert ok(game.get("", KEY, seat=1))["state"] == game.state(1)
    game.seats[1] = ok(game.post(":issueToken", KEY, seat=1, requestId="1"))["token"]
    game.move(1, requestId="2")
    assert game.post(":issueToken", game.owner, seat=1, requestId="1").status_code == 403
    assert_closed_to_the_owner_token(game)
    game.move(0, "resign")
    own = ok(game.post(":rematch", game.seats[1]))["seatToken"]
    assert ok(game.post(":rematch", KEY))["seatTokens"][1] == own


def test_a_stream_that_the_host_opened_on_the_empty_seat_ends_with_the_join(rest):
    game = rest.create(lobby=True)
    ok(game.post(":join", game.seats[0]))
    with game.stream(game.owner, seat=1) as as_owner, game.stream(game.seats[1]) as as_seat:
        next(as_owner), next(as_seat)
        ok(invite(game))
        assert [frame.get("event") for frame in (*as_owner, *as_seat)] == ["failure"] * 2


def test_a_join_that_the_host_could_guess_gives_its_token_only_once(rest):
    game = rest.create("hearts", lobby=True)
    ok(invite(game, requestId="1"))
    assert error_of(invite(game, requestId="1")) == (400, "REQUEST_ID_REUSED")
    for secret in ({"requestId": "2", "entropy": "x"}, {"requestId": str(uuid.uuid4())}):
        assert ok(invite(game, **secret))["seatToken"] == ok(invite(game, **secret))["seatToken"]


def test_an_invite_never_takes_a_seat_that_has_a_player_id(keyed):
    seats = [{"playerId": "ann", "name": "Ann"}, {"name": "Anyone"}, {}, EASY]
    game = keyed.create("hearts", seats=seats, lobby=True)
    shown = ok(game.get("", game.created["inviteToken"]))["state"]["seats"]
    assert [seat["reserved"] for seat in shown] == [True, False, False, False]
    assert facts_of(invite(game, seat=0)) == {"rule": "seat_reserved", "free": "1 2"}
    assert [ok(invite(game))["state"]["seat"] for _ in range(2)] == [2, 1]
    assert facts_of(invite(game))["rule"] == "seat_reserved"
    assert ok(game.post(":join", game.seats[0]))["state"]["status"] == "GAME_STATUS_ACTIVE"


@pytest.mark.parametrize("wanted", [{}, {"seat": 1}])
def test_a_rematch_keeps_each_seat_for_its_player(rest, wanted):
    game = hosted(rest)
    game.move(0, "resign")
    rematch = RestGame(rest, ok(game.post(":rematch", game.owner)))
    assert error_of(invite(rematch, **wanted)) == (400, "TABLE_FULL")
    own = ok(game.post(":rematch", game.seats[1]))["seatToken"]
    assert ok(rematch.post(":join", own))["state"]["seat"] == 1
