"""Plays a game between built-in bots and functions, with no service."""

import time

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.app.auth.permissions import Viewer
from varaq_service.app.games.new_game import new_game
from varaq_service.app.views.events import event_message
from varaq_service.app.views.records import record_without_events
from varaq_service.app.views.state import state_message
from varaq_service.arena import functions
from varaq_service.arena.contest import ArenaGame
from varaq_service.arena.outcomes import Outcome, Timing, forbid_resigning
from varaq_service.cards.refusals import Refusal
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable


def play(arena_game: ArenaGame) -> Outcome:
    offline = OfflineTable(*new_game(arena_game.request(), arena_game.name))
    table = offline.table
    timings = [Timing() for _ in table.seats]
    while not table.is_over:
        seat = table.to_act()[0]
        move = _move_of_bot if table.seats[seat].bot else _move_of_function
        timings[seat].add(move(arena_game, offline, seat))
    record = _record(offline) if arena_game.contest.keeps_records else None
    return Outcome(state_message(table, Viewer(), now=0), timings, record)


def _move_of_bot(arena_game: ArenaGame, offline: OfflineTable, seat: int) -> float:
    question = bot_question(offline.table, seat)
    started = time.process_time()
    move = question.answer()
    seconds = time.process_time() - started
    offline.move(seat, move)
    return seconds


def _move_of_function(arena_game: ArenaGame, offline: OfflineTable, seat: int) -> float:
    state = state_message(offline.table, Viewer(seat), now=0, with_choices=True)
    move, seconds = functions.ask(arena_game, state)
    try:
        event = offline.move(seat, fields.text("move", move, fields.LONGEST_MOVE))
    except Refusal as refusal:
        raise functions.refused(arena_game, state, move, refusal.message) from None
    forbid_resigning(arena_game, seat, event.move)
    return seconds


def _record(offline: OfflineTable) -> pb.GameRecord:
    record = record_without_events(offline.table, Viewer(is_owner=True))
    record.events.extend(event_message(event, "all") for event in offline.events)
    return record
