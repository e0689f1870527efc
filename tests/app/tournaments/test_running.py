"""An event runs itself, from its first round to its deletion."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.support.redises import keys_besides_results
from tests.support.rest import EASY, Rest, error_of, facts_of, ok
from tests.support.server import eventually
from tests.support.tournaments import (
    BOTS,
    CLIENT_AND_BOT,
    WILD_BOTS,
    RestTournament,
    scores_of,
    sides_at,
)

NORTH, EAST = 0, 1
TEAMS = {"format": "TOURNAMENT_FORMAT_TEAMS"}


def test_a_player_is_taken_from_table_to_table_and_sits_out_once(rest):
    event = RestTournament(rest, [CLIENT_AND_BOT, *[BOTS] * 4])
    assert [bool(token) for token in event.players] == [True] + [False] * 9
    assert len(set(event.play_as(event.players[0]))) == 4
    final = event.now()
    assert (final["status"], final["round"], final["rounds"]) == ("GAME_STATUS_FINISHED", 5, 5)
    assert [standing["boards"] for standing in final["standings"]] == [4] * 5
    assert sum(scores_of(final)) == pytest.approx(5 * 50)


@pytest.mark.parametrize(
    ("format", "members", "entries", "scoring", "total"),
    [
        ("PAIRS", 2, 6, "MATCHPOINTS", 6 * 50),
        ("PAIRS", 2, 6, "IMPS", 0),
        ("TEAMS", 4, 4, "IMPS", 2 * 2 * 20),
        ("TEAMS", 4, 4, "MATCHPOINTS", 4 * 50),
        ("INDIVIDUAL", 1, 8, "MATCHPOINTS", 8 * 50),
        ("INDIVIDUAL", 1, 8, "IMPS", 0),
    ],
)
def test_bots_finish_every_kind_of_event(rest, format, members, entries, scoring, total):
    event = RestTournament(
        rest,
        [{"seats": [EASY] * members}] * entries,
        format=f"TOURNAMENT_FORMAT_{format}",
        scoring=f"TOURNAMENT_SCORING_{scoring}",
        rounds=2,
    )
    final = event.final()
    assert [standing["boards"] for standing in final["standings"]] == [2] * entries
    assert sum(scores_of(final)) == pytest.approx(total, abs=0.001)


def test_fifty_tables_play_a_round(rest):
    event = RestTournament(rest, [WILD_BOTS] * 100, rounds=1)
    assert len(event.created["tournament"]["tables"]) == 50
    assert {standing["boards"] for standing in event.final()["standings"]} == {1}


def test_a_seed_repeats_the_whole_event(rest):
    first, second = (RestTournament(rest, [WILD_BOTS] * 4, seed="club night") for _ in range(2))
    assert first.final()["standings"] == second.final()["standings"]
    assert first.pbn() == second.pbn()


def test_a_match_is_scored_board_by_board(rest):
    event = RestTournament(rest, [{}, {}], **TEAMS, boardsPerRound=2)
    home, away = sides_at(event.now()["tables"][0])
    event.claim(1, NORTH, "3NT", tricks=9)
    event.claim(2, NORTH, "3NT", tricks=8)
    event.once(lambda seen: seen["standings"][0]["boards"] == 1)
    (board,) = event.results(1)["boards"]
    assert [(each["points"], each["northSouth"]) for each in board["results"]] == [
        (400, 10),
        (-50, -10),
    ]
    event.pass_out(1, EAST)
    event.pass_out(2, EAST)
    assert [each["entry"] for each in event.final()["standings"]] == [home, away]
    (match,) = event.results(1)["matches"]
    assert (match["entries"], match["imps"]) == ([home, away], [10, 0])
    assert match["victoryPoints"] == [scores_of(event.now())[team] for team in (home, away)]


def test_a_long_round_is_followed_past_the_boards_that_a_game_remembers(rest):
    event = RestTournament(rest, [{}, {}], **TEAMS, boardsPerRound=19)
    for board in range(17):
        event.pass_out(1, dealer=board % 4)
        event.pass_out(2, dealer=board % 4)
    event.claim(1, EAST, "1C", tricks=8)
    event.pass_out(2, EAST)
    event.once(lambda seen: seen["standings"][0]["boards"] == 18)
    points = [board["results"][0]["points"] for board in event.results(1)["boards"]]
    assert points == [0] * 17 + [-90]


def test_a_resignation_costs_its_side_and_holds_nobody_up(rest):
    event = RestTournament(rest, [{}] * 6, boardsPerRound=2)
    north_south, east_west = sides_at(event.now()["tables"][0])
    for table in (1, 2, 3):
        event.pass_out(table, NORTH)
    event.move(1, 3, "resign")
    for table in (2, 3):
        event.pass_out(table, EAST)
    scores = scores_of(event.once(lambda seen: seen["round"] == 2))
    assert (scores[north_south], scores[east_west]) == (55, 45)
    results = event.results(1)
    assert results["tables"][0]["status"] == "GAME_STATUS_ABANDONED"
    kept, lost = (board["results"][0] for board in results["boards"])
    assert (kept["adjusted"], kept["played"]) == (False, True)
    assert (lost["adjusted"], lost["northSouth"], lost["eastWest"]) == (True, 60, 40)


def test_a_table_that_the_owner_abandons_gets_averages(rest):
    event = RestTournament(rest, [{}] * 4, rounds=1)
    for table in event.now()["tables"]:
        ok(event.at_game("POST", table["gameId"], ":abandon", event.owner))
    assert scores_of(event.final()) == [50] * 4
    assert {standing["place"] for standing in event.now()["standings"]} == {1}
    assert "[Board " in event.pbn()


def test_an_absent_player_runs_out_of_time_in_each_round(rest):
    clock = {"turn": "0.01s", "maxTimeouts": 1}
    event = RestTournament(rest, [CLIENT_AND_BOT, *[BOTS] * 3], clock=clock)
    assert scores_of(event.final())[0] == 40


def test_an_idle_table_is_abandoned_and_the_event_expires_whole(start_server, own_redis):
    rest = Rest(start_server("--redis-url", own_redis))
    times = {"idleTimeout": "2s", "retention": "2s"}
    event = RestTournament(rest, [CLIENT_AND_BOT, *[BOTS] * 3], rounds=2, **times)
    final = event.get(wait="30s")["tournament"]
    assert scores_of(final)[0] == 40
    first_round = event.results(1)["tables"]
    for table in first_round:  # these ended more than `retention` ago
        ok(event.at_game("GET", table["gameId"], "", table["spectatorToken"]))
    eventually(lambda: not keys_besides_results(redis.from_url(own_redis)))
    assert error_of(event.try_get(event.owner)) == (404, "NOT_FOUND")


def test_deleting_an_event_in_play_removes_everything_even_from_a_full_store(
    start_server, own_redis
):
    store, rest = redis.from_url(own_redis), Rest(start_server("--redis-url", own_redis))
    event = RestTournament(rest, [WILD_BOTS] * 16, boardsPerRound=2)
    event.once(lambda seen: seen["round"] > 1)
    assert error_of(event.delete(event.spectator)) == (403, "PERMISSION_DENIED")
    store.config_set("maxmemory", 1)
    ok(event.delete(event.owner))
    assert facts_of(event.try_get(event.owner))["rule"] == "no_such_tournament"
    eventually(lambda: not keys_besides_results(store))


def test_waiting_ends_with_the_next_version_on_any_replica(rest, keyed):
    event = RestTournament(keyed, [{}] * 4)
    version, asked = event.now()["version"], threading.Event()

    def wait_elsewhere():
        asked.set()
        headers = {"authorization": f"Bearer {event.spectator}"}
        query = {"afterVersion": version, "wait": "30s"}
        return ok(rest.http.get(event.path, params=query, headers=headers))["tournament"]

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_elsewhere)
        asked.wait()
        assert event.get(afterVersion=version, wait="0.2s")["tournament"]["version"] == version
        assert not waiting.done()
        event.pass_out(1, NORTH)
        assert waiting.result(timeout=20)["tables"][0]["boardsPlayed"] == 1


def test_a_player_whose_table_has_finished_waits_for_the_next_round(rest):
    event = RestTournament(rest, [{}] * 4)
    token = event.players[2 * sides_at(event.now()["tables"][0])[0]]
    event.pass_out(1, NORTH)
    assert event.get(token, wait="0.1s")["gameId"] == ""
    event.pass_out(2, NORTH)
    seating = event.get(token, wait="30s")
    assert seating["tournament"]["round"] == 2
    assert seating["gameId"] in [table["gameId"] for table in seating["tournament"]["tables"]]
