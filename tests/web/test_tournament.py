"""A tournament's page, for a player, a spectator and the owner."""

import re
import socket

from playwright.sync_api import expect

from tests.support.proxy import Proxy
from tests.support.rest import EASY, ok
from tests.support.server import eventually
from tests.support.tournaments import BOTS, CLIENT_AND_BOT, RestTournament
from tests.web.player import DESKTOP, PHONE, Player, preferring

POINTS = ["North", "East", "South", "West"]
HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</td><script>alert(1)</script>",
    "{round} $& 4♠ &amp;",
    "W" * 128,
    "سارا (۲) <b>",
]
HOLD_THE_MOMENT = """() => {
    const later = setTimeout;
    window.setTimeout = (work, ms) =>
        ms === 4600 ? (window.endTheMoment = work, 0) : later(work, ms);
}"""
"""At the fast pace a result stays for 4.6 s, which a slow machine could miss."""
passing = preferring("accept", "pass")


class Entrant(Player):
    """Plays at whichever table the page has been taken to."""

    token = None

    def __init__(self, page, event, player_token):
        super().__init__(page)
        self.rest, self.event, self.player_token = event.rest, event, player_token

    def expect_seat(self, round):
        expect(self.page.locator(".sitting h2")).to_contain_text(f"Round {round} of")
        seating = self.event.get(self.player_token)
        self.token = seating["seatToken"]
        (table,) = (t for t in seating["tournament"]["tables"] if t["gameId"] == seating["gameId"])
        point = POINTS[table["players"].index(seating["player"])]
        expect(self.page.locator(".sitting dd").first).to_have_text(
            f"Table {table['number']} · {point}"
        )

    def settle(self, version):
        # A finished table leaves by itself, and on a slow machine it may have gone already.
        settled = """version => {
            const { dataset } = document.querySelector(".table") ?? {};
            const isShown = Number(dataset?.version) >= version && dataset.busy === "false";
            return isShown || document.querySelector(".hall") !== null;
        }"""
        self.page.wait_for_function(settled, arg=version)


def named(names):
    return [{"name": name} for name in names]


def expect_rows(page, listing, rows):
    cells = page.locator(f"{listing} tbody :is(th, td)")
    expect(cells).to_have_text([str(cell) for row in rows for cell in row])


def expect_situation(page, text):
    expect(page.locator(".summary h2")).to_have_text(text)
    expect(page.locator(".situation[role=status]")).to_have_text(text)


def expect_nothing_too_wide(page):
    too_wide = """parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1)
        .map(part => part.outerHTML.slice(0, 80))"""
    assert not page.locator("html, .bar, main, section, .pane").evaluate_all(too_wide)


def abandon_round(event):
    before = event.now()
    for table in before["tables"]:
        if table["status"] == "GAME_STATUS_ACTIVE":
            ok(event.at_game("POST", table["gameId"], ":abandon", event.owner))
    event.once(lambda now: now["round"] > before["round"] or now["status"] != before["status"])


def test_a_person_plays_sits_out_reloads_and_sees_the_results(visit, rest):
    # The person's pair sits out the second round. Slow's tables end when this test says so.
    person = {"seats": [{"name": "Ann"}, {"name": "Robo", **EASY}]}
    entries = [BOTS, person, {"name": "Slow", **CLIENT_AND_BOT}, BOTS, BOTS]
    event = RestTournament(rest, entries, rounds=3, seed="club", name="Friday pairs")
    token, slow = filter(None, event.players)
    ann = Entrant(visit(f"tournament={token}").page, event, token)
    page = ann.page

    ann.expect_seat(round=1)
    expect(page.locator(".sitting dd")).to_contain_text(["Table", "Robo", "Pair 5"])
    expect(page.locator(".terms")).to_have_count(0)
    while len((state := ann.turn())["bridge"]["tricks"]) < 3:
        ann.make(state, passing(state))
    assert state["legalMoves"], "with this seed she should have cards to play"
    page.reload()
    ann.expect_seat(round=1)
    ann.play(passing)
    expect_situation(page, "Waiting for the other tables")
    expect(page.locator(".diagram")).to_have_count(0)

    other = Entrant(page, event, slow)
    other.token = event.get(slow)["seatToken"]
    while (state := other.state(wait="30s"))["legalMoves"]:
        other.call("POST", "/moves", json={"move": passing(state)["move"]})
    expect_situation(page, "You sit out round 2")
    page.reload()
    expect_situation(page, "You sit out round 2")
    expect(page.locator(".diagram figcaption")).to_contain_text("Board 1")

    other.token = event.get(slow)["seatToken"]
    other.call("POST", "/moves", json={"move": "resign"})
    ann.expect_seat(round=3)
    page.evaluate(HOLD_THE_MOMENT)
    ann.play(passing)
    expect(page.locator(".round-over")).to_contain_text("The tournament is over")
    ann.button("Continue").click()
    expect_situation(page, "The tournament is over")
    expect(page).to_have_title("Friday pairs")
    standings = event.final()["standings"]
    expect(page.locator(".ranking tbody th")).to_have_text([each["name"] for each in standings])
    scores = [f"{each['score']:.2f}%" for each in standings]
    expect(page.locator(".ranking td:last-child")).to_have_text(scores)
    expect(page.locator(".ranking [aria-current=true] th")).to_have_text("Ann & Robo")

    page.get_by_role("combobox", name="Round").select_option("2")
    expect(page.locator(".adjusted")).to_have_count(2)
    with page.expect_download() as saved:
        ann.button("Save as PBN").click()
    assert saved.value.path().read_bytes().decode() == event.pbn()
    assert token not in " ".join(url.partition("#")[0] for url in ann.requested)


def test_the_last_result_stays_for_a_moment_before_the_next_table(visit, rest):
    event = RestTournament(rest, named("ABCD"), seed="web")
    north = event.now()["tables"][0]["players"][0]
    token = event.players[2 * north["entry"] + north["member"]]
    player = Entrant(visit(f"tournament={token}").page, event, token)
    page = player.page
    page.evaluate(HOLD_THE_MOMENT)
    player.expect_seat(round=1)
    player.button("Standings and results").last.click()
    expect_situation(page, "Round 1 of 3: you sit North at table 1.")
    player.button("Back to your table").click()
    player.expect_seat(round=1)

    event.claim(1, dealer=0, bid="4S", tricks=11)
    expect_rows(page, ".own-boards", [[1, "4♠ by North", "11 +1", "+450", "…"]])
    expect(page.locator(".round-over")).to_contain_text("Waiting for the other tables")
    expect(page.locator(".ending .buttons button")).to_have_text(["Continue", "Replay"])

    # With the result put away, the moment begins again when the next game is ready.
    page.wait_for_function("() => 'endTheMoment' in window")
    player.button("Close").click()
    page.evaluate("delete window.endTheMoment")
    event.pass_out(2, dealer=0)
    page.wait_for_function("() => 'endTheMoment' in window")
    player.button("Results").click()
    expect_rows(page, ".own-boards", [[1, "4♠ by North", "11 +1", "+450", "100.00%"]])
    expect(page.locator(".round-over")).to_contain_text("Next: round 2, table")
    page.evaluate("endTheMoment()")
    player.expect_seat(round=2)


def test_a_spectator_follows_the_boards_and_replays_a_table(visit, rest):
    event = RestTournament(rest, named("ABCDEF"), boardsPerRound=2, rounds=1, seed="web")
    spectator = visit(f"tournament={event.spectator}&show=tables")
    page = spectator.page
    (a, b), (c, d), (e, f) = (
        ["ABCDEF"[each["entry"]] for each in table["players"][:2]]
        for table in event.now()["tables"]
    )
    event.claim(1, dealer=0, bid="4S", tricks=10)
    event.claim(2, dealer=0, bid="4H", tricks=10)
    expect(page.locator(".room header small")).to_have_text(
        ["Boards: 1 of 2", "Boards: 1 of 2", "Boards: 0 of 2"]
    )
    expect(page.locator(".ranking td:last-child")).to_have_text(["–"] * 6)

    spectator.button("Boards").press("Enter")
    expect(page.get_by_text("once every table has finished it")).to_be_visible()
    event.claim(3, dealer=0, bid="3NT", tricks=7)
    first_board = [
        [1, f"N–S {a}", "4♠ by North", "10 =", 420, "75.00%"],
        [f"E–W {b}", "", "25.00%"],
        [2, f"N–S {c}", "4♥ by North", "10 =", 420, "75.00%"],
        [f"E–W {d}", "", "25.00%"],
        [3, f"N–S {e}", "3NT by North", "7 −2", "", "0.00%"],
        [f"E–W {f}", 100, "100.00%"],
    ]
    expect_rows(page, ".traveller", first_board)
    expect(page.locator(".ranking td:first-child")).to_have_text(["1", "2=", "2=", "4=", "4=", "6"])
    expect(spectator.button("Replay table 1")).to_have_count(0)
    for point, hand in zip(POINTS, event.results(1)["boards"][0]["hands"], strict=True):
        suits = page.get_by_role("img", name=f"{point}:").locator("p").all_text_contents()
        shown = [
            rank.replace("10", "T") + suit
            for suit, text in zip("SHDC", suits, strict=True)
            for rank in text[1:].strip("—").split()
        ]
        assert sorted(shown) == sorted(hand["cards"])

    event.pass_out(1, dealer=1)
    event.pass_out(2, dealer=1)
    event.move(3, 1, "resign")
    expect(page.locator("figcaption")).to_have_text("Board 2 Dealer: East Vulnerable: N–S")
    expect(page.locator(".traveller tbody").first).to_contain_text("Passed out")
    expect_rows(
        page,
        ".traveller:has(.adjusted)",
        [
            [1, f"N–S {a}", "Passed out", "", "", "50.00%"],
            [f"E–W {b}", "", "50.00%"],
            [2, f"N–S {c}", "Passed out", "", "", "50.00%"],
            [f"E–W {d}", "", "50.00%"],
            [3, f"N–S {e}", "Not played", "", "", "60.00% adjusted"],
            [f"E–W {f}", "", "40.00% adjusted"],
        ],
    )

    spectator.button("Board 1").press("Enter")
    spectator.button("Replay table 3").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Board 1, table 3")
    north = event.results(1)["boards"][0]["hands"][0]["cards"]
    eventually(lambda: sorted(spectator.faces("hand:0")) == sorted(north), 60)
    page.go_back()
    page.reload()
    expect_rows(page, ".traveller", first_board)

    spectator.button("Board 2").press("Enter")
    expect(page.locator(".traveller button")).to_have_text(["1", "2"])
    spectator.button("Replay table 1").press("Enter")
    expect(page.get_by_role("slider")).to_be_visible()
    north = event.results(1)["boards"][1]["hands"][0]["cards"]
    eventually(lambda: sorted(spectator.faces("hand:0")) == sorted(north), 60)
    spectator.button("Close").press("Enter")
    expect(page.locator("figcaption")).to_contain_text("Board 2")


def test_teams_have_matches_and_victory_points(visit, rest):
    event = RestTournament(rest, named(["Home", "Away"]), format="TOURNAMENT_FORMAT_TEAMS")
    event.claim(1, dealer=0, bid="4S", tricks=10)
    event.claim(2, dealer=0, bid="2S", tricks=10)
    winner, loser = event.final()["standings"]
    won, lost = f"{winner['score']:.2f}", f"{loser['score']:.2f}"
    owner = visit(f"tournament={event.owner}")
    page = owner.page
    expect(page.locator(".ranking thead th").last).to_have_text("Victory points")
    expect_rows(page, ".ranking", [[1, winner["name"], 1, won], [2, loser["name"], 1, lost]])
    expect(page.locator(".traveller td:last-child")).to_have_text(["+6", "−6", "−6", "+6"])
    owner.button("Matches").click()
    expect_rows(page, ".matches", [[winner["name"], 6, won], [loser["name"], 0, lost]])


def test_individuals_in_persian_keep_the_compass(visit, rest):
    kind = {"format": "TOURNAMENT_FORMAT_INDIVIDUAL", "scoring": "TOURNAMENT_SCORING_IMPS"}
    event = RestTournament(rest, named("ABCDEFGH"), **kind)
    event.claim(1, dealer=0, bid="4S", tricks=10)
    event.pass_out(2, dealer=0)
    viewer = visit(f"tournament={event.spectator}&lang=fa", PHONE)
    page = viewer.page
    expect_situation(page, "راند ۲ از ۷")
    expect(page.locator(".ranking thead th").last).to_have_text("ایمپ")
    scores = [re.compile(f"{sign}۵") for sign in [r"\+"] * 4 + ["−"] * 4]
    expect(page.locator(".ranking td:last-child")).to_have_text(scores)

    viewer.button("بوردها").click()
    expect(page.locator(".traveller bdi")).to_have_count(8)
    for within in (".diagram >", ".compass"):
        north, east, south, west = (
            page.locator(f"{within} .{point.lower()}").bounding_box() for point in POINTS
        )
        assert west["x"] < north["x"] < east["x"]
        assert north["y"] < west["y"] < south["y"]
    expect_nothing_too_wide(page)


def test_hostile_names_stay_text(visit, rest):
    entries = [{"name": name, "seats": [{"name": name}] * 2} for name in HOSTILE]
    event = RestTournament(rest, entries, name=HOSTILE[0] + "W" * 90)
    abandon_round(event)
    player = visit(f"tournament={event.players[0]}", PHONE)
    page = player.page
    injected = page.locator("body :is(img, script), bdi > *")
    expect(page.locator(".sitting bdi").first).to_have_text(HOSTILE[0])
    expect(injected).to_have_count(0)

    player.button("Standings and results").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE[0] + "W" * 90)
    for tab, listing, names in [
        ("Standings", ".ranking", HOSTILE),
        ("Boards", ".traveller", HOSTILE[1:]),
        ("Tables", ".room", HOSTILE),
    ]:
        player.button(tab).click()
        expect(page.locator(f"{listing} bdi")).to_have_count(len(names))
        assert sorted(page.locator(f"{listing} bdi").all_text_contents()) == sorted(names)
        expect(injected).to_have_count(0)
        expect_nothing_too_wide(page)


def test_a_name_cannot_turn_round_the_text_after_it(visit, rest):
    event = RestTournament(rest, named(["Ev\u2069\u202ee", *"BCD"]))
    viewer = visit(f"tournament={event.spectator}")
    expect(viewer.page.locator(".ranking bdi")).to_have_count(4)
    assert "Eve" in viewer.page.locator(".ranking bdi").all_text_contents()


def test_a_player_finds_its_own_among_fifty_tables(visit, rest):
    event = RestTournament(rest, [{}] * 100, rounds=1)
    abandon_round(event)
    player = visit(f"tournament={event.players[-1]}", PHONE)
    page = player.page
    expect(page.locator(".ranking tbody tr")).to_have_count(100)
    expect(page.locator(".ranking [aria-current=true] th")).to_be_in_viewport(ratio=1)
    expect(page.locator(".winners")).to_contain_text("and 97 more")
    for tab, each in [("Boards", ".traveller tbody"), ("Tables", ".room li")]:
        page.locator("main").evaluate("main => main.scrollTo(0, 2000)")
        player.button(tab).click()
        expect(page.locator(each)).to_have_count(50)
        expect(page.get_by_role("combobox", name="Round")).to_be_in_viewport()
        expect(page.locator(each).first).to_contain_text("Pair 100")
        expect_nothing_too_wide(page)
    page.set_viewport_size(DESKTOP)
    expect(page.locator(".ranking [aria-current=true] th")).to_be_in_viewport()
    expect(page.locator(".room li").first).to_be_in_viewport()


def test_a_lost_connection_resumes_and_a_deletion_is_told(visit, rest, server):
    event = RestTournament(rest, named("ABCD"))
    with Proxy(server.http_port) as proxy, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        viewer = visit(f"tournament={event.spectator}", at=f"http://127.0.0.1:{proxy.port}")
        page = viewer.page
        expect_situation(page, "Round 1 of 3")
        proxy.lead_to(deaf.getsockname()[1])
        proxy.cut()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        abandon_round(event)
        # A call that waits would leave the notice up until something had changed.
        with page.expect_response(lambda reply: event.id in reply.url and "wait=" not in reply.url):
            proxy.lead_to(server.http_port)
        expect_situation(page, "Round 2 of 3")
        expect(page.get_by_text("Connection lost")).to_have_count(0)
        ok(event.delete(event.owner))
        expect(page.locator(".card-panel [role=alert]")).to_contain_text("no such tournament")


def test_a_wrong_link_says_so(visit, rest):
    token = RestTournament(rest, named("ABCD")).spectator
    viewer = visit(f"tournament={token}&show=x&round=1&board=-1&replay=1")
    expect_situation(viewer.page, "Round 1 of 3")
    for wrong in [token[:-4], token[:9], f"{token}é☃", "../x.y.z", rest.create().spectator]:
        viewer.page.evaluate("location.hash = ''")
        expect(viewer.page.locator(".home")).to_be_visible()
        viewer.page.evaluate("wrong => { location.hash = `tournament=${wrong}` }", wrong)
        viewer.expect_refusal("There is no such tournament.")
