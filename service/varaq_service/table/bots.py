"""Asks a bot for its move."""

from functools import partial
from random import Random
from typing import Any, NamedTuple

from varaq_service.cards.move import RESIGN, Move
from varaq_service.cards.sight import Bot, Sight, random_bot, sight_of
from varaq_service.games import registry
from varaq_service.games.ruleset import AnyRuleset
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table


class Question(NamedTuple):
    """All that a bot gets. It can be sent to another process."""

    bot: Bot[Any, Any]
    sight: Sight[Any, Any]
    seed: int
    slow: bool
    may_resign: bool = True

    def answer(self) -> str:
        move = self.bot(self.sight, Random(self.seed))
        gives_up_for_another = move.text == RESIGN.text and not self.may_resign
        return self.sight.legal_moves[0].text if gives_up_for_another else move.text


def bot_question(table: Table, seat: int) -> Question:
    """For the seat's own bot, or for the easy one that stands in when its time is up."""
    # A one-way draw: repeatable from the game's seed, and no clue to it.
    draw = table.draw(f"bot {seat} move {table.seats[seat].moves + 1}")
    question = _question(table, seat, table.controller(seat) or Level.EASY, draw.below(1 << 32))
    return question._replace(may_resign=not table.setup.stand_ins or bool(table.lasting_bot(seat)))


def hint_question(table: Table, seat: int, level: Level = Level.STRONG) -> Question:
    """The same view always gets the same hint."""
    return _question(table, seat, level, table.seats[seat].moves)


def thinks_slowly(table: Table, level: Level) -> bool:
    if level is Level.STRONG and table.ruleset.strong_bot:
        return True
    return level is not Level.RANDOM and table.ruleset.thinks_slowly


def _question(table: Table, seat: int, level: Level, seed: int) -> Question:
    ruleset = table.ruleset
    bot = _bot(ruleset, level)
    if ruleset.is_plugin:
        bot = partial(_ask_by_name, ruleset.stored_name, level)
    return Question(bot, sight_of(table.game, seat), seed, thinks_slowly(table, level))


def _ask_by_name(stored_name: str, level: Level, sight: Sight[Any, Any], chance: Random) -> Move:
    """A plug-in's bot may be a lambda or a closure, which cannot be sent to another process."""
    return _bot(registry.stored_as(stored_name), level)(sight, chance)


def _bot(ruleset: AnyRuleset, level: Level) -> Bot[Any, Any]:
    bots = {
        Level.RANDOM: random_bot,
        Level.EASY: ruleset.easy_bot,
        Level.STRONG: ruleset.strong_bot or ruleset.easy_bot,
    }
    return bots[level]
