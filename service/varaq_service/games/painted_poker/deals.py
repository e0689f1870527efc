"""The schedule of deals in painted poker, and what each kind of deal scores."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from varaq_service.cards.words import counted

TRICK_POINTS = 10
ZERO_BID_POINTS = 5
CLEAN_MISERE_POINTS = 50


class Kind(IntEnum):
    PLAIN = 1
    DARK = 2
    MISERE = 3
    GOLDEN = 4

    @property
    def has_bids(self) -> bool:
        return self in (Kind.PLAIN, Kind.DARK)


class Deal(NamedTuple):
    kind: Kind
    hand_size: int


class Score(NamedTuple):
    points: int
    reason: str
    description: str


@cache
def schedule(players: int, max_hand: int, special_rounds: bool) -> tuple[Deal, ...]:
    climb = range(1, max_hand)
    sizes = [*climb, *[max_hand] * players, *reversed(climb)]
    specials = (Kind.DARK, Kind.MISERE, Kind.GOLDEN) if special_rounds else ()
    return (
        *(Deal(Kind.PLAIN, size) for size in sizes),
        *(Deal(kind, max_hand) for kind in specials for _ in range(players)),
    )


def score(kind: Kind, bid: int | None, taken: int) -> Score:
    tricks = counted(taken, "trick")
    if bid is not None:
        points, reason, description = _score_of_bid(bid, taken)
        if kind is Kind.DARK:
            return Score(2 * points, reason, f"{description}, doubled in the dark")
        return Score(points, reason, description)
    if kind is Kind.GOLDEN:
        return Score(TRICK_POINTS * taken, "golden_tricks", f"{tricks} in a golden deal")
    if taken:
        return Score(-TRICK_POINTS * taken, "misere_tricks", f"{tricks} in a misère")
    return Score(CLEAN_MISERE_POINTS, "clean_misere", "no tricks in a misère")


def _score_of_bid(bid: int, taken: int) -> Score:
    if taken == bid:
        return Score(TRICK_POINTS * bid or ZERO_BID_POINTS, "bid_made", f"making a bid of {bid}")
    outcome = f"{counted(taken, 'trick')} on a bid of {bid}"
    if taken > bid:
        return Score(taken, "too_many_tricks", outcome)
    return Score(-TRICK_POINTS * (bid - taken), "too_few_tricks", outcome)
