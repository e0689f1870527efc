"""The easy bot's view of many hands at once: what each would bid, and how well it fits a bid."""

from functools import cache

import numpy as np

from varaq_service.cards.card import Card, Suit
from varaq_service.games.learned.batch import Array
from varaq_service.games.spades.bot.bidding import CAUTION, holding, nil_safety
from varaq_service.games.spades.bot.deals import RANKING
from varaq_service.games.spades.scoring import NIL
from varaq_service.games.tricks.deals import RANKS, SUIT_SHIFTS

BID_SPREAD = 0.6
"""How far a bid may well lie from what its hand is worth, in tricks."""
LEAST_SAFETY = 0.05


def judged(hands: Array) -> tuple[Array, Array]:
    """The tricks to bid, before rounding, and the chance of making a nil."""
    *sides, spades = (hands >> shift & (1 << RANKS) - 1 for shift in SUIT_SHIFTS)
    (tricks, ruffs, safety), held = _holdings(Suit.SPADES)[:, spades], _holdings(Suit.CLUBS)
    one, two, three = (held[:, side] for side in sides)
    side_tricks, chances_to_ruff, _ = one + two + three
    tricks = tricks + np.minimum(ruffs, chances_to_ruff) + side_tricks
    return np.maximum(1, tricks - CAUTION), safety * one[2] * two[2] * three[2]


def usual_bids(hands: Array) -> Array:
    return judged(hands)[0].round().astype(int)


def fit(bid: int, hands: Array) -> Array:
    """A nil is taken to be as likely as the cube of its chances. Nothing is quite impossible."""
    tricks, safety = judged(hands)
    miss = (tricks - bid) / BID_SPREAD
    root = np.maximum(safety, LEAST_SAFETY) if bid == NIL else 1 / (1 + miss * miss / 5)
    cube: Array = root * root * root
    return cube


@cache
def _holdings(suit: Suit) -> Array:
    """The tricks, ruffs and safety of each holding, by its bits."""
    holdings: list[list[Card]] = [[]]
    for card in RANKING.cards_of(RANKING.suits[suit]):
        holdings += [[*lower, card] for lower in holdings]
    return np.array([(*holding(suit, held), nil_safety(suit, held)) for held in holdings]).T
