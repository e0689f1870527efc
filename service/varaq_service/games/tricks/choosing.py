"""A strong bot's card in a trick game with a learned policy."""

from collections.abc import Callable
from random import Random

import numpy as np

from varaq_service.cards.move import Move
from varaq_service.cards.tricks import play_of
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import Policy
from varaq_service.games.learned.search import best, playouts_a_world, shortlist
from varaq_service.games.tricks.deals import count
from varaq_service.games.tricks.playout import menu_of, play_out
from varaq_service.games.tricks.reading import DealsT, Reading

CARDS_PLAYED_OUT = 21_000
"""In all the playouts for one move."""
MOST_WORLDS = 350


def best_card(
    reading: Reading[DealsT],
    policy: Policy,
    worth: Callable[[DealsT], Array],
    trust: float,
    chance: Random,
    among: int = 0,
) -> Move:
    """`worth` is that of finished deals to the seat, and `trust` that of 1 of the policy's merit.

    It tries the cards `among`, or else all that spare a partner's winner.
    """

    def outcomes(deals: DealsT, choices: Array) -> Array:
        deals.play(cards[choices])
        play_out(deals, policy)
        return worth(deals)

    now = reading.now
    menu, cards = menu_of(now, now.distinct(np.array([among or _sparing(reading)])))
    doubts = policy.doubts(menu)
    tried = shortlist(doubts)
    cards, choice = cards[tried], 0
    if len(cards) > 1 and not now.is_settled()[0]:
        to_play = now.players * int(count(now.own(now.hands))[0])
        size = min(MOST_WORLDS, int(CARDS_PLAYED_OUT / to_play / playouts_a_world(len(cards))))
        choice = best(trust * doubts[tried], reading.worlds(size, policy, chance), outcomes)
    return play_of(reading.ranking.card[int(cards[choice])])


def _sparing(reading: Reading[DealsT]) -> int:
    """Chance in the samples must never talk a bot into taking a trick from its partner.

    The last opponent is taken to follow suit until it has shown that it cannot.
    """
    now, seat = reading.now, reading.seat
    playable, led, beaters = (int(each[0]) for each in (now.playable(), now.led, now.beaters))
    if not now.has_partners or not now.played or now.winner[0] != seat ^ 2:
        return playable
    last = reading.unseen & ~reading.lacks[(seat + 1) % 4] if now.played == 2 else 0
    in_danger = (last & led or last) & beaters
    return playable if in_danger else playable & ~beaters or playable
