"""The browser client in examples/, which uses no SDK."""

import json

from playwright.sync_api import expect

from tests.support.rest import EASY, Rest, ok
from tests.support.server import ROOT
from tests.web.test_friends import MARKUP

EXAMPLE = (ROOT / "examples/browser/index.html").read_text()


def test_it_is_twenty_lines_at_most():
    lines = EXAMPLE.splitlines()
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 100


def test_it_plays_a_deal(visit, start_server, shared_redis, app_site, tmp_path):
    server = start_server("--redis-url", shared_redis, "--cors-origins", app_site)
    (tmp_path / "index.html").write_text(EXAMPLE.replace(":8080", f":{server.http_port}"))
    game = Rest(server).create("pasur", seats=[{"name": MARKUP}, EASY], maxDeals=1)
    page = visit(game.seats[0], at=app_site).page
    sent, clicked = [], []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    while moves := game.state(0, wait="30s")["legalMoves"]:
        expect(page.get_by_role("button")).to_have_text(moves)
        page.get_by_role("button").last.click()
        clicked.append(moves[-1])
        expect(page.get_by_role("button", name=moves[-1], exact=True)).to_have_count(0)

    assert (
        len(clicked) == len({json.loads(frame)["move"]["requestId"] for frame in sent[-24:]}) == 24
    )
    assert [event["move"] for event in game.events() if event.get("seat") == 0] == clicked
    final = game.state()
    assert final["status"] == "GAME_STATUS_FINISHED"
    expect(page.locator("#table")).to_contain_text(f"{MARKUP}: {final['seats'][0]['score']}")
    expect(page.locator("img")).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_empty()

    ok(game.delete(game.owner))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no such game")
