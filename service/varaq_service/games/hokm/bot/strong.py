"""A strong Hokm player. It tries each choice in deals that fit what it has seen."""

from functools import partial
from random import Random

import numpy as np

from varaq_service.cards.card import Card
from varaq_service.cards.move import Move
from varaq_service.games.hokm.bot.dealing import View, dealt_after, in_play, wanted_cards
from varaq_service.games.hokm.bot.deals import A_TRICK, HokmDeals, ranking_for
from varaq_service.games.hokm.bot.easy import easy
from varaq_service.games.hokm.modes import NAMINGS
from varaq_service.games.hokm.rules import DRAWN, Phase, pack_for
from varaq_service.games.learned.batch import Array, lead_of
from varaq_service.games.learned.match import Race
from varaq_service.games.learned.policy import Policy, learned
from varaq_service.games.learned.search import best_plan, one_thread
from varaq_service.games.tricks.choosing import best_card
from varaq_service.games.tricks.playout import play_out
from varaq_service.games.tricks.reading import Reading
from varaq_service.games.tricks.sampler import shuffles_without

RACE = Race(pace=0.7, spread=1.3)
TRUST = 0.008
WORLDS = 150
HEAD_START = 0.02
HAKEM_FAVOUR = 0.55
"""The hakem averages a trump more than the others, which these log odds for each card give."""
DRAW_FAVOUR = 2.3
"""The log odds that a good card went to a hand and a poor one did not, in the draw for two."""

_EVERY_OTHER_CARD = 0x5555555555555


@one_thread()
def strong(sight: View, chance: Random) -> Move:
    if len(sight.legal_moves) == 1:
        return sight.legal_moves[0]
    policy = learned(f"hokm-{len(sight.scores)}")
    if sight.details.phase is not Phase.PLAYING:
        return _before_play(sight, policy, chance)
    return best_card(reading_of(sight), policy, partial(_worth, sight), TRUST, chance)


def _worth(sight: View, deals: HokmDeals) -> Array:
    taken = deals.by_side(deals.taken)
    side = sight.seat % len(taken)
    worth = RACE.worth(side, sight.scores, sight.options.target, deals.scores())
    return np.add(worth, A_TRICK * lead_of(side, taken))


def _start(sight: View, hands: Array, trumps: Array | int, live: Array | int) -> HokmDeals:
    hakem, options = sight.details.hakem, sight.options
    return HokmDeals.dealt(
        hands, turn=hakem, trumps=trumps, live=live, options=options, hakem=hakem
    )


def _before_play(sight: View, policy: Policy, chance: Random) -> Move:
    """Naming trumps, discarding or drawing. A world is an order of the unseen cards."""

    def outcomes(tries: list[tuple[list[Card], Move]]) -> Array:
        hands = np.array([dealt_after(move, sight, deck, rankings[move]) for deck, move in tries])
        trumps = np.array([rankings[move].trumps for _, move in tries])
        deals = _start(sight, hands.T.copy(), trumps, hands.sum(1))
        if deals.players == 2:
            # Each seat has seen half of the discards.
            gone = rankings[by_rule].all ^ deals.live
            deals.buried = np.array([gone & _EVERY_OTHER_CARD, gone & ~_EVERY_OTHER_CARD])
            deals.live |= gone
        play_out(deals, policy)
        return _worth(sight, deals)

    details, by_rule = sight.details, easy(sight, chance)
    moves = sorted(sight.legal_moves, key=lambda move: move != by_rule)
    rankings = {m: ranking_for(*NAMINGS.get(m, (details.mode, details.trump))) for m in moves}
    drawn = sight.cards(DRAWN) if details.phase is Phase.DRAWING else []
    shuffle = shuffles_without(sight.hand + drawn, in_play(sight))
    return best_plan(moves, [shuffle(chance) for _ in range(WORLDS)], outcomes, HEAD_START)


def reading_of(sight: View) -> Reading[HokmDeals]:
    details, players = sight.details, len(sight.scores)
    ranking = ranking_for(details.mode, details.trump)
    pack = ranking.mask_of(pack_for(players))
    start = _start(sight, np.zeros((players, 1), np.int64), ranking.trumps, pack)
    start.buried[sight.seat] = pack ^ ranking.mask_of(in_play(sight))
    reading = Reading(sight, start, ranking)
    if players == 2:
        reading.burier = 1 - sight.seat
        reading.favour[1 - sight.seat] = wanted_cards(ranking), DRAW_FAVOUR
    elif sight.seat != details.hakem:
        reading.favour[details.hakem] = ranking.trumps or wanted_cards(ranking), HAKEM_FAVOUR
    return reading
