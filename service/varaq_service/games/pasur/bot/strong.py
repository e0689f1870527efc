"""A strong Pasur player. It tries each move in deals that fit what it has seen."""

from collections.abc import Callable
from random import Random

import numpy as np

from varaq_service.cards.move import Move
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.match import Race
from varaq_service.games.learned.policy import learned
from varaq_service.games.learned.search import best, one_thread, playouts_a_world, shortlist
from varaq_service.games.pasur.bot.deals import PasurDeals, Plays
from varaq_service.games.pasur.bot.piles import kind_of, pile_of
from varaq_service.games.pasur.bot.playout import menu_of, play_hands
from varaq_service.games.pasur.bot.reading import View, sampled, worlds
from varaq_service.games.pasur.rules import taken_by

RACE = Race(pace=12, spread=12)
TRUST = 0.02
MOST_DOUBT = 9
CARDS_PLAYED_OUT = 8500
"""In all the playouts for one move."""


@one_thread()
def strong(sight: View, chance: Random) -> Move:
    def worth(deals: PasurDeals) -> Array:
        return RACE.worth(now.side, sight.scores, sight.options.target, deals.scores())

    def outcomes(deals: PasurDeals, choices: Array) -> Array:
        """A playout finishes these hands and the next. Later ones would add little but luck."""
        deals.play(*plays.take(tried[choices]))
        play_hands(deals, policy)
        deals.fill_hands()
        play_hands(deals, policy)
        return worth(deals)

    moves = _distinct(sight.legal_moves)
    if len(moves) == 1:
        return moves[0]
    now, plays, policy = sampled(sight, 1, chance), _plays(moves), learned("pasur")
    if len(now.hands) == 2 and not len(now.stock):
        # The other hand is all that has not been seen.
        return moves[int(_solved(now, plays, worth, np.maximum).argmax())]
    doubts = policy.doubts(menu_of(now, plays))
    tried = shortlist(doubts, MOST_DOUBT)
    if len(tried) == 1:
        return moves[int(tried[0])]
    to_play = now.cards_in_hands + min(len(now.stock), 4 * len(now.hands))
    size = int(CARDS_PLAYED_OUT / to_play / playouts_a_world(len(tried)))
    choice = best(TRUST * doubts[tried], worlds(sight, size, policy, chance), outcomes)
    return moves[int(tried[choice])]


def _distinct(moves: list[Move]) -> list[Move]:
    """One of each set that differs only in suits that do not count."""
    kinds = {(kind_of(m.cards[0]), *sorted(map(kind_of, taken_by(m)))): m for m in moves}
    return list(kinds.values())


def _plays(moves: list[Move]) -> Plays:
    cards = np.array([kind_of(move.cards[0]) for move in moves])
    return Plays(np.zeros_like(cards), cards, np.hstack([pile_of(taken_by(m)) for m in moves]))


def _solved(
    deals: PasurDeals, plays: Plays, worth: Callable[[PasurDeals], Array], best_of: np.ufunc
) -> Array:
    """What each play is worth when two sides finish the deal as well as they can."""
    after = deals.take(plays.owner)
    after.play(plays.cards, plays.taken)
    if not after.cards_in_hands:
        return worth(after)
    replies, worst_of = after.plays(), np.minimum if best_of is np.maximum else np.maximum
    starts = np.searchsorted(replies.owner, np.arange(len(after)))
    return worst_of.reduceat(_solved(after, replies, worth, worst_of), starts)
