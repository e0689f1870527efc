"""Only the app can put up a pot, or call one off."""

import pytest

from tests.support.rest import EASY, RestGame, facts_of, ok

KEY = "shop-key"


def ended(rest, **fields):
    game = rest.create(seats=[{}, EASY], **fields)
    assert not game.state(0)["mayRematch"]
    game.move(0, "resign")
    return game


def may_rematch(game, credential):
    return ok(game.get("", credential))["state"]["mayRematch"]


@pytest.mark.parametrize(
    ("has_keys", "fields", "is_open"),
    [
        (True, {"ante": 100}, False),
        (True, {"rematch": "REMATCH_API_KEY_ONLY"}, False),
        (False, {"rematch": "REMATCH_API_KEY_ONLY"}, False),
        (True, {"ante": 100, "rematch": "REMATCH_ANYONE"}, True),
        (True, {}, True),
        (False, {"ante": 100}, True),
    ],
)
def test_who_may_open_a_rematch_and_is_told_so(rest, keyed, has_keys, fields, is_open):
    game = ended(keyed if has_keys else rest, **fields)
    tokens = (game.seats[0], game.owner, game.spectator)
    expected = [is_open, is_open, False]
    assert [may_rematch(game, token) for token in tokens] == expected
    assert [game.post(":rematch", token).is_success for token in tokens] == expected


def test_seats_get_their_tokens_once_the_app_has_opened_it_and_the_rule_carries_over(keyed):
    game = ended(keyed, ante=100, labels={"order": "7"})
    assert facts_of(game.post(":rematch", game.seats[0]))["rule"] == "needs_api_key"
    assert may_rematch(game, KEY)
    rematch = RestGame(keyed, ok(game.post(":rematch", KEY)))
    assert may_rematch(game, game.seats[0])
    assert ok(game.post(":rematch", game.seats[0]))["seatToken"] == rematch.seats[0]
    ok(rematch.post(":join", rematch.seats[0]))
    assert not rematch.move(0, "resign")["state"]["mayRematch"]
    assert rematch.post(":rematch", rematch.seats[0]).status_code == 403


def test_an_owner_token_stops_a_game_with_an_ante_only_before_the_deal(rest, keyed):
    dealt = keyed.create(ante=5, rematch="REMATCH_ANYONE")
    for refused in (dealt.post(":abandon", dealt.owner), dealt.delete(dealt.owner)):
        assert (refused.status_code, facts_of(refused)["rule"]) == (403, "needs_api_key")
    assert dealt.state()["status"] == "GAME_STATUS_ACTIVE"
    ok(dealt.post(":abandon", KEY))
    assert dealt.delete(dealt.owner).status_code == 403
    ok(dealt.delete(KEY))
    for game in (keyed.create(ante=5, lobby=True), keyed.create(), rest.create(ante=5)):
        ok(game.post(":abandon", game.owner))
        ok(game.delete(game.owner))


def test_a_host_cannot_give_a_bot_the_seat_of_a_player_with_a_stake(keyed):
    game = keyed.create(ante=5)
    game.move(0, "resign")
    rematch = RestGame(keyed, ok(game.post(":rematch", KEY)))
    for lobby in (rematch, keyed.create(ante=5, lobby=True, seats=[{}, {"playerId": "b"}])):
        ok(lobby.post(":join", lobby.seats[0]))
        assert facts_of(lobby.post(":start", lobby.owner))["rule"] == "needs_api_key"
        ok(lobby.post(":start", KEY))
    unreserved = keyed.create(ante=5, lobby=True)
    ok(unreserved.post(":start", unreserved.owner))


def test_nobody_wins_the_pot_while_both_players_are_offline(keyed):
    state = keyed.create(ante=100, clock={"turn": "0.02s"}).final_state()
    assert state["status"] == "GAME_STATUS_ABANDONED"
    assert [(seat["payout"], seat["resigned"]) for seat in state["seats"]] == [
        (0, True),
        (0, False),
    ]
