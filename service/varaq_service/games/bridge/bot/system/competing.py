"""Where the tables end and the opponents hold the contract: outbid them, or double."""

from collections.abc import Iterator

from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.system.meaning import Force, Kind, Meaning
from varaq_service.games.bridge.bot.system.situation import Situation
from varaq_service.games.bridge.moves import DOUBLE
from varaq_service.games.bridge.scoring import GAME_LEVELS

# By level, from one: the points that two hands need between them.
TO_OUTBID = (15, 16, 18, 20, 25)
TO_DOUBLE = (23, 23, 23, 22, 20, 17, 14)
TO_TAKE_OUT = 21
LEAST_TO_TAKE_OUT = 5
"""In the doubler's own hand."""
SILENT_PARTNER = 5
"""What a partner who has only passed is taken to hold."""


def calls(now: Situation) -> Iterator[Meaning]:
    yield from _bids(now)
    if not now.is_artificial:
        yield _double(now)


def _needed(now: Situation, together: int) -> int:
    return max(0, together - (now.partner.low if now.partner.calls else SILENT_PARTNER))


def _bids(now: Situation) -> Iterator[Meaning]:
    """Bid for as many tricks as we have trumps."""
    for suit in reversed(now.free_suits):
        bid = now.cheapest(suit)
        if bid.level <= len(TO_OUTBID):
            low = _needed(now, TO_OUTBID[bid.level - 1])
            trumps = min(10, max(7, bid.level + 6))
            kind = Kind.TO_PLAY if bid.level >= GAME_LEVELS[bid.strain] else Kind.COMPETITIVE
            yield Meaning(bid, kind, low, least=now.fit_in(suit, trumps), fit=suit)
            if bid.level > 1:
                # Four points more make up for a trump.
                fewer = now.fit_in(suit, trumps - 1)
                yield Meaning(bid, kind, low + 4, least=fewer, fit=suit)


def _double(now: Situation) -> Meaning:
    assert now.standing
    level, trump = now.standing.level, now.standing.strain.trump
    has_fit = any(now.known_trumps(suit) >= 8 for suit in now.free_suits)
    is_for_blood = any(
        each.kind in (Kind.PENALTY, Kind.REDOUBLE) for each in (*now.me.calls, *now.partner.calls)
    )
    if trump and level <= 2 and not has_fit and not is_for_blood:
        low = max(LEAST_TO_TAKE_OUT, _needed(now, TO_TAKE_OUT))
        return Meaning(
            DOUBLE, Kind.TAKEOUT, low, most={trump: 2}, high_cards_only=True, force=Force.ROUND
        )

    def defends(hand: Hand) -> bool:
        return trump is None or hand.length[trump] + level >= 6

    low = max(0, TO_DOUBLE[level - 1] - now.partner.low)
    return Meaning(DOUBLE, Kind.PENALTY, low, high_cards_only=True, when=[defends])
