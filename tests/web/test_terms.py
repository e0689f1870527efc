"""What a player is told before sitting down, and what is offered when the game ends."""

import pytest
from playwright.sync_api import expect

from tests.support.rest import EASY, ok
from tests.web.player import PHONE

ANTE = "Ante for each seat, in play points: 25"
PREARRANGED = "The deal is prearranged: whoever created the game may know the cards."
NO_ANTE = "There is no ante."
SHUFFLED = "The deal is shuffled, not prearranged."
DESERTED = "Every side resigned or ran out of time, so nobody wins."


def terms(player):
    return player.page.locator(".terms li:visible")


def expect_waiting(player):
    expect(player.page.get_by_role("heading", name="Waiting for players")).to_be_visible()


def resign(player):
    player.call("POST", "/moves", json={"move": "resign"})


@pytest.mark.parametrize(
    ("fields", "language", "shown"),
    [
        ({}, "en", [NO_ANTE, SHUFFLED]),
        ({"ante": 25, "seed": "monday"}, "en", [ANTE, PREARRANGED]),
        ({"ante": 25, "seed": "monday"}, "fa", ["۲۵ امتیاز", "ممکن است دست همه را بداند"]),
    ],
)
def test_an_invite_shows_the_terms(visit, rest, fields, language, shown):
    game = rest.create(lobby=True, **fields)
    guest = visit(f"invite={game.created['inviteToken']}&lang={language}", PHONE)
    expect(terms(guest)).to_contain_text(shown)
    expect(guest.page.locator("form .primary")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("fields", "shown"),
    [({"ante": 25}, [ANTE, SHUFFLED]), ({"seed": "monday"}, [NO_ANTE, PREARRANGED])],
)
def test_a_seat_link_with_terms_waits_for_a_tap(visit, rest, fields, shown):
    game = rest.create(lobby=True, **fields)
    player = visit(f"seat={game.seats[0]}&owner={game.owner}&invite={game.created['inviteToken']}")
    expect(terms(player)).to_have_text(shown)
    # The page has had its chance to join by the time that it shows a later change.
    ok(game.post(":join", game.seats[1], name="Sara"))
    expect(player.page.locator(".seating")).to_contain_text("Sara")
    assert not [url for url in player.requested if url.endswith(":join")]
    expect(player.page.locator(".card-panel button")).to_have_text(["Take a seat"])
    player.button("Take a seat").click()
    expect(player.cards("hand:0")).to_have_count(4)


def test_a_seat_link_without_terms_joins_by_itself(visit, rest):
    game = rest.create(lobby=True)
    player = visit(f"seat={game.seats[0]}")
    expect(player.page.locator(".seating small")).to_have_text(["✓", "Free"])
    expect(terms(player)).to_have_text([NO_ANTE, SHUFFLED])


def test_a_game_that_is_already_dealt_shows_its_terms(sit):
    player = sit("pasur", bots=1, size=PHONE, ante=25)
    expect(terms(player)).to_have_text([ANTE, PREARRANGED])
    expect(terms(player).last).to_be_in_viewport(ratio=1)
    player.button("Hide this notice").click()
    expect(terms(player)).to_have_count(0)
    player.page.locator(".drawer").click()
    player.button("Rules").click()
    expect(terms(player)).to_have_text([ANTE, PREARRANGED])


def test_a_host_and_a_guest_play_for_an_ante_twice_with_no_second_tap(visit, rest):
    host = visit()
    host.button("Pasur: Friends and options").click()
    host.page.get_by_label("Seat 2").select_option(label="A friend")
    host.page.get_by_label("Ante, in play points").fill("25")
    host.button("Start").click()
    expect_waiting(host)
    expect(terms(host)).to_have_text([ANTE, SHUFFLED])
    guest = visit(host.page.get_by_label("Invite link").input_value().partition("#")[2])
    guest.button("Take a seat").click()
    first = host.following(rest).state()["gameId"]
    resign(guest.following(rest))

    host.button("Rematch").click()
    expect(host.page.locator(".seating small")).to_have_text(["✓", "Reserved"])
    expect(host.page.get_by_label("Spectator link")).to_be_visible()
    expect(host.page.get_by_label("Invite link")).to_have_count(0)
    guest.button("Rematch").click()
    for seat, player in enumerate([host, guest]):
        expect(player.page.locator(f".table:not([data-game='{first}'])")).to_be_visible()
        assert all(player.following(rest).faces(f"hand:{seat}"))
    assert host.state()["gameId"] == guest.state()["gameId"]


def test_an_invite_is_offered_only_while_a_seat_is_open_to_it(visit, rest):
    game = rest.create(lobby=True, seats=[{}, {"playerId": "sara"}, {}])
    invite = game.created["inviteToken"]
    host = visit(f"seat={game.seats[0]}&invite={invite}")
    expect(host.page.get_by_label("Invite link")).to_be_visible()
    ok(game.post(":join", invite))
    expect(host.page.get_by_label("Invite link")).to_have_count(0)
    expect_waiting(host)
    late = visit(f"invite={invite}")
    expect(late.page.get_by_text("Every free seat is kept for another player.")).to_be_visible()
    expect(late.page.locator(".card-panel button")).to_have_text(["Watch"])


def test_a_rematch_for_stakes_is_offered_once_the_app_has_opened_it(visit, replicas, keyed):
    game = keyed.create(seats=[{}, EASY], ante=25)
    player = visit(f"seat={game.seats[0]}", at=replicas[1].http).following(keyed)
    resign(player)
    expect(player.page.locator(".ending .buttons button")).to_have_text(["Replay"])
    ok(game.post(":rematch", keyed.api_key))
    expect(player.page.locator(".ending .buttons button")).to_have_text(["Rematch", "Replay"])


def test_a_table_where_everyone_runs_out_of_time_has_no_winner(visit, rest):
    game = rest.create(ante=25, clock={"turn": "1s", "maxTimeouts": 2})
    player = visit(f"seat={game.seats[0]}")
    ending = player.page.locator(".ending")
    expect(ending).to_contain_text(f"The game was stopped{DESERTED}")
    expect(ending.locator(".winner, .place, small")).to_have_count(0)
    player.open_tab("Log")
    last = player.page.locator(".log li").first
    expect(last).to_contain_text("Resign (out of time)The game was stopped")


@pytest.mark.parametrize("resigning", [2, 3])
def test_only_a_table_that_everyone_has_left_is_called_deserted(visit, rest, resigning):
    game = rest.create(seats=[{}] * 3, botDelay="600s")
    player = visit(f"seat={game.seats[0]}").following(rest)
    for seat in range(resigning):
        game.move(seat, "resign")
    if resigning < 3:
        ok(game.post(":abandon", game.owner))
    expect(player.page.get_by_role("heading", name="The game was stopped")).to_be_visible()
    expect(player.page.get_by_text(DESERTED)).to_have_count(int(resigning == 3))
