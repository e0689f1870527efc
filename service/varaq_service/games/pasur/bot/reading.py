"""Deals of Pasur that fit what a seat has seen, weighed by how well each explains the play."""

from collections.abc import Sequence
from random import Random

import numpy as np

from varaq_service.cards.card import PACK
from varaq_service.cards.piles import STOCK, hand_of
from varaq_service.cards.sight import Sight
from varaq_service.games.learned.batch import Array, shuffled
from varaq_service.games.learned.policy import Policy
from varaq_service.games.learned.search import Worlds, plausibility
from varaq_service.games.pasur.bot.deals import PasurDeals
from varaq_service.games.pasur.bot.piles import KINDS, ONE_OF, RANKS, kind_of, offers, pile_of
from varaq_service.games.pasur.bot.playout import menu_of
from varaq_service.games.pasur.rules import CAPTURED, TABLE, Details, Options, Trail, side_of

View = Sight[Options, Details]

LOOSENESS = 4


def sampled(sight: View, size: int, chance: Random) -> PasurDeals:
    """With the unseen cards anywhere."""
    players, details = len(sight.scores), sight.details
    played = [card for place in (TABLE, *CAPTURED[:players]) for card in sight.cards(place)]
    unplayed = pile_of(PACK * (sight.options.packs or 1)) - pile_of(played)
    unseen = np.repeat(np.arange(KINDS), (unplayed - pile_of(sight.hand))[:, 0])
    cards, stock = shuffled(unseen, size, chance).T, sight.piles[STOCK].hidden
    hands = np.zeros((players, KINDS, size), np.int8)
    hands[sight.seat] = pile_of(sight.hand)
    holders = [seat for seat in range(players) for _ in range(sight.piles[hand_of(seat)].hidden)]
    for seat, card in zip(holders, cards[stock:], strict=True):
        hands[seat] += ONE_OF.take(card, 1)

    def by_side(values: list[int]) -> Array:
        return np.array(values, np.int8)[:, None].repeat(size, 1)

    last = None if details.last_taker is None else side_of(details.last_taker, players)
    return PasurDeals(
        turn=np.full(size, sight.seat),
        number=np.arange(size),
        options=sight.options,
        hands=hands,
        table=pile_of(sight.cards(TABLE)).repeat(size, 1),
        stock=cards[:stock].astype(np.int8),
        unplayed=unplayed.repeat(size, 1),
        passed_over=_passed_over(details.trails, players, size),
        points=by_side([side.card_points for side in details.sides]),
        clubs=by_side([side.clubs for side in details.sides]),
        surs=by_side([side.surs for side in details.sides]),
        took_last=by_side([side == last for side in range(len(details.sides))]).astype(bool),
    )


def worlds(sight: View, size: int, policy: Policy, chance: Random) -> Worlds[PasurDeals]:
    """A seat that took nothing probably held no card that would have done better."""
    deals, weights = sampled(sight, size, chance), np.ones(size)
    earlier, trails = deals.copy(), list(sight.details.trails)
    while trails:
        _take_back(trail := trails.pop(), earlier)
        if trail.seat != sight.seat:
            earlier.passed_over = _passed_over(trails, len(deals.hands), size)
            plays = earlier.plays()
            doubts = policy.doubts(menu_of(earlier, plays))
            weights *= plausibility(doubts[plays.cards == kind_of(trail.card)], LOOSENESS)
    return Worlds(deals, weights)


def _passed_over(trails: Sequence[Trail], players: int, size: int) -> Array:
    best = np.zeros((players, RANKS, 1), np.int16)
    for trail in trails:
        best[trail.seat] = np.maximum(best[trail.seat], offers(pile_of(trail.table)))
    return best.repeat(size, 2)


def _take_back(trail: Trail, deals: PasurDeals) -> None:
    """The view does not say which cards made captures since, so those stay played."""
    card = pile_of([trail.card])
    deals.hands[trail.seat] += card
    deals.unplayed += card
    deals.table = pile_of(trail.table).repeat(len(deals), 1)
    deals.turn = np.full(len(deals), trail.seat)
