"""Compares all that clients were told with the logs."""

from collections import defaultdict

import varaq
from varaq import v1 as pb
from varaq_service.app.verify import Departure, verify


def objections(crowd):
    with varaq.Client(crowd.address) as client:
        return [
            f"{history.created.game_id}: {objection}"
            for history in crowd.histories
            for objection in _objections_to(history, client)
        ]


def _objections_to(history, client):
    yield from history.failures
    owner = client.game(history.created.owner_token)
    log = list(owner.events())
    if [event.version for event in log] != list(range(1, len(log) + 1)):
        yield "the log has a gap or a repeat"
    yield from _check_answers(history.answers, log)
    for token, streamed in history.streams.items():
        if streamed != list(client.game(token).events()):
            yield "a stream differs from the log"
    try:
        record = owner.export()
        verify(record)
    except (Departure, varaq.GameNotOver) as departure:
        yield f"the log is not a whole game: {departure}"
    else:
        yield from _check_moves(history.answers, record.events)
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


def _check_moves(answers, whole_log):
    logged = {(event.version, event.seat, event.move) for event in whole_log}
    for answer in answers:
        if answer.version and (answer.version, answer.seat, answer.move) not in logged:
            yield f"an acknowledged move is not in the log: {answer}"
