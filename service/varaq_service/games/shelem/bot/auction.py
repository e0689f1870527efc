"""The strong bot's calls: finish the auction in sampled deals, play them out, and score them."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from varaq_service.cards.card import aces_high
from varaq_service.cards.move import Move
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import learned
from varaq_service.games.learned.search import best_plan
from varaq_service.games.shelem.bot.deals import Contract, ShelemDeals
from varaq_service.games.shelem.bot.easy import CAUTION, best_suit, discards, worth
from varaq_service.games.shelem.bot.playout import View, worth_of
from varaq_service.games.shelem.rules import HAND_SIZE, PASS, PLAYERS, WIDOW_SIZE, Call
from varaq_service.games.shelem.scoring import ALL_POINTS, BID_STEP
from varaq_service.games.tricks.deals import by_suit
from varaq_service.games.tricks.playout import play_out
from varaq_service.games.tricks.sampler import Misfit, Sampler

WORLDS = 90
HEAD_START = 5
BID_SPREAD = 5
"""How far another seat may well stray from the easy bot's limit for its hand."""
IN_DOUBT = 15
"""A bid that is further than this from the hand's worth needs no search, until match point."""
MOST_TO_SPARE = 30
"""Where only the bid scores, it tries the jumps that are this near to the hand's worth."""

PLAIN = by_suit(None)


class World(NamedTuple):
    limits: list[int]
    """The most that each seat would bid."""
    contract: Callable[[int], Contract]
    """For a seat that is the hakem."""


def call(sight: View, by_rule: Move, chance: Random) -> Move:
    seat, calls, options = sight.seat, sight.details.calls, sight.options
    choices = sorted(_calls_to_try(sight), key=lambda move: move != by_rule)
    if len(choices) == 1:
        return choices[0]
    hand, others = PLAIN.mask_of(sight.hand), {each.seat for each in calls} - {seat}
    sizes = [HAND_SIZE * (other != seat) for other in range(PLAYERS)] + [WIDOW_SIZE]
    misfits = {other: _misfit(other, calls, options.min_bid) for other in others}
    sampler = Sampler(PLAIN.all ^ hand, sizes, [0] * len(sizes), misfits)

    def deal() -> World:
        *hands, widow = sampler.deal(chance)
        hands[seat] = hand
        return World(list(map(limit_of, hands)), cache(partial(usual_contract, hands, widow)))

    def contract(world: World, move: Move) -> Contract:
        said = Call(seat, int(move.targets[0]) if move.targets else None)
        last = _winning_call([*calls, said], world.limits, options.min_bid) or said
        return world.contract(last.seat)._replace(bid=last.bid or 0)

    def outcomes(tries: list[tuple[World, Move]]) -> Array:
        deals = ShelemDeals.of([contract(*each) for each in tries], options)
        play_out(deals, learned("shelem"))
        return worth_of(sight, np.where(deals.bid, deals.scores(), 0))

    return best_plan(choices, [deal() for _ in range(WORLDS)], outcomes, HEAD_START)


def _calls_to_try(sight: View) -> list[Move]:
    """It never takes the deal from a lone partner, and jumps only where that scores more."""
    passed = {each.seat for each in sight.details.calls if each.bid is None}
    if sight.details.bid and passed == {(sight.seat + 1) % PLAYERS, (sight.seat - 1) % PLAYERS}:
        return [PASS]
    expected = worth(sight.hand)
    spare = {move: expected - int(move.targets[0]) for move in sight.legal_moves if move != PASS}
    least, *jumps = spare
    they_may_go_out = sight.scores[1 - sight.seat % 2] + ALL_POINTS >= sight.options.target
    if spare[least] < -IN_DOUBT and not they_may_go_out:
        return [PASS]
    bids = [
        least,
        *(bid for bid in jumps if sight.options.bid_only and 0 <= spare[bid] < MOST_TO_SPARE),
    ]
    return bids if spare[least] > IN_DOUBT else [PASS, *bids]


def _winning_call(calls: list[Call], limits: list[int], min_bid: int) -> Call | None:
    """Each seat goes on by the least step up to its limit, but leaves its partner's bid alone."""
    passed = {each.seat for each in calls if each.bid is None}
    last, seat = next((each for each in reversed(calls) if each.bid), None), calls[-1].seat
    while len(passed) < PLAYERS - bool(last):
        seat = (seat + 1) % PLAYERS
        if seat in passed:
            continue
        bid = last.bid + BID_STEP if last and last.bid else min_bid
        if bid <= min(limits[seat], ALL_POINTS) and not (last and last.seat % 2 == seat % 2):
            last = Call(seat, bid)
        else:
            passed.add(seat)
    return last


def _misfit(seat: int, calls: tuple[Call, ...], min_bid: int) -> Misfit:
    """A seat's limit is at least its last bid, and below what it would not bid over a foe."""
    least, most, next_bid, bidder = 0, ALL_POINTS, min_bid, None
    for each in calls:
        if each.seat == seat and each.bid:
            least = each.bid
        elif each.seat == seat and bidder != seat ^ 2:
            most = next_bid - 1
        if each.bid:
            next_bid, bidder = each.bid + BID_STEP, each.seat

    def misfit(hand: int) -> float:
        limit = limit_of(hand)
        return (max(0, least - limit, limit - most) / BID_SPREAD) ** 2 / 2

    return misfit


@lru_cache(1 << 10)
def limit_of(hand: int) -> int:
    return worth(PLAIN.cards_of(hand)) - CAUTION


def usual_contract(hands: list[int], widow: int, hakem: int) -> Contract:
    """With the easy bot's limit, trumps and discards."""
    kept = [PLAIN.cards_of(hand) for hand in hands]
    sixteen = aces_high(PLAIN.cards_of(hands[hakem] | widow))
    gone = discards(sixteen)
    kept[hakem] = [card for card in sixteen if card not in gone]
    return Contract.of(hakem, limit_of(hands[hakem]), kept, best_suit(sixteen))
