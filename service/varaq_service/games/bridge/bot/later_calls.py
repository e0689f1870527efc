"""The opener's rebid, and then the placing of the contract by adding up what has been shown."""

from collections.abc import Iterator

from varaq_service.cards.card import SUITS, Suit
from varaq_service.games.bridge.bot.meanings import (
    MAJORS,
    MINORS,
    Hand,
    Meaning,
    Situation,
    bid_of,
)
from varaq_service.games.bridge.contract import Bid
from varaq_service.games.bridge.moves import DOUBLE
from varaq_service.games.bridge.scoring import GAME_LEVELS

# The points that two hands need between them.
GAME = 25
MINOR_GAME = 28
SLAM = 33
EVERY_TRICK = 37


def rebids(now: Situation) -> Iterator[Meaning]:
    """The opener's second call, which narrows a one-level suit opening."""
    opening = now.me.calls[0].call
    opened = opening.strain.trump if isinstance(opening, Bid) and opening.level == 1 else None
    replied = now.partner.calls[0].call
    is_open_ended = now.partner.calls[0].forcing or replied == bid_of(1, None)
    if opened and is_open_ended and now.cheapest(opened).level <= 3:
        yield from _raises(now, MAJORS)
        yield from _descriptions(now, opened)
        yield from _raises(now, MINORS)
        if now.forced:
            yield Meaning(now.cheapest(opened), 12, 15, {opened: 5})
            yield from games(now)
            return
    yield from placings(now)


def _raises(now: Situation, suits: tuple[Suit, ...]) -> Iterator[Meaning]:
    for suit in suits:
        if now.partner.lengths[suit] < 4 or now.cheapest(suit).level > 3:
            continue
        support, jump = now.fit_in(suit), now.cheapest(suit, jump=1)
        yield Meaning(now.cheapest(suit), 12, 15, support, suit)
        if jump.level <= 3:
            yield Meaning(jump, 16, 18, support, suit)
        if suit in MAJORS:
            yield Meaning(bid_of(4, suit), 19 if jump.level <= 3 else 16, 22, support, suit)


def _descriptions(now: Situation, opened: Suit) -> Iterator[Meaning]:
    new = [suit for suit in now.free_suits if suit is not opened and now.partner.lengths[suit] < 4]
    for suit in MAJORS:
        if suit in new:
            yield Meaning(bid_of(1, suit), 12, 18, {suit: 4})
    if (jump := now.cheapest(None, jump=1)).level <= 3:
        yield Meaning(
            jump if now.forced else now.cheapest(None), 18, 19, balanced=True, when=now.is_stopped
        )
    if now.forced and now.cheapest(None).level <= 2:
        yield Meaning(now.cheapest(None), 12, 14, balanced=True, when=now.is_stopped)
    if now.cheapest(opened).level == 2:
        yield Meaning(bid_of(2, opened), 12, 15, {opened: 6})
        yield Meaning(bid_of(3, opened), 16, 18, {opened: 6})
        if opened in MAJORS:
            yield Meaning(bid_of(4, opened), 19, 23, {opened: 6})
    for suit in reversed(new):
        bid, lengths = now.cheapest(suit), {opened: 5, suit: 4}
        if bid.level == 2 and suit < opened:
            yield Meaning(bid, 12, 18, lengths)
        elif bid.level in (2, 3):
            yield Meaning(bid, 17, lengths=lengths, forcing=True)
        if bid.level == 1 or (bid.level == 2 and suit < opened):
            yield Meaning(now.cheapest(suit, jump=1), 19, lengths={suit: 4}, forcing=True)


def placings(now: Situation) -> Iterator[Meaning]:
    assert now.standing
    yield from slams(now)
    if now.ours and now.standing.level >= GAME_LEVELS[now.standing.strain]:
        if now.standing.bid == bid_of(3, None):
            yield from _major_games(now)
        return
    yield from _major_games(now)
    yield from _enquiries(now)
    yield from games(now)
    yield from _invitations(now)
    yield from _corrections(now) if now.ours else _competition(now)
    yield from penalty_doubles(now)
    if now.forced:
        yield from _ways_out(now)


def slams(now: Situation) -> Iterator[Meaning]:
    if now.ours and now.standing and now.standing.level >= 6:
        return
    # In the short form, level 6 is every trick.
    wanted = (SLAM if now.top_level > 6 else EVERY_TRICK) - now.partner.low
    for suit in reversed(now.free_suits):
        yield Meaning(bid_of(6, suit), wanted, lengths=now.fit_in(suit))
    yield Meaning(bid_of(6, None), wanted, when=lambda hand: hand.high_cards >= wanted)


def _major_games(now: Situation) -> Iterator[Meaning]:
    for suit in MAJORS:
        if suit in now.free_suits:
            yield Meaning(bid_of(4, suit), GAME - now.partner.low, 40, now.fit_in(suit), suit)


def _enquiries(now: Situation) -> Iterator[Meaning]:
    """With the points for game, show more of a major before settling for no trumps."""
    if len(now.me.calls) > 2:
        return
    for suit in MAJORS:
        bid, length = now.cheapest(suit), max(5, now.me.lengths[suit] + 1)
        if suit in now.free_suits and bid.level <= 3 and now.partner.lengths[suit] + length < 8:
            # At the two level it would sound like a wish to stop.
            level = 3 if now.me.lengths[suit] >= 4 else bid.level
            yield Meaning(
                bid_of(level, suit), GAME - now.partner.low, 40, {suit: length}, forcing=True
            )


def games(now: Situation) -> Iterator[Meaning]:
    wanted = GAME - now.partner.low

    def suits_no_trumps(hand: Hand) -> bool:
        return now.is_stopped(hand) and hand.high_cards >= wanted - 1

    yield from _major_games(now)
    yield Meaning(bid_of(3, None), wanted, when=suits_no_trumps)
    for suit in MINORS:
        if suit in now.free_suits:
            yield Meaning(bid_of(5, suit), MINOR_GAME - now.partner.low, 40, now.fit_in(suit), suit)
    for suit in MAJORS:
        if suit in now.free_suits:
            yield Meaning(bid_of(4, suit), wanted + 1, lengths=now.fit_in(suit, trumps=7))


def _invitations(now: Situation) -> Iterator[Meaning]:
    """Ask partner to bid game with two points more than it has promised."""
    game = GAME - now.partner.low
    low = max(game - 2, GAME - now.partner.high)
    if low >= game or not now.partner.calls:
        return
    for suit in MAJORS:
        yield Meaning(bid_of(3, suit), low, game - 1, now.fit_in(suit), suit)
    yield Meaning(bid_of(2, None), low, game - 1, when=now.is_stopped)
    for suit in MINORS:
        if now.standing and now.standing.strain.trump is not None:
            yield Meaning(bid_of(3, suit), low, game + 2, now.fit_in(suit))


def _corrections(now: Situation) -> Iterator[Meaning]:
    """Move our part-score to a better strain, at the lowest level that will do."""
    assert now.standing
    trump, lengths = now.standing.strain.trump, now.partner.lengths
    if trump and now.me.lengths[trump] + lengths[trump] >= 7:
        return
    high = max(now.me.low, GAME - 3 - now.partner.low)
    if trump and trump in MAJORS and lengths[trump] >= 4:
        yield Meaning(bid_of(2, trump), 0, high, now.fit_in(trump), trump)
    for suit in reversed(now.free_suits):
        bid = now.cheapest(suit)
        if suit is trump or bid.level > max(2, now.standing.level):
            continue

        def is_better(hand: Hand, suit: Suit = suit) -> bool:
            here = hand.length[trump] + lengths[trump] if trump else 6
            return here < 8 and hand.length[suit] + max(1, lengths[suit]) > here - (
                lengths[suit] > 4
            )

        yield Meaning(bid, 0, high, now.fit_in(suit, trumps=7), when=is_better)
    if trump and now.partner.calls:
        yield Meaning(bid_of(1, None), 0, high, when=now.is_stopped)


def _competition(now: Situation) -> Iterator[Meaning]:
    """Outbid the opponents for as many tricks as we have trumps."""
    for suit in reversed(now.free_suits):
        bid = now.cheapest(suit)
        if bid.level <= 3 or (bid.level == 4 and suit in MAJORS):
            trumps = now.fit_in(suit, trumps=max(7, bid.level + 6))
            shown = now.partner.low if now.partner.calls else 4
            yield Meaning(bid, max(0, 15 + bid.level - shown), lengths=trumps, fit=suit)


def penalty_doubles(now: Situation) -> Iterator[Meaning]:
    assert now.standing
    level, trump = now.standing.level, now.standing.strain.trump
    if trump and level <= 3 and not now.partner.calls:
        return  # partner would take it out
    if level <= 2 and trump and not now.me.calls:
        return  # partner would read it as negative
    # The higher they are, the less it takes to beat them.
    wanted = (23, 23, 23, 22, 19, 15, 10)[level - 1] - now.partner.low

    def defends(hand: Hand) -> bool:
        trumps = hand.length[trump] if trump else 4
        return hand.high_cards >= wanted and trumps + level >= 6

    yield Meaning(DOUBLE, when=defends)


def _ways_out(now: Situation) -> Iterator[Meaning]:
    """For a hand that may not pass and has nothing to add."""
    for suit in reversed(SUITS):
        if max(now.me.lengths[suit], now.partner.lengths[suit]) >= 4:
            yield Meaning(now.cheapest(suit), lengths=now.fit_in(suit))
    if now.cheapest(None).level <= 3:
        yield Meaning(now.cheapest(None))
    for suit in now.free_suits:
        yield Meaning(now.cheapest(suit), lengths=now.fit_in(suit, trumps=7))
