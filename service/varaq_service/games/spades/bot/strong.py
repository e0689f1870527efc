"""A strong Spades player. It tries each bid or card in deals that fit the bids and the play."""

from functools import partial
from random import Random

import numpy as np

from varaq_service.cards.move import Move
from varaq_service.cards.sight import Sight
from varaq_service.cards.tricks import bid_of
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.match import Race
from varaq_service.games.learned.policy import learned
from varaq_service.games.learned.search import best, one_thread
from varaq_service.games.spades.bot.aims import ducks, needs_of
from varaq_service.games.spades.bot.bidding import nil_risk
from varaq_service.games.spades.bot.bids import fit, usual_bids
from varaq_service.games.spades.bot.deals import RANKING, SpadesDeals
from varaq_service.games.spades.bot.easy import easy
from varaq_service.games.spades.rules import HAND_SIZE, LOOK, PLAYERS, Details, partner_of
from varaq_service.games.spades.scoring import NIL, Options
from varaq_service.games.tricks.choosing import best_card
from varaq_service.games.tricks.deals import TRUMPS
from varaq_service.games.tricks.playout import play_out
from varaq_service.games.tricks.reading import Reading

View = Sight[Options, Details]

RACE = Race(pace=50, spread=100)
TRUST = 0.9
BID_WORLDS = 250
BID_HEAD_START = 2
HOPELESS_NIL = 0.85


@one_thread()
def strong(sight: View, chance: Random) -> Move:
    """It always looks at its hand: on average a blind nil loses points."""
    if LOOK in sight.legal_moves:
        return LOOK
    if len(sight.legal_moves) == 1:
        return sight.legal_moves[0]
    reading = reading_of(sight)
    if sight.details.bidding:
        return bid_of(_bid(sight, reading, chance))
    covers = _covers(sight, reading.now)
    return best_card(reading, learned("spades"), partial(_worth, sight), TRUST, chance, covers)


def reading_of(sight: View) -> Reading[SpadesDeals]:
    seats, first = sight.details.seats, (sight.dealer + 1) % PLAYERS
    bids = np.array([[seat.bid or NIL] for seat in seats])
    start = SpadesDeals.dealt(0 * bids, turn=first, trumps=TRUMPS, options=sight.options, bids=bids)
    reading = Reading(sight, start, RANKING)
    for seat, (bid, _, is_blind) in enumerate(seats):
        if bid is not None and seat != sight.seat and not is_blind:
            reading.signs[seat] = partial(fit, bid)
    return reading


def _covers(sight: View, now: SpadesDeals) -> int:
    """The cards that would take this trick off a partner who wants none, if it is winning."""
    needs, partner = needs_of(sight.details)[sight.seat % 2], partner_of(sight.seat)
    ducking = [ducks(bid, taken, needs, sight.options) for bid, taken, _ in sight.details.seats]
    if now.played and now.winner[0] == partner and ducking[partner] and not ducking[sight.seat]:
        return int((now.playable() & now.beaters)[0])
    return 0


def _worth(sight: View, deals: SpadesDeals) -> Array:
    blind = tuple(seat.blind for seat in sight.details.seats)
    scores, owed = deals.scores(blind, sight.details.bags)
    return RACE.worth(sight.seat % 2, sight.scores, sight.options.target, scores, owed)


def _bid(sight: View, reading: Reading[SpadesDeals], chance: Random) -> int:
    def outcomes(deals: SpadesDeals, choices: Array) -> Array:
        for seat in to_bid:
            deals.bids[seat] = usual_bids(deals.hands[seat])
        deals.bids[sight.seat] = np.array(bids)[choices]
        play_out(deals, learned("spades"))
        return _worth(sight, deals)

    seats, by_rule = sight.details.seats, int(easy(sight, chance).targets[0])
    to_bid = [seat for seat in range(PLAYERS) if seats[seat].bid is None]
    usual = int(usual_bids(reading.now.hands[sight.seat])[0])
    partners = seats[partner_of(sight.seat)].bid
    near = [bid for bid in range(usual - 1, usual + 3) if NIL < bid <= HAND_SIZE - (partners or 0)]
    # A partner on nil is counting on cover.
    may_be_nil = partners != NIL and nil_risk(sight.hand) < HOPELESS_NIL
    bids = [*dict.fromkeys([by_rule, *near, *[NIL] * may_be_nil])]
    worlds = reading.worlds(BID_WORLDS, learned("spades"), chance)
    return bids[best(BID_HEAD_START * (np.array(bids) != by_rule), worlds, outcomes)]
