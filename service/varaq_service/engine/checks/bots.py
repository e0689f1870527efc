"""A game's bots make legal moves, and the same ones each time."""

from collections.abc import Sequence

from varaq_service.cards.refusals import Refusal
from varaq_service.cards.sight import random_bot
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.moments import stored
from varaq_service.engine.checks.moves import check_accepted
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.engine.checks.watchdog import patiently
from varaq_service.games.ruleset import AnyRuleset
from varaq_service.table.bots import hint_question
from varaq_service.table.events import Cause
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table

_REPEATS = 2


def levels_of(ruleset: AnyRuleset) -> Sequence[Level]:
    """Those for which the game has a bot of its own."""
    bots = {Level.EASY: ruleset.easy_bot, Level.STRONG: ruleset.strong_bot}
    return [level for level, bot in bots.items() if bot not in (None, random_bot)]


def legal_answer(table: Table, seat: int, level: Level) -> str:
    question, before = hint_question(table, seat, level), stored(table)
    text = patiently(question.answer) if question.slow else question.answer()
    bot = f"The {level.name.lower()} bot"
    if stored(table) != before:
        raise Fault(f"{bot} changed the position. A bot must only read its Sight.")
    # If the game listed the move, then the game is at fault and not the bot.
    if listed := next((move for move in question.sight.legal_moves if move.text == text), None):
        check_accepted(table, seat, listed)
    try:
        return table.read(seat, text, Cause.PLAYER).text
    except Refusal as refusal:
        raise Fault(
            f"{bot} chose {text!r} for seat {seat}, which is illegal: {refusal.message}."
        ) from None


def check_bots(play: Playthrough) -> None:
    """The easy bot has made many of the game's moves already. The strong one is slow to ask."""
    choices = [
        (index, seat)
        for index in play.in_play(20)
        for seat in play.moments[index].to_act[:1]
        if len(play.moments[index].views[seat].legal_moves) > 1
    ]
    chance = play.chance("bots")
    for level in levels_of(play.variant.ruleset):
        count = 1 if level is Level.STRONG else _REPEATS
        for index, seat in chance.sample(choices, min(count, len(choices))):
            first = legal_answer(play.table_at(index), seat, level)
            if level is Level.STRONG and not play.variant.is_usual:
                continue
            if (second := legal_answer(play.table_at(index), seat, level)) != first:
                raise Fault(
                    f"The {level.name.lower()} bot chose {first!r}, and then {second!r} in the "
                    "same position. A bot's only chance must be the Random that it is given."
                )
