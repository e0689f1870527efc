import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from google.protobuf.json_format import ParseDict

from tests.support.rest import EASY, RANDOM, RestGame, error_of, ok
from varaq import v1 as pb
from varaq_service.app.games.verify import Departure, verify
from varaq_service.cards.card import PACK
from varaq_service.cards.shuffle import Draw, shuffle_key

FULL = (400, "TABLE_FULL")


def invite(game, **fields):
    return game.post(":join", game.created["inviteToken"], **fields)


def record_of(game):
    return ParseDict(ok(game.get("/record", game.owner))["record"], pb.GameRecord())


def test_nothing_is_dealt_until_every_client_has_joined(rest):
    game = rest.create(seats=[{"name": "Host"}, {}, EASY], lobby=True, hints=True, firstDealer=2)
    state = game.state(0)
    assert (state["status"], state["piles"], state["toAct"]) == ("GAME_STATUS_WAITING", [], [])
    assert [seat["free"] for seat in state["seats"]] == [True, True, False]
    assert error_of(game.try_move(0, "resign")) == (400, "GAME_NOT_STARTED")
    assert error_of(game.get("/hint", game.seats[0])) == (400, "GAME_NOT_STARTED")
    with game.stream(game.spectator, afterVersion=1) as frames, ThreadPoolExecutor() as pool:
        waiting = pool.submit(game.state, 0, wait="30s")
        guest = ok(invite(game, name="Sara", entropy="secret"))
        assert (guest["state"]["seat"], guest["state"]["version"]) == (1, 2)
        host = ok(game.post(":join", game.seats[0]))
        assert (host["seatToken"], host["state"]["status"]) == (game.seats[0], "GAME_STATUS_ACTIVE")
        assert waiting.result()["legalMoves"]
        assert next(frames)["id"] == 1
        joined = next(frames)["data"]["events"][0]["effects"][0]["seatJoined"]
    assert (joined["seat"], joined["name"], joined["entropy"]) == (1, "Sara", "")
    assert [seat["name"] for seat in game.state()["seats"]] == ["Host", "Sara", ""]
    assert game.get("", game.seats[1]).status_code == 404  # the guest's seat has a new token
    assert error_of(invite(game)) == FULL


def test_entropy_is_mixed_in_as_documented_and_a_first_join_is_final(rest):
    game = rest.create("hearts", seats=[{}, EASY, {}, EASY], lobby=True)
    ok(game.post(":join", game.seats[2], entropy="دو", name="First"))
    again = ok(game.post(":join", game.seats[2], entropy="changed", name="Second"))["state"]
    assert (again["version"], again["seats"][2]["name"]) == (2, "First")
    ok(game.post(":join", game.owner, seat=0, entropy="zero"))
    ok(game.post(":abandon", game.owner))
    record = record_of(game)
    assert record.entropy == ["zero", "", "دو", ""]
    key = shuffle_key(bytes.fromhex(record.shuffle_seed), record.entropy)
    assert record.events[2].effects[1].deal_started.deck == Draw(key, "deal 1").shuffled(PACK)
    verify(record)
    record.entropy[0] = "other"
    with pytest.raises(Departure, match=r"entropy\[0\]"):
        verify(record)
    record.events[2].effects[0].seat_joined.entropy = "other"
    with pytest.raises(Departure, match=r"version 3.*deck"):
        verify(record)


def test_a_seed_still_fixes_the_deal(rest):
    game = rest.create(seats=[{}, EASY], lobby=True, seed="s")
    joined = ok(game.post(":join", game.seats[0], entropy="x"))
    assert joined["state"]["piles"] == rest.create(seed="s").state(0)["piles"]


def test_racing_guests_on_two_replicas_get_a_seat_each(rest, keyed):
    game = rest.create("hearts", lobby=True)
    with ThreadPoolExecutor(10) as pool:
        replies = list(pool.map(invite, [game, game.via(keyed)] * 5))
    seated = [reply.json() for reply in replies if reply.status_code == 200]
    assert sorted(each["state"]["seat"] for each in seated) == [0, 1, 2, 3]
    assert {error_of(reply) for reply in replies if reply.status_code != 200} == {FULL}
    assert all(len(ok(game.get("", each["seatToken"]))["state"]["legalMoves"]) for each in seated)
    assert game.state()["version"] == 5


def test_a_repeated_invite_gets_the_same_seat_and_never_a_later_token(rest, keyed):
    game, once = keyed.create(lobby=True), {"requestId": str(uuid.uuid4()), "seat": 1}
    token = ok(invite(game, **once))["seatToken"]
    assert ok(invite(game.via(rest), **once))["seatToken"] == token
    assert error_of(invite(game, seat=1)) == FULL
    assert error_of(invite(game, seat=2)) == (400, "INVALID_REQUEST")
    ok(game.post(":issueToken", "shop-key", seat=1))
    assert error_of(invite(game, **once)) == (404, "NOT_FOUND")


def test_who_may_join_and_start(rest):
    game, denied = rest.create(lobby=True), (403, "PERMISSION_DENIED")
    guest = game.created["inviteToken"]
    assert error_of(game.post(":join", game.spectator)) == denied
    assert error_of(game.post(":join", game.seats[0], seat=1)) == denied
    assert error_of(game.post(":start", game.seats[0])) == denied
    assert error_of(game.post(":start", guest)) == denied
    assert error_of(game.get("", guest, seat=0)) == denied
    assert error_of(invite(game, entropy="x" * 513)) == (400, "TOO_LARGE")
    assert ok(game.get("", guest))["state"]["version"] == 1
    assert rest.create().created["inviteToken"] == ""
    ok(game.post(":abandon", game.owner))
    assert error_of(invite(game)) == error_of(game.post(":start", game.owner)) == (400, "GAME_OVER")
    verify(record_of(game))


def test_starting_gives_the_free_seats_to_bots_whose_cards_nobody_sees(rest):
    body = {"lobby": True, "maxDeals": 1, "requestId": str(uuid.uuid4())}
    game = rest.create("hearts", **body)
    ok(game.post(":join", game.seats[0]))
    state = ok(game.post(":start", game.owner, **RANDOM))["state"]
    assert [seat["bot"] for seat in state["seats"]][1:] == ["BOT_LEVEL_RANDOM"] * 3
    assert game.get("", game.seats[1]).status_code == 404
    assert game.get("", game.owner, seat=1).status_code == 403
    assert ok(game.post(":start", game.owner))["state"]["status"] == "GAME_STATUS_ACTIVE"
    assert rest.create("hearts", **body).seats == game.seats
    game.move(0, "resign", wait="30s")
    verify(record_of(game))


def test_a_lobby_of_bots_starts_at_once(rest):
    game = rest.create(seats=[EASY, EASY], lobby=True, maxDeals=1)
    assert game.final_state()["version"] == 49
    verify(record_of(game))


def test_racing_rematches_make_one_lobby(rest, keyed):
    seats = [{"name": "A", "playerId": "a"}, {}, EASY]
    game = keyed.create(seats=seats, options={"target": 7}, seed="s", labels={"k": "v"}, maxDeals=1)
    assert error_of(game.post(":rematch", game.seats[0])) == (400, "GAME_NOT_OVER")
    game.move(0, "resign")
    game.move(1, "resign", wait="30s")
    assert error_of(game.post(":rematch", game.spectator)) == (403, "PERMISSION_DENIED")
    callers = list(zip([game, game.via(rest)] * 3, [game.owner, *game.seats[:2]] * 2, strict=True))
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda each: ok(each[0].post(":rematch", each[1])), callers))
    assert len({reply["gameId"] for reply in replies}) == 1
    rematch = RestGame(keyed, replies[0])
    assert [reply["seatToken"] for reply in replies] == ["", *rematch.seats[:2]] * 2
    assert (replies[1]["ownerToken"], replies[1]["seatTokens"]) == ("", [])

    state = rematch.state()
    assert (state["version"], state["prearranged"], state["labels"]) == (1, False, {"k": "v"})
    assert state["rules"]["pasur"]["target"] == 7
    assert [(seat["playerId"], seat["free"]) for seat in state["seats"]] == [
        ("a", True),
        ("", True),
        ("", False),
    ]
    assert state["shuffleCommitment"] != game.state()["shuffleCommitment"]
    ok(rematch.post(":join", rematch.seats[0]))
    ok(rematch.post(":start", rematch.owner))
    assert error_of(game.post(":rematch", game.seats[1])) == FULL
    ok(rematch.delete("shop-key"))
    assert error_of(game.post(":rematch", game.owner)) == (404, "NOT_FOUND")
