"""Asks a bot for its move."""

from random import Random
from typing import Any, NamedTuple

from varaq_service.cards.sight import Bot, Sight, random_bot, sight_of
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table


class Question(NamedTuple):
    """All that a bot gets. It can be sent to another process."""

    bot: Bot[Any, Any]
    sight: Sight[Any, Any]
    seed: int
    slow: bool

    def answer(self) -> str:
        return self.bot(self.sight, Random(self.seed)).text


def bot_question(table: Table, seat: int) -> Question:
    """For the seat's own bot, or for the easy one that stands in when its time is up."""
    # A one-way draw: repeatable from the game's seed, and no clue to it.
    draw = table.draw(f"bot {seat} move {table.seats[seat].moves + 1}")
    return _question(table, seat, table.controller(seat) or Level.EASY, draw.below(1 << 32))


def hint_question(table: Table, seat: int, level: Level = Level.STRONG) -> Question:
    """The same view always gets the same hint."""
    return _question(table, seat, level, table.seats[seat].moves)


def thinks_slowly(table: Table, level: Level) -> bool:
    return level is Level.STRONG or (level is Level.EASY and table.ruleset.thinks_slowly)


def _question(table: Table, seat: int, level: Level, seed: int) -> Question:
    ruleset = table.ruleset
    bots = {
        Level.RANDOM: random_bot,
        Level.EASY: ruleset.easy_bot,
        Level.STRONG: ruleset.strong_bot or ruleset.easy_bot,
    }
    return Question(bots[level], sight_of(table.game, seat), seed, thinks_slowly(table, level))
