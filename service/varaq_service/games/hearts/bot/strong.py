"""A strong Hearts player. It tries each card, or pass, in deals that fit what it has seen."""

from functools import partial
from random import Random

import numpy as np

from varaq_service.cards.move import Move
from varaq_service.cards.sight import Sight
from varaq_service.games.hearts.bot.deals import RANKING, HeartsDeals
from varaq_service.games.hearts.rules import (
    PASS_SIZE,
    PLAYERS,
    SEATS_ONWARD,
    Details,
    Options,
    pass_of,
)
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.match import Race
from varaq_service.games.learned.policy import learned
from varaq_service.games.learned.search import Worlds, best, one_thread, shortlist
from varaq_service.games.tricks.choosing import best_card
from varaq_service.games.tricks.playout import menu_of, play_out
from varaq_service.games.tricks.reading import Reading

View = Sight[Options, Details]

RACE = Race(pace=8, spread=13, lowest_wins=True)
TRUST = 0.05
PASS_WORLDS = 250


@one_thread()
def strong(sight: View, chance: Random) -> Move:
    if len(sight.legal_moves) == 1:
        return sight.legal_moves[0]
    if sight.details.passing:
        return _pass(sight, chance)
    return best_card(reading_of(sight), learned("hearts"), partial(_worth, sight), TRUST, chance)


def reading_of(sight: View) -> Reading[HeartsDeals]:
    no_hands = np.zeros((PLAYERS, 1), np.int64)
    start = HeartsDeals.dealt(no_hands, turn=sight.seat, options=sight.options)
    reading = Reading(sight, start, RANKING)
    taker = (sight.seat + SEATS_ONWARD[sight.details.direction]) % PLAYERS
    for seat in set(range(PLAYERS)) - {taker}:
        reading.lacks[seat] |= RANKING.mask_of(sight.details.passed)
    return reading


def _worth(sight: View, deals: HeartsDeals) -> Array:
    return RACE.worth(sight.seat, sight.scores, sight.options.target, deals.scores())


def _pass(sight: View, chance: Random) -> Move:
    def outcomes(deals: HeartsDeals, choices: Array) -> Array:
        passed = np.zeros_like(deals.hands)
        passed[sight.seat] = passes[choices]
        deals.hand_on(passed, onward)
        play_out(deals, learned("hearts"))
        return _worth(sight, deals)

    reading, onward = reading_of(sight), SEATS_ONWARD[sight.details.direction]
    passes, doubts = _likely_passes(reading.now, onward)
    deals, weights = reading.worlds(PASS_WORLDS, learned("hearts"), chance)
    others = [seat for seat in range(PLAYERS) if seat != sight.seat]
    deals.hand_on(deals.passes(onward, others, learned("hearts-pass")), onward)
    choice = best(TRUST * doubts, Worlds(deals, weights), outcomes)
    return pass_of(RANKING.cards_of(int(passes[choice])))


def _likely_passes(now: HeartsDeals, onward: int) -> tuple[Array, Array]:
    """Those worth trying, and the doubts of each, with its cards picked in their best order."""
    seat, deals, doubts = now.turn[0], now.copy(), np.zeros(1)
    deals.onward = onward
    for _ in range(PASS_SIZE):
        menu, cards = menu_of(deals, deals.distinct(deals.hands[seat]))
        doubts = doubts[menu.owner] + learned("hearts-pass").doubts(menu)
        deals = deals.take(menu.owner)
        deals.hands[seat] ^= cards
    passes, which = np.unique(deals.hands[seat] ^ now.hands[seat], return_inverse=True)
    least = np.full(len(passes), np.inf)
    np.minimum.at(least, which, doubts)
    tried = shortlist(least)
    return passes[tried], least[tried]
