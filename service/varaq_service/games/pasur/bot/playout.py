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
    ONE_OF,
    POINTS_OF,
    RANK_OF,
    RANKS,
    best_by_rank,
    by_rank,
    capture_worths,
    clubs,
    points,
    total,
)
from varaq_service.games.pasur.rules import ELEVEN, HAND_SIZE
from varaq_service.games.pasur.scoring import CLUBS_NEEDED, SUR_POINTS

_PIPS = np.arange(1, RANKS + 1, dtype=np.int16)[:, None]
_PARTNER = np.array([*range(JACK - 1, -1, -1), *range(JACK, RANKS)])
"""The rank that takes a lone card of each rank."""
_MOST_WORTH = 30


def play_hands(deals: PasurDeals, policy: Chooser) -> None:
    """Until the hands are empty."""
    for _ in range(deals.cards_in_hands):
        plays = deals.plays()
        is_forced = len(plays.owner) == len(deals)
        deals.play(*plays.take(plays.owner if is_forced else policy.choose(menu_of(deals, plays))))


def menu_of(deals: PasurDeals, plays: Plays) -> Menu:
    hand = deals.hands[deals.seat]
    unseen = deals.unplayed - hand
    situations = [
        *_stage(deals),
        *_standing(deals),
        by_rank(unseen),
        *(each(pile) for pile in (hand, unseen, deals.table) for each in (points, clubs, total)),
        by_rank(hand)[JACK],
    ]
    options = _consequences(deals, plays, hand.take(plays.owner, 1), unseen.take(plays.owner, 1))
    return Menu(deals, features(situations), features(options), plays.owner)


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


def _consequences(deals: PasurDeals, plays: Plays, hand: Array, unseen: Array) -> list[Array]:
    """What each play wins, and what it leaves for the next seat and for its own next turn."""
    played, rank = ONE_OF.take(plays.cards, 1), RANK_OF[plays.cards]
    takes = total(plays.taken) > 0
    won, kept = plays.taken + played * takes, hand - played
    table = deals.table.take(plays.owner, 1) + played - won
    left, mine, theirs = by_rank(table), by_rank(kept), by_rank(unseen)
    worths = best_by_rank(capture_worths(table)).clip(0, _MOST_WORTH).astype(np.int16)
    # One card clears a lone queen or king, or numerals that add up to less than 11.
    pips, size = (left * _PIPS).sum(0, dtype=np.int16), total(left)
    clears = np.where(_PIPS < ELEVEN, pips + _PIPS == ELEVEN, (pips == _PIPS) & (size == 1))
    clears &= (_PIPS != ELEVEN) & deals.surs_count
    # The next seat holds each unseen card with this chance, in 64ths.
    next_hand = min(HAND_SIZE, -(-(deals.cards_in_hands - 1) // len(deals.hands))) or HAND_SIZE
    share = 64 * next_hand // max(1, int(unseen[:, 0].sum()))
    is_open, places = worths > 0, np.arange(len(rank))
    threats = [
        (worths * theirs)[:JACK].sum(0) // 4,
        worths[JACK] * theirs[JACK] // 4,
        *(total(theirs * (worths > least)) for least in (0, 2, 4, 8)),
        total(unseen[CLUBS] * is_open),
        points(unseen * is_open[RANK_OF]),
        4 * total(theirs * clears),
    ]
    return [
        *(each(pile) for pile in (won, table, kept) for each in (points, clubs)),
        total(won),
        size,
        total(left[JACK + 1 :]),
        takes,
        (size == 0) & (rank != JACK) & deals.surs_count,
        size == 0,
        rank == JACK,
        rank > JACK,
        (rank < JACK) * rank,
        POINTS_OF[plays.cards],
        clubs(played),
        *(np.minimum(each.astype(int) * share // 32, _MOST_WORTH) for each in threats),
        worths[JACK],
        (worths * (theirs > 0))[:JACK].max(0),
        (worths * (mine > 0))[:JACK].max(0),
        worths[JACK] * (mine[JACK] > 0),
        total(mine * is_open),
        total(kept[CLUBS] * is_open),
        total(mine * clears),
        total(mine * mine[_PARTNER]) - total(mine[JACK:]),
        total(mine * (theirs[_PARTNER] == 0)),
        total(mine[JACK + 1 :]),
        total(mine[:4]),
        mine[JACK],
        theirs[rank, places],
        theirs[_PARTNER[rank], places],
        mine[_PARTNER[rank], places],
        np.minimum(pips, 24) // 2,
        left[:JACK],
    ]
