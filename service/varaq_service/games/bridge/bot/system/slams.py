"""Slam bidding: tries below game, asking for aces, and placing the contract after the answer."""

from collections.abc import Iterator

from varaq_service.cards.card import SUITS, Suit
from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.system.meaning import MAJORS, Force, Kind, Meaning, Test, bid_of
from varaq_service.games.bridge.bot.system.situation import Situation, is_natural_no_trumps
from varaq_service.games.bridge.moves import PASS

# The points that two hands need between them.
TRY = 29
SUIT_SLAM = 32
NO_TRUMP_SLAM = 33
EVERY_TRICK = 37

ANSWERS = (Kind.ACES, Kind.KINGS)


def _trumps(now: Situation) -> list[Suit]:
    return now.free_suits[::-1]


def _needed(now: Situation, together: int) -> int:
    # In the short form, level 6 is every trick.
    return now.needed_for(together if now.auction.top_level > 6 else together + 5)


def approaches(now: Situation) -> Iterator[Meaning]:
    assert now.standing
    if not now.partner.calls or (now.ours and now.standing.level >= 6):
        return
    for_suit, for_no_trumps = _needed(now, SUIT_SLAM), _needed(now, NO_TRUMP_SLAM)
    four_no_trumps = bid_of(4, None)
    has_major = any(now.known_trumps(suit) >= 8 for suit in MAJORS)
    latest = now.partner.latest
    is_still_no_trumps = latest.kind in (Kind.COMPLETION, Kind.NO_MAJOR)
    is_quantitative = (is_natural_no_trumps(latest) or is_still_no_trumps) and not has_major
    for suit in _trumps(now):
        trumps = now.fit_in(suit)
        if is_quantitative or not now.allows(four_no_trumps):
            yield Meaning(bid_of(6, suit), Kind.TO_PLAY, for_suit + 1, least=trumps, fit=suit)
        else:
            yield Meaning(
                four_no_trumps,
                Kind.BLACKWOOD,
                for_suit,
                least=trumps,
                fit=suit,
                force=Force.ROUND,
                when=[_can_stand_any_answer(suit)],
            )
    yield Meaning(bid_of(7, None), Kind.TO_PLAY, _needed(now, EVERY_TRICK), high_cards_only=True)
    yield Meaning(bid_of(6, None), Kind.TO_PLAY, for_no_trumps, high_cards_only=True)
    if is_quantitative:
        low = max(for_no_trumps - 2, NO_TRUMP_SLAM - now.partner.high)
        low = min(low, for_no_trumps - 1)
        yield Meaning(
            four_no_trumps, Kind.QUANTITATIVE, low, for_no_trumps - 1, high_cards_only=True
        )
    if (is_quantitative or now.me.latest.kind is Kind.STAYMAN) and now.allows(
        bid_of(3, Suit.CLUBS)
    ):
        yield Meaning(
            bid_of(4, Suit.CLUBS),
            Kind.GERBER,
            for_no_trumps,
            high_cards_only=True,
            force=Force.ROUND,
        )
    yield from _tries(now)


def _can_stand_any_answer(trump: Suit) -> Test:
    """An answer above five of our suit must be one that makes three aces."""
    return lambda hand: hand.aces >= 2 - SUITS.index(trump)


def _tries(now: Situation) -> Iterator[Meaning]:
    """Show slam interest below four of a major, which partner bids with nothing to spare."""
    low = max(_needed(now, TRY), now.me.low + 2)
    if not now.ours or now.partner.high + low < SUIT_SLAM - 2:
        return
    for trump in MAJORS:
        game, three = bid_of(4, trump), bid_of(3, trump)
        if trump in now.their_suits:
            continue
        if now.allows(three):
            if now.game_forced:
                trumps = now.fit_in(trump)
                yield Meaning(three, Kind.SLAM_TRY, low, least=trumps, fit=trump, force=Force.GAME)
        elif now.known_trumps(trump) >= 8:
            bids = sorted(map(now.cheapest, SUITS), key=lambda bid: bid.height)
            for bid in bids:
                if bid.height < game.height and (suit := bid.strain.trump):
                    when = [_controls(suit)]
                    yield Meaning(bid, Kind.CONTROL, low, fit=trump, force=Force.GAME, when=when)


def _controls(suit: Suit) -> Test:
    return lambda hand: hand.controls(suit)


def after_the_answer(now: Situation) -> Iterator[Meaning]:
    """Bid six with at most one ace missing, and look for seven with none."""
    assert now.standing
    answer = now.partner.latest

    def lacks_at_most(missing: int) -> list[Test]:
        def test(hand: Hand) -> bool:
            mine = hand.aces if answer.kind is Kind.ACES else hand.kings
            # Five clubs is none or all four, and only a strong partner has them all.
            has_all = not mine and now.partner.low >= 15
            return mine + (max if has_all else min)(answer.counts) >= 4 - missing

        return [test]

    def in_our_suit(level: int, low: int, when: list[Test]) -> Iterator[Meaning]:
        for suit in _trumps(now):
            bid, trumps = bid_of(level, suit), now.fit_in(suit)
            call = PASS if now.ours and now.standing and now.standing.bid == bid else bid
            yield Meaning(call, Kind.TO_PLAY, low, least=trumps, fit=suit, when=when)

    if answer.kind is Kind.KINGS:
        yield from in_our_suit(7, 0, lacks_at_most(0))
        yield from in_our_suit(6, 0, [])
        yield Meaning(bid_of(6, None), Kind.TO_PLAY)
        return
    yield from in_our_suit(7, now.needed_for(EVERY_TRICK), lacks_at_most(0))
    if now.standing.level == 5 and now.auction.top_level > 6:
        low = now.needed_for(EVERY_TRICK - 3)
        yield Meaning(bid_of(5, None), Kind.KING_ASK, low, force=Force.ROUND, when=lacks_at_most(0))
    yield from in_our_suit(6, 0, lacks_at_most(1))
    yield Meaning(bid_of(6, None), Kind.TO_PLAY, when=lacks_at_most(1))
    yield from in_our_suit(5, 0, [])
    yield from in_our_suit(6, 0, [])
    yield Meaning(bid_of(4, None), Kind.TO_PLAY)
