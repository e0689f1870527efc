"""`ListGames` by game and by date."""

import uuid

import pytest

from tests.support.rest import bearer, error_of, ok


@pytest.fixture
def player():
    return str(uuid.uuid4())


def listing(rest, **query):
    return rest.http.get("/v1/games", params=query, headers=bearer(rest.api_key))


def ids(rest, **query):
    found, query = [], {"pageSize": 2, **query}
    while True:
        page = ok(listing(rest, **query))
        found += [each["gameId"] for each in page["games"]]
        if not (token := page["nextPageToken"]):
            return found[::-1]
        query["pageToken"] = token


def test_filters_combine(keyed, player):
    names = ["pasur", "klondike"] * 4
    games = [
        keyed.create(
            name,
            seats=[{"playerId": player}, {}][: 2 if name == "pasur" else 1],
            firstDealer=1 if name == "pasur" else 0,
        )
        for name in names
    ]
    made, times = [game.id for game in games], [game.state()["createTime"] for game in games]
    games[0].move(0, "resign")
    games[2].move(0)

    def mine(**query):
        return [made.index(each) for each in ids(keyed, playerId=player, **query)]

    assert mine(ruleset="pasur") == [0, 2, 4, 6]
    assert mine(ruleset="hearts") == []
    assert mine(ruleset="pasur", status="GAME_STATUS_FINISHED") == [0]
    assert mine(ruleset="pasur", awaitingMove=True) == [4, 6]
    assert mine(createdAfter=times[1], createdBefore=times[7]) == [2, 3, 4, 5, 6]
    assert mine(createdAfter=times[2], ruleset="klondike") == [3, 5, 7]
    assert mine(createdAfter=times[5], createdBefore=times[2]) == []
    assert mine(createdAfter="0001-01-01T00:00:00Z", createdBefore="9999-01-01T00:00:00Z") == [
        *range(8)
    ]
    assert mine(createdBefore="1960-01-01T00:00:00Z") == []
    ok(games[4].delete(games[4].owner))
    of_the_app = ids(keyed, ruleset="pasur", createdAfter=times[1], createdBefore=times[7])
    assert [made.index(each) for each in of_the_app if each in made] == [2, 6]


def test_an_unknown_game_is_refused(keyed):
    assert error_of(listing(keyed, ruleset="snap")) == (400, "INVALID_REQUEST")
