"""What a critic may see and a policy may not. With it, the critic can tell skill from luck."""

from collections.abc import Callable
from typing import Any

import numpy as np

from varaq_service.games.learned.batch import Array
from varaq_service.games.pasur.bot.deals import PasurDeals
from varaq_service.games.pasur.bot.piles import (
    JACK,
    POINTS_OF,
    RANK_OF,
    RANKS,
    by_rank,
    clubs,
    offers,
    points,
)
from varaq_service.games.pasur.rules import HAND_SIZE, side_of

Secrets = Callable[[Any], list[Array]]
"""Rows of features for a batch of deals."""


def pasur_secrets(deals: PasurDeals) -> list[Array]:
    """The next seat's hand, and how the stock will favour the side to play."""
    players, stock, offered = len(deals.hands), deals.stock, offers(deals.table)
    rows = [by_rank(deals.table), offered[JACK]]
    for hand in deals.hands[[deals.seat, (deals.seat + 1) % players]]:
        best_offer = (offered * (by_rank(hand) > 0))[:JACK].max(0)
        rows += [by_rank(hand), points(hand), clubs(hand), best_offer]
    sides = [side_of(card // HAND_SIZE % players, players) for card in range(len(stock))]
    signs, soon = np.where(np.equal(sides, deals.side), 1.0, -1.0), HAND_SIZE * players
    is_club = stock // RANKS == 1
    for each in (POINTS_OF[stock], RANK_OF[stock] == JACK, RANK_OF[stock] > JACK, is_club):
        rows += [signs @ each, signs[:soon] @ each[:soon]]
    return rows
