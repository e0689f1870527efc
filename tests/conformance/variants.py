"""The variants that the suite runs on, and a seeded game of each. All come from the registry."""

import gc
from dataclasses import dataclass
from functools import cache

import pytest

from varaq import v1 as pb
from varaq_service.app.views.wire import adapter_for
from varaq_service.engine.checks.suite import played
from varaq_service.engine.checks.variants import Variant, variants_of
from varaq_service.games.registry import RULESETS
from varaq_service.table import codec
from varaq_service.table.events import AnyEvent
from varaq_service.table.table import Table

DEALS = 2
MOST_MOVES = 300


class BuiltIn(Variant):
    def __str__(self):
        usual = self.ruleset.new_game(self.ruleset.options(), None).players
        players = [f"{self.players}p"] * (self.players != usual)
        return "-".join([self.ruleset.name, *self.changes_in_words().split(), *players])

    def request(self, **fields):
        rules = adapter_for(self.ruleset).rules_message(self.new_game().options)
        fields = {"seed": str(self), "max_deals": DEALS, **fields}
        return pb.CreateGameRequest(rules=rules, seats=[{}] * self.players, **fields)


_BY_GAME = [
    [BuiltIn(ruleset, each.players, each.changes) for each in variants_of(ruleset)]
    for ruleset in RULESETS.values()
]
VARIANTS = [variant for variants in _BY_GAME for variant in variants]
USUAL = [variants[0] for variants in _BY_GAME]

every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=str)
every_game = pytest.mark.parametrize("variant", USUAL, ids=str)


@cache
def short_game(variant):
    """As the checks play it, but stopped early. The usual game and the mixtures get two deals."""
    gets_two = variant.is_usual or (len(variant.changes) > 1 and variant.players <= 4)
    play = played(variant, str(variant), max_deals=DEALS if gets_two else 1)
    gc.freeze()  # it is kept for good, and going over it again and again took a tenth of the time
    return play


def copy_of(table):
    return Table(table.setup, codec.decode_snapshot(table.setup, codec.encode(table.snapshot)))


@dataclass
class Playthrough:
    tables: list[Table]
    """The table at each version."""
    events: list[AnyEvent]

    def sample(self, count):
        """Unfinished positions, spread over the game."""
        live = [table for table in self.tables if not table.is_over]
        return live[:: max(1, len(live) // count)]


@cache
def playthrough(variant):
    """The start of the short game, as tables."""
    play = short_game(variant)
    events = play.events[: MOST_MOVES + 1]
    return Playthrough([play.table_at(index) for index in range(len(events))], events)
