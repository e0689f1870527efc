"""Plays Pasur on by a policy, which sees only what the seat to play would.

A change to the features means that the weights must be learned again.
"""

import numpy as np

from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import Chooser, Menu, features
from varaq_service.games.pasur.bot.deals import CLUBS_PER_PACK, PasurDeals, Plays
from varaq_service.games.pasur.bot.piles import (
    CLUBS,
    JACK,
    MOST_WORTH,
    ONE_OF,
    POINTS_OF,
    RANK_OF,
    RANKS,
    by_rank,
    clubs,
    offers,
    points,
    total,
)
from varaq_service.games.pasur.rules import ELEVEN, HAND_SIZE
from varaq_service.games.pasur.scoring import CLUBS_NEEDED, SUR_POINTS

_PIPS = np.arange(1, RANKS + 1, dtype=np.int16)[:, None]
_PARTNER = np.array([*range(JACK - 1, -1, -1), *range(JACK, RANKS)])
"""The rank that takes a lone card of each rank."""
_LOW, _JACKS, _COURTS = slice(4), slice(JACK, JACK + 1), slice(JACK + 1, RANKS)
_STILL_HELD = np.array([8, 5, 3, 2, 2, 1], np.int16)
"""How likely a seat is to hold a rank, by the offer to that rank that it has passed over."""


def play_hands(deals: PasurDeals, policy: Chooser) -> None:
    """Until the hands are empty."""
    for _ in range(deals.cards_in_hands):
        plays = deals.plays()
        is_forced = len(plays.owner) == len(deals)
        deals.play(*plays.take(plays.owner if is_forced else policy.choose(menu_of(deals, plays))))


def menu_of(deals: PasurDeals, plays: Plays) -> Menu:
    hand = deals.hands[deals.seat]
    unseen = deals.unplayed - hand
    next_hand = _next_hand(deals, unseen)
    situations = [
        *_stage(deals),
        *_standing(deals),
        by_rank(unseen),
        *(each(pile) for pile in (hand, unseen, deals.table) for each in (points, clubs, total)),
        by_rank(hand)[JACK],
        *(by_rank(next_hand)[ranks].sum(0) // 2 for ranks in (_LOW, _JACKS, _COURTS)),
    ]
    piles = (pile.take(plays.owner, 1) for pile in (hand, unseen, next_hand))
    options = _consequences(deals, plays, *piles)
    return Menu(deals, features(situations), features(options), plays.owner)


def _next_hand(deals: PasurDeals, unseen: Array) -> Array:
    """What the next seat probably holds, in 32nds of a card."""
    players = len(deals.hands)
    size = -(-(deals.cards_in_hands - 1) // players)
    # With no card left, it will play from a new hand.
    passed_over = deals.passed_over[(deals.seat + 1) % players] * bool(size)
    weights = unseen * _STILL_HELD.take(passed_over, mode="clip")[RANK_OF]
    cards: Array = 32 * (size or HAND_SIZE) * weights // np.maximum(weights.sum(0), 1)
    return cards.astype(np.int16)


def _stage(deals: PasurDeals) -> list[Array]:
    players, cards, stock = len(deals.hands), deals.cards_in_hands, len(deals.stock)
    facts = [
        *(players == each for each in (3, 4)),
        *((cards - 1) // players == each for each in range(HAND_SIZE)),
        cards % players == 0,
        cards % players == 1,
        cards <= 2,
        stock // (players * HAND_SIZE),
        not stock,
        deals.packs == 2,
        deals.surs_count,
    ]
    return [np.broadcast_to(np.array(facts)[:, None], (len(facts), len(deals)))]


def _standing(deals: PasurDeals) -> list[Array]:
    side, needed = deals.side, CLUBS_NEEDED * deals.packs
    scores = deals.points + SUR_POINTS * deals.surs.clip(0, 8)
    ours, theirs = deals.clubs[side], np.delete(deals.clubs, side, 0).max(0)
    left = CLUBS_PER_PACK * deals.packs - total(deals.clubs)
    is_open = (ours < needed) & (theirs < needed)
    return [
        scores[side],
        total(scores) - scores[side],
        deals.points[side] == 0,
        total(deals.points) == deals.points[side],
        deals.took_last[side],
        ours >= needed,
        theirs >= needed,
        is_open * (needed - ours),
        is_open * (needed - theirs),
        is_open & (np.maximum(ours, theirs) + left >= needed),
    ]


def _consequences(
    deals: PasurDeals, plays: Plays, hand: Array, unseen: Array, next_hand: Array
) -> list[Array]:
    """What each play wins, and what it leaves for the next seat and for its own next turn."""
    played, rank = ONE_OF.take(plays.cards, 1), RANK_OF[plays.cards]
    takes = total(plays.taken) > 0
    won, kept = plays.taken + played * takes, hand - played
    table = deals.table.take(plays.owner, 1) + played - won
    left, mine, theirs = by_rank(table), by_rank(kept), by_rank(unseen)
    worths = offers(table)
    # One card clears a lone queen or king, or numerals that add up to less than 11.
    pips, size = (left * _PIPS).sum(0, dtype=np.int16), total(left)
    clears = np.where(_PIPS < ELEVEN, pips + _PIPS == ELEVEN, (pips == _PIPS) & (size == 1))
    clears &= (_PIPS != ELEVEN) & deals.surs_count
    is_open, places, likely = worths > 0, np.arange(len(rank)), by_rank(next_hand)
    threats = [
        (worths * likely)[:JACK].sum(0) // 16,
        worths[JACK] * likely[JACK] // 16,
        *((likely * (worths > least))[:JACK].sum(0) // 4 for least in (0, 2, 4, 8)),
        (likely * is_open)[_COURTS].sum(0) // 4,
        (next_hand[CLUBS] * is_open).sum(0) // 2,
        (next_hand * POINTS_OF[:, None] * is_open[RANK_OF]).sum(0) // 4,
        (likely * clears).sum(0) // 2,
        likely[_PARTNER[rank], places] // 2,
        (likely * mine[_PARTNER]).sum(0) // 4,
    ]
    # The others will doubt that it holds these ranks.
    is_denied = deals.passed_over[deals.seat].take(plays.owner, 1) > 0
    is_denied |= (offers(deals.table).take(plays.owner, 1) > 0) & ~takes
    return [
        *(each(pile) for pile in (won, table, kept) for each in (points, clubs)),
        total(won),
        size,
        total(left[_COURTS]),
        takes,
        (size == 0) & (rank != JACK) & deals.surs_count,
        size == 0,
        rank == JACK,
        rank > JACK,
        (rank < JACK) * rank,
        POINTS_OF[plays.cards],
        clubs(played),
        *(np.minimum(each, MOST_WORTH) for each in threats),
        total(mine * is_denied),
        total(theirs * is_denied) // 2,
        is_denied[JACK],
        worths[JACK],
        (worths * (theirs > 0))[:JACK].max(0),
        (worths * (mine > 0))[:JACK].max(0),
        worths[JACK] * (mine[JACK] > 0),
        total(mine * is_open),
        total(kept[CLUBS] * is_open),
        total(mine * clears),
        total(mine * mine[_PARTNER]) - total(mine[JACK:]),
        total(mine * (theirs[_PARTNER] == 0)),
        total(mine[_COURTS]),
        total(mine[_LOW]),
        mine[JACK],
        theirs[rank, places],
        theirs[_PARTNER[rank], places],
        mine[_PARTNER[rank], places],
        np.minimum(pips, 24) // 2,
        left[:JACK],
    ]
