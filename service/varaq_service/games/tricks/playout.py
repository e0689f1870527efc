"""Plays deals of a trick game by a policy, which sees only what the seat to play would.

A change to the features means that every trick game's weights must be learned again.
"""

import numpy as np

from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import Chooser, Menu, features
from varaq_service.games.tricks.deals import RANKS, SUIT_SHIFTS, Deals, count, each_card

_SUIT_NUMBERS = np.arange(4)[:, None]
_WITHOUT_HIGHEST = np.array([n ^ 1 << n.bit_length() >> 1 for n in range(1 << RANKS)], np.int16)
_UP_TO_HIGHEST = np.array([(1 << n.bit_length()) - 1 for n in range(1 << RANKS)], np.int16)


def play_out(deals: Deals, policy: Chooser) -> None:
    for _ in range(int(count(deals.hands[:, 0]).sum())):
        deals.play(chosen(deals, deals.playable(), policy))


def chosen(deals: Deals, among: Array, policy: Chooser) -> Array:
    """One of those cards in each deal."""
    among = deals.distinct(among)
    cards = among & -among
    if len(open_ := deals.with_a_choice(among)):
        menu, options = menu_of(deals.take(open_), among[open_])
        cards[open_] = options[policy.choose(menu)]
    return cards


def menu_of(deals: Deals, among: Array) -> tuple[Menu, Array]:
    """The menu of those cards, and the card of each option."""
    hand = deals.own(deals.hands)
    out = deals.live & ~(hand | deals.own(deals.buried))
    mine, theirs = _by_suit(hand), _by_suit(out)
    may_hold = out & ~deals.around(deals.lacks)[1:]
    suits = _suit_features(mine, theirs, may_hold)
    situations = [suits.reshape(-1, len(deals)), *_trick_features(deals, hand, out, may_hold)]
    situations += [count(cards & mark) for mark in deals.marks() for cards in (hand, out)]

    owner, places = each_card(among)
    cards, suit = 1 << places, places // RANKS
    column = suit * len(deals) + owner
    card = (1 << places % RANKS).astype(np.int16)
    mine, theirs = mine.take(column), theirs.take(column)
    options = [
        suit == _SUIT_NUMBERS,
        suits.reshape(len(suits), -1).take(column, 1),
        cards & deals.beaters[owner] > 0,
        cards & deals.led[owner] > 0,
        *_card_features(card, mine, theirs),
    ]
    for mark in deals.marks():
        marked = _by_suit(deals.live & mark).take(column)
        lower, higher = marked & theirs & card - 1, marked & theirs & -card
        options += [count(each) for each in (marked & card, marked & mine, lower, higher)]
    return Menu(deals, features(situations + deals.standing()), features(options), owner), cards


def _by_suit(cards: Array) -> Array:
    return (cards >> SUIT_SHIFTS[:, None] & (1 << RANKS) - 1).astype(np.int16)


def _suit_features(mine: Array, theirs: Array, may_hold: Array) -> Array:
    """For each suit: its lengths, how the seat's top and bottom cards stand, and who has none."""
    rows = [count(mine), count(theirs), mine == 0, count(theirs & _UP_TO_HIGHEST.take(mine))]
    tops, bottoms = theirs, mine
    for _ in range(3):
        lowest = bottoms & -bottoms
        rows += [
            count(mine & ~_UP_TO_HIGHEST.take(tops)),
            count(theirs & lowest - 1) * (lowest > 0),
        ]
        tops, bottoms = _WITHOUT_HIGHEST.take(tops), bottoms ^ lowest
    rows += [_by_suit(cards) == 0 for cards in may_hold]
    return np.array(rows, np.uint8)


def _trick_features(deals: Deals, hand: Array, out: Array, may_hold: Array) -> list[Array]:
    seats = np.arange(deals.players)[:, None]
    is_to_come = seats[1:] < deals.players - deals.played
    return [
        np.broadcast_to(seats == deals.played, deals.hands.shape),
        deals.is_seat(deals.winner)[1:] & bool(deals.played),
        count(hand),
        hand & deals.led > 0,
        hand & deals.beaters > 0,
        deals.best & ~deals.led > 0,
        count(out & deals.led),
        count(out & deals.led & deals.beaters),
        count(out & deals.beaters),
        is_to_come & (may_hold & deals.led == 0) & bool(deals.played),
        is_to_come & (may_hold & deals.beaters > 0),
        *(count(deals.trick & mark) for mark in deals.marks()),
    ]


def _card_features(card: Array, mine: Array, theirs: Array) -> list[Array]:
    """How a card stands in its suit."""
    below, above = card - 1, -2 * card
    higher = count(theirs & above)
    lower = count(theirs & below)
    next_up = mine & above & -(mine & above)
    not_passed = ~_UP_TO_HIGHEST.take(theirs & below) & (theirs & above & -(theirs & above)) - 1
    return [
        higher,
        lower,
        higher == 0,
        higher == 1,
        lower == 0,
        lower == 1,
        count(mine & above),
        count(mine & below),
        count(mine & not_passed),
        count(theirs & below & ~_UP_TO_HIGHEST.take(mine & below)),
        count(theirs & above & next_up - 1),
    ]
