"""Plays a game to its end, and fails if it cannot get there."""

import math
from random import Random

from varaq_service.cards.move import RESIGN, UNDO
from varaq_service.cards.sight import random_bot
from varaq_service.engine.checks.bots import legal_answer
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.moments import moment_of
from varaq_service.engine.checks.moves import check_accepted
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.table.offline import OfflineTable
from varaq_service.table.setup import MAX_DEALS
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table

# Twice what a solitaire allows.
LONGEST_DEAL = 10_000
LONGEST_GAME = 30_000
MIXED_MOVES = 300


def play_out(play: Playthrough, most_moves: float = math.inf) -> None:
    chance = Random(play.seed)
    offline = play.deal()
    table = offline.table
    if table.game.players != play.variant.players:
        raise Fault(
            f"new_game() was asked for {play.variant.players} players, and made a game whose "
            f"`scores` are for {table.game.players}."
        )
    deal, dealt_at = 1, 0
    _record(play, offline)
    while not table.is_over and play.cursor < most_moves:
        if table.game.deal != deal:
            deal, dealt_at = table.game.deal, play.cursor
        _check_length(play, table, dealt_at)
        seat = chance.choice(_seats_to_act(play))
        text = _choose(play, table, seat, chance)
        play.moves.append((seat, text))
        play.cursor += 1
        offline.move(seat, text)
        _record(play, offline)
    _check_ending(table)


def _record(play: Playthrough, offline: OfflineTable) -> None:
    game = offline.table.game
    play.moments.append(moment_of(offline.table))
    play.events.append(offline.events[-1])
    if game.deal not in play.packs:
        play.packs[game.deal] = tuple(game.pack())


def _seats_to_act(play: Playthrough) -> tuple[int, ...]:
    moment = play.moments[-1]
    if not moment.to_act:
        raise Fault("Nobody is to act once the cards are dealt, so the game would wait for ever.")
    for seat in moment.to_act:
        if seat not in range(play.variant.players):
            raise Fault(f"to_act() names seat {seat}, and there is no such seat.")
        if not moment.views[seat].legal_moves:
            raise Fault(
                f"Seat {seat} is to act, and has no legal move. Give it one, such as a pass, or "
                "leave it out of to_act()."
            )
    return moment.to_act


def _choose(play: Playthrough, table: Table, seat: int, chance: Random) -> str:
    """Half easy bot and half chance, to meet odd corners. Then the bot alone, to get somewhere."""
    roll, is_mixed = chance.random(), play.cursor < MIXED_MOVES
    if table.ruleset.easy_bot is not random_bot and (roll < 0.5 or not is_mixed):
        text = legal_answer(table, seat, Level.EASY)
        if text != RESIGN.text or not is_mixed:
            return text
    view = play.moments[-1].views[seat]
    extra = [*view.extra_moves, *[UNDO] * bool(table.snapshot.undo_depth)]
    move = chance.choice(extra if extra and is_mixed and roll > 0.97 else view.legal_moves)
    check_accepted(table, seat, move)
    return move.text


def _check_length(play: Playthrough, table: Table, dealt_at: int) -> None:
    if play.cursor - dealt_at >= LONGEST_DEAL:
        raise Fault(
            f"Deal {table.game.deal} did not end in {LONGEST_DEAL:,} moves. A deal ends when "
            "to_act() is empty: see that it does when nobody can get any further."
        )
    if play.cursor >= LONGEST_GAME:
        raise _endless(table)


def _check_ending(table: Table) -> None:
    if table.game.deal == MAX_DEALS and not table.game.is_over():
        raise _endless(table)


def _endless(table: Table) -> Fault:
    return Fault(
        f"The game did not end in {table.game.deal:,} deals and {table.version - 1:,} moves: "
        f"is_over() is still false, with the scores at {table.game.scores}."
    )
