"""Judges calls outside the standard form, by playing each contract out."""

from collections.abc import Sequence
from functools import cache
from random import Random

from varaq_service.cards.move import Move
from varaq_service.cards.piles import Place, hand_of
from varaq_service.cards.search import Model, best_choice
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot import alone
from varaq_service.games.bridge.bot.call_results import CallResults
from varaq_service.games.bridge.bot.masks import number_of
from varaq_service.games.bridge.bot.playout import Playout
from varaq_service.games.bridge.bot.worlds import World, Worlds
from varaq_service.games.bridge.contract import Contract, Strain
from varaq_service.games.bridge.details import OPENING_LEADER, Details
from varaq_service.games.bridge.dummies import CLOSED, OPEN, PLACES
from varaq_service.games.bridge.options import Form, Options

WORLDS = 40
HEAD_START = 50
"""The score by which a call must beat the first choice."""


def best(sight: Sight[Options, Details], choices: Sequence[Move], chance: Random) -> Move:
    playouts = WORLDS * len(choices)
    return best_choice(Calls(sight), choices, playouts, chance, head_start=HEAD_START, rounds=1)


class Calls(Model[World, Move]):
    def __init__(self, sight: Sight[Options, Details]) -> None:
        self._sight, self._details, self._worlds = sight, sight.details, Worlds(sight)
        self._tricks = sight.details.book + sight.details.auction.top_level
        self._results = CallResults(sight.details)
        self._points = cache(self._results.points)

    def sample(self, chance: Random) -> World:
        return self._worlds.sample(chance)

    def playout(self, world: World, choice: Move, chance: Random) -> float:
        return self.playouts(world, [choice], chance)[0]

    def playouts(self, world: World, choices: Sequence[Move], chance: Random) -> list[float]:
        @cache
        def taken(strain: Strain, declarer: int) -> int:
            rotation, trump = self._rotation(declarer), number_of(strain.trump)
            return Playout(world, rotation, trump, OPENING_LEADER).play(self._tricks)

        def outcome(final: Contract | None) -> float:
            if not final:
                return 0
            tricks = taken(final.strain, final.declarer)
            # With four players, a playout leaves the declarer about half a trick short.
            at_best = min(tricks + (len(self._details.compass) > 2), self._tricks)
            return (self._points(final, tricks) + self._points(final, at_best)) / 2

        return list(map(outcome, self._results.contracts(world, choices)))

    def _rotation(self, declarer: int) -> list[Place]:
        details, options = self._details, self._sight.options
        point, seats = details.compass.index(declarer), len(details.compass)
        rotation = [hand_of(details.compass[(point + step) % seats]) for step in range(1, 5)]
        if options.form is Form.DUMMY:
            owner = details.open_dummy_owner
            if owner is None:
                takes_open = alone.choice(options).targets == (PLACES[OPEN].name,)
                owner = self._sight.seat if takes_open else 1 - self._sight.seat
            dummies = (OPEN, CLOSED) if owner == declarer else (CLOSED, OPEN)
            rotation[1:3] = (PLACES[dummy] for dummy in dummies)
        return rotation
