"""What CreateTournament takes and refuses, and the PBN that comes back."""

import uuid

import pytest
from endplay.parsers import pbn as endplay_pbn
from google.protobuf.json_format import ParseDict

from tests.support.grpc_calls import refusal_of_call
from tests.support.rest import EASY, Rest, error_of, facts_of, ok
from tests.support.tournaments import BOTS, RestTournament, try_create
from varaq import v1 as pb
from varaq_service.app.games.verify import Departure, verify

PAIRS = [{}] * 4
DEALS = [
    "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432",
    "N:AKQJT9876543.2.. 2.AKQJT9876543.. ..AKQJT98765432. ...AKQJT98765432",
]
BOARD = '[Board "{}"]\n[Dealer "W"]\n[Vulnerable "{}"]\n[Deal "{}"]\n\n'
ODD_BOARDS = BOARD.format(7, "NS", DEALS[0]) + BOARD.format(3, "All", DEALS[1])


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"entries": [{}] * 3}, "entries", "2 to 50 tables"),
        ({"entries": [{}] * 102}, "entries", "2 to 50 tables"),
        ({"entries": [{"seats": [{}]}, {}, {}, {}]}, "entries[0].seats", "must number 2"),
        ({"entries": [{}, {}, {}, {"name": "x" * 129}]}, "entries[3].name", "128"),
        ({"movement": "TOURNAMENT_MOVEMENT_ROUND_ROBIN"}, "movement", "MITCHELL or HOWELL"),
        ({"rounds": 4}, "rounds", "at most 3 rounds"),
        ({"rounds": -1}, "rounds", "at least 1"),
        ({"boardsPerRound": 129}, "boards_per_round", "1 to 128"),
        ({"entries": [{}] * 100, "boardsPerRound": 11}, "boards_per_round", "1 to 10"),
        ({"seed": "a", "pbn": ODD_BOARDS}, "pbn", "with seed"),
        ({"pbn": ODD_BOARDS}, "pbn", "2 boards, too few for 3 rounds"),
        ({"pbn": ODD_BOARDS.replace("AKQ", "AAQ", 1)}, "pbn", "line 4"),
        ({"pbn": "%\n" * 30_000 + ODD_BOARDS.replace("AKQ", "AAQ", 1)}, "pbn", "line 30004"),
        ({"pbn": "\n"}, "pbn", "no Deal tag"),
        ({"pbn": ODD_BOARDS.replace(*DEALS), "rounds": 2}, "pbn", "same hands as boards 7 and 3"),
        ({"clock": {}}, "clock", "some time"),
        ({"requestId": "guessable"}, "request_id", "UUID"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_field_and_the_cause(rest, body, field, cause):
    reply = try_create(rest, **{"entries": PAIRS} | body)
    assert (reply.status_code, facts_of(reply)["field"]) == (400, field)
    assert cause in reply.json()["error"]["message"]


def test_only_pbn_lets_a_request_be_large(rest):
    padded = f"% {'x' * 1000}\n" * 1000 + ODD_BOARDS
    ok(try_create(rest, entries=PAIRS, rounds=1, pbn=padded))
    assert error_of(try_create(rest, entries=PAIRS, pbn=padded * 5)) == (400, "TOO_LARGE")
    assert error_of(try_create(rest, entries=PAIRS, seed=padded)) == (400, "TOO_LARGE")


def test_pbn_does_not_let_the_other_fields_be_large(rest, server):
    crowd = {"entries": [{}] * 200_000, "pbn": ODD_BOARDS}
    assert error_of(try_create(rest, **crowd)) == (400, "TOO_LARGE")
    assert error_of(try_create(rest, pbn=crowd["entries"])) == (400, "TOO_LARGE")
    data = b"\x1a\x00" * 200_000 + pb.CreateTournamentRequest(pbn=ODD_BOARDS).SerializeToString()
    assert refusal_of_call(server, "CreateTournament", data)[1].reason == "TOO_LARGE"


def test_the_defaults(rest):
    entries = [{"seats": [{"name": "Sara"}, {"name": "Omid"}]}, {"name": "Club"}, {}, {}]
    pairs = ok(try_create(rest, entries=entries))["tournament"]
    assert [each["name"] for each in pairs["entries"]] == [
        "Sara & Omid",
        "Club",
        "Pair 3",
        "Pair 4",
    ]
    assert (pairs["scoring"], pairs["boardsPerRound"]) == ("TOURNAMENT_SCORING_MATCHPOINTS", 2)
    teams = ok(try_create(rest, entries=[{}, {}], format="TOURNAMENT_FORMAT_TEAMS"))["tournament"]
    assert (teams["scoring"], teams["boardsPerRound"]) == ("TOURNAMENT_SCORING_IMPS", 8)


def test_a_repeated_creation_gives_the_same_event_until_it_is_deleted(rest):
    request_id = str(uuid.uuid4())
    first, second = (RestTournament(rest, PAIRS, requestId=request_id) for _ in range(2))
    assert first.created == second.created
    other = try_create(rest, entries=PAIRS, requestId=request_id)
    assert error_of(other) == (400, "REQUEST_ID_REUSED")
    ok(first.delete(first.owner))
    late = try_create(rest, entries=PAIRS, boardsPerRound=1, requestId=request_id)
    assert facts_of(late)["rule"] == "tournament_deleted"


def test_an_event_needs_room_for_all_its_tables(start_server, own_redis):
    rest = Rest(start_server("--redis-url", own_redis, "--max-live-games", 2))
    assert error_of(try_create(rest, entries=[{}] * 6)) == (429, "TOO_MANY_GAMES")
    assert RestTournament(rest, [BOTS] * 4).final()["round"] == 3


def test_boards_keep_their_own_numbers_dealers_and_vulnerability(rest):
    event = RestTournament(rest, PAIRS, rounds=1, boardsPerRound=0, pbn=ODD_BOARDS)
    west = 3
    for table in (1, 2):
        event.claim(table, west, "7C", tricks=13)
        event.claim(table, west, "7C", tricks=13)
    game_id = event.final()["tables"][0]["gameId"]
    boards = event.results(1)["boards"]
    assert [(b["board"]["number"], b["results"][0]["points"]) for b in boards] == [
        (7, -1440),
        (3, -2140),
    ]
    exported = ok(event.at_game("GET", game_id, "/record", event.owner, withPbn=True))
    for text, tables in ((event.pbn(), 2), (exported["pbn"], 1)):
        read = [(b.board_num, b.dealer.name, b.vul.name) for b in endplay_pbn.loads(text)]
        assert read == [(7, "west", "ns")] * tables + [(3, "west", "both")] * tables

    record = ParseDict(exported["record"], pb.GameRecord())
    verify(record)
    record.boards[0].east_west_vulnerable = True
    with pytest.raises(Departure):
        verify(record)


def test_an_export_has_every_result_and_loads_again(rest):
    event = RestTournament(rest, [BOTS] * 8, boardsPerRound=2)
    event.final()
    shown = [
        result["points"]
        for round in range(1, 8)
        for board in event.results(round)["boards"]
        for result in board["results"]
    ]
    written = [
        each.contract.score(each.vul) * (-1 if each.contract.declarer % 2 else 1)
        for each in endplay_pbn.loads(event.pbn())
    ]
    assert written == shown
    again = RestTournament(rest, [BOTS] * 8, boardsPerRound=2, rounds=1, pbn=event.pbn())
    again.final()
    assert again.results(1)["boards"][1]["hands"] == event.results(1)["boards"][1]["hands"]


def test_only_standard_bridge_exports_as_pbn(rest):
    rubber = rest.create("bridge", seats=[EASY] * 4, maxDeals=2)
    rubber.final_state()
    assert len(endplay_pbn.loads(ok(rubber.get("/record", rubber.owner, withPbn=True))["pbn"])) == 2
    assert ok(rubber.get("/record", rubber.owner))["pbn"] == ""
    for game in (rest.create(), rest.create("bridge", {"form": "BRIDGE_FORM_SHORT"})):
        assert facts_of(game.get("/record", game.owner, withPbn=True))["field"] == "with_pbn"
