"""The variants that the suite runs on, and a seeded game of each. All come from the registry."""

import itertools
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest

from tests.support.tables import open_table, request
from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.app.views.catalogue import catalogue
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.table import codec
from varaq_service.table.bots import hint_question
from varaq_service.table.events import AnyEvent
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table

DEALS = 2
MOST_MOVES = 300


@dataclass(frozen=True)
class Variant:
    game: str
    options: tuple = ()
    players: int = 0

    def __str__(self):
        words = [f"{name}={str(value).rpartition('_')[2]}" for name, value in self.options]
        return "-".join([self.game, *words, *[f"{self.players}p"] * bool(self.players)]).lower()

    def request(self, **fields):
        fields = {"seed": str(self), "max_deals": DEALS, **fields}
        return request(self.game, dict(self.options), self.players, **fields)

    def is_playable(self):
        try:
            new_game(self.request(), "game")
        except InvalidRequest:
            return False
        return True


def other_values(option):
    if option.type == pb.RULE_OPTION_TYPE_BOOLEAN:
        return [option.default_value != "true"]
    values = [value for value in option.values if value != option.default_value]
    if option.type == pb.RULE_OPTION_TYPE_ENUM:
        return values
    least = option.minimum + (str(option.minimum) == option.default_value)
    return [int(value) for value in values] if option.values else [least]


def variants_of(ruleset):
    """Each player count, each option changed alone, and a few mixtures."""
    counts = range(ruleset.min_players, ruleset.max_players + 1)
    changes = [(each.name, value) for each in ruleset.options for value in other_values(each)]
    others = [count for count in counts if count != ruleset.default_players]
    plain = [Variant(ruleset.name, players=count) for count in [0, *others]]
    single = [Variant(ruleset.name, (change,)) for change in changes]
    chance = Random(ruleset.name)
    mixed = (
        Variant(
            ruleset.name,
            tuple(sorted(dict(chance.sample(changes, min(3, len(changes)))).items())),
            chance.choice(counts),
        )
        for _ in range(30)
    )
    chosen = [*plain, *single, *itertools.islice(filter(Variant.is_playable, mixed), 3)]
    return list(dict.fromkeys(filter(Variant.is_playable, chosen)))


VARIANTS = [variant for ruleset in catalogue().rulesets for variant in variants_of(ruleset)]
USUAL = [Variant(ruleset.name) for ruleset in catalogue().rulesets]

every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=str)
every_game = pytest.mark.parametrize("variant", USUAL, ids=str)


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
    """Half easy bot and half chance, so that games both get somewhere and meet odd corners."""
    chance = Random(str(variant))
    offline = open_table(variant.request())
    table = offline.table
    tables = [copy_of(table)]
    while not table.is_over and table.version <= MOST_MOVES:
        seat = chance.choice(table.to_act())
        extra = [move.text for move in table.extra_moves(seat) if move.text != "resign"]
        roll = chance.random()
        move = hint_question(table, seat, Level.EASY).answer() if roll < 0.5 else "resign"
        if move == "resign":
            legal = [move.text for move in table.legal_moves(seat)]
            move = chance.choice(extra if extra and roll > 0.97 else legal)
        offline.move(seat, move)
        tables.append(copy_of(table))
    return Playthrough(tables, offline.events)
