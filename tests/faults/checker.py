"""Compares all that clients were told with the logs."""

from collections import Counter, defaultdict

import varaq
from tests.faults.crowd import API_KEY
from varaq import v1 as pb
from varaq_service.app.games.verify import Departure, verify


def objections(evidence):
    found = []
    with varaq.Client(evidence.address, API_KEY) as client:
        results = list(_all_results(client))
        found += _check_results(evidence, results)
        by_game = {result.game_id: result for result in results}
        for history in evidence.histories:
            game_id = history.created.game_id
            try:
                faults = list(_objections_to(history, by_game.get(game_id), client))
            except varaq.NotFound:
                faults = ["an acknowledged game is not in the store"]
            found += [f"{game_id}: {fault}" for fault in faults]
        for table in evidence.lively:
            found += [f"{table.created.game_id}: {fault}" for fault in table.objections(client)]
    return found


def _all_results(client):
    page = client.results()
    while page.results:
        yield from page.results
        page = client.results(page.cursor)


def _check_results(evidence, results):
    played = (*evidence.histories, *evidence.lively)
    due = evidence.dropped | {each.created.game_id: pb.ENDING_FINISHED for each in played}
    sources = {"stored": results, "listed": evidence.listed, "streamed": evidence.streamed}
    for source, told in sources.items():
        counts = Counter((each.labels.get("name") or each.game_id, each.ending) for each in told)
        for game, ending in counts.keys() | due.items():
            if (count := counts[game, ending]) != (due.get(game) == ending):
                yield f"{game}: {count} {source} results are {pb.Ending.Name(ending)}"


def _objections_to(history, result, client):
    yield from history.failures
    owner = client.game(history.created.owner_token)
    log = list(owner.events())
    if [event.version for event in log] != list(range(1, len(log) + 1)):
        yield "the log has a gap or a repeat"
    yield from _check_answers(history.answers, log)
    yield from _check_moves(history, client)
    for token, streamed in history.streams.items():
        if streamed != list(client.game(token).events()):
            yield "a stream differs from the log"
    try:
        record = owner.export()
        verify(record)
    except (Departure, varaq.GameNotOver) as departure:
        yield f"the log is not a whole game: {departure}"
    else:
        if result and _outcome(result) != _outcome(record):
            yield "the result differs from the record"
        if record.status != pb.GAME_STATUS_FINISHED:
            yield "the service gave the game up"


def _check_answers(answers, log):
    by_request, by_version = defaultdict(set), defaultdict(set)
    for answer in answers:
        by_request[answer.request_id].add((answer.version, answer.refusal))
        by_version[answer.version].add(answer.request_id)
    for outcomes in by_request.values():
        if len(outcomes) > 1:
            yield f"one request got different answers: {outcomes}"
    if by_version.pop(None, None):
        yield "a move that was listed as legal was refused"
    for version, requests in by_version.items():
        if len(requests) > 1:
            yield f"version {version} was acknowledged to {len(requests)} requests"
    for event in log:
        if event.cause == pb.CAUSE_PLAYER and event.version not in by_version:
            yield f"version {event.version} is a move that no request was told of"


def _outcome(game):
    return [(seat.score, seat.place, seat.payout) for seat in game.seats]


def _check_moves(history, client):
    """Each seat's own log shows its moves whole, even in a game that has not ended."""
    logged = {
        (event.version, seat, event.move)
        for seat, token in enumerate(history.created.seat_tokens)
        if token
        for event in client.game(token).events()
        if event.seat == seat
    }
    for answer in history.answers:
        if answer.version and (answer.version, answer.seat, answer.move) not in logged:
            yield f"an acknowledged move is not in the log: {answer}"
