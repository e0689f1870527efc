"""What the cards taken in a deal of Pasur are worth."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from varaq_service.cards.card import PACK, Card, Rank, Suit, of_suit
from varaq_service.cards.words import counted

POINTS_PER_PACK = 20
SUR_POINTS = 5
CLUBS_NEEDED = CLUBS_POINTS = 7

CARD_POINTS = {card: int(card.rank in (Rank.ACE, Rank.JACK)) for card in PACK} | {
    Card.C2: 2,
    Card.DT: 3,
}
_CLUBS = frozenset(of_suit(Suit.CLUBS, PACK))


class Tally(Struct, frozen=True):
    surs: int
    clubs: int
    card_points: int


class Line(NamedTuple):
    points: int
    reason: str
    description: str


def tally(won: Sequence[Card], surs: int) -> Tally:
    return Tally(surs, sum(map(_CLUBS.__contains__, won)), sum(map(CARD_POINTS.__getitem__, won)))


def deal_points(won: Sequence[Card], surs: int, packs: int, sweep_score: int) -> list[Line]:
    """One side's score for a deal, line by line."""
    ranks = [card.rank for card in won]
    aces, jacks = ranks.count(Rank.ACE), ranks.count(Rank.JACK)
    clubs = len(of_suit(Suit.CLUBS, won))
    has_clubs = clubs >= CLUBS_NEEDED * packs
    lines = [
        Line(aces, "aces", counted(aces, "ace")),
        Line(jacks, "jacks", counted(jacks, "jack")),
        Line(CARD_POINTS[Card.C2] * won.count(Card.C2), "two_of_clubs", "the two of clubs"),
        Line(CARD_POINTS[Card.DT] * won.count(Card.DT), "ten_of_diamonds", "the ten of diamonds"),
        Line(CLUBS_POINTS * packs if has_clubs else 0, "clubs", counted(clubs, "club")),
    ]
    if sum(line.points for line in lines) == POINTS_PER_PACK * packs:
        lines = [Line(sweep_score * packs, "sweep", "taking every point")]
    return [*lines, Line(SUR_POINTS * surs, "surs", counted(surs, "sur"))]
