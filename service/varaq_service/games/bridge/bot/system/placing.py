"""Where the tables end: add our points to the least that partner has shown, and bid naturally."""

from collections.abc import Iterator

from varaq_service.cards.card import SUITS, Suit
from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.system import competing, slams
from varaq_service.games.bridge.bot.system.meaning import (
    MAJORS,
    MINORS,
    Force,
    Kind,
    Meaning,
    Test,
    bid_of,
)
from varaq_service.games.bridge.bot.system.situation import Situation
from varaq_service.games.bridge.contract import Doubling

# The points that two hands need between them.
MAJOR_GAME = 25
NO_TRUMP_GAME = 25
MINOR_GAME = 27


def calls(now: Situation) -> Iterator[Meaning]:
    """The natural calls, best first."""
    assert now.standing
    if now.partner.latest.kind in slams.ANSWERS:
        yield from slams.after_the_answer(now)
        return
    has_said_all = any(each.kind in (Kind.PRE_EMPT, *slams.ANSWERS) for each in now.me.calls)
    if has_said_all and not now.forced:
        return
    yield from slams.approaches(now)
    if now.in_game and not now.forced:
        yield from _choice_of_games(now)
        return
    if now.partner.calls:
        yield from _major_games(now)
        yield from _descriptions(now)
        yield from _other_games(now)
        yield from _invitations(now)
    if now.ours and now.standing.doubling is not Doubling.REDOUBLED:
        yield from _corrections(now)
    elif not now.ours:
        yield from competing.calls(now)


def _needed(now: Situation, together: int) -> int:
    return 0 if now.game_forced else now.needed_for(together)


def _major_games(now: Situation) -> Iterator[Meaning]:
    for suit in MAJORS:
        if suit in now.free_suits:
            low, trumps = _needed(now, MAJOR_GAME), now.fit_in(suit)
            yield Meaning(bid_of(4, suit), Kind.TO_PLAY, low, least=trumps, fit=suit)


def _choice_of_games(now: Situation) -> Iterator[Meaning]:
    """Partner has bid 3NT without knowing of our fit."""
    for suit in MAJORS:
        is_news = now.known_trumps(suit) < 8 and suit in now.free_suits
        if is_news and now.standing and now.standing.bid == bid_of(3, None):
            trumps = now.fit_in(suit) if now.me.lengths[suit] > 4 else _trumps(now, suit)
            yield Meaning(bid_of(4, suit), Kind.TO_PLAY, least=trumps)


def _trumps(now: Situation, suit: Suit) -> dict[Suit, int]:
    """Eight between us, or six of our own."""
    return {suit: min(6, now.fit_in(suit)[suit])}


def _descriptions(now: Situation) -> Iterator[Meaning]:
    """With the points for game, look for a major before settling for no trumps."""
    low, me, partner = _needed(now, NO_TRUMP_GAME), now.me.lengths, now.partner.lengths
    for suit in reversed(MAJORS):
        bid = now.cheapest(suit)
        if suit in now.their_suits or bid.level > 3:
            continue
        if now.game_forced:
            length = (
                3 if partner[suit] == 4 else max(4 + now.partner.has_bid_no_trumps, me[suit] + 1)
            )
            if length > me[suit] and length + partner[suit] < 8:
                yield Meaning(bid, least={suit: length}, force=Force.GAME)
        elif max(me[suit], partner[suit] + 1) < 4 and (bid.level == 3 or len(now.me.calls) == 1):
            length = 4 if max(me.values()) >= 5 else 5
            yield Meaning(bid_of(3, suit), low=low, least={suit: length}, force=Force.GAME)
    for suit in MINORS:
        bid = now.cheapest(suit)
        is_new = suit in now.free_suits and max(me[suit], partner[suit]) < 3
        if is_new and bid.level <= 3 and now.ours and not now.game_forced and now.me.calls:
            when = [_has_more_to_show(now)]
            yield Meaning(bid_of(3, suit), low=low, least={suit: 3}, force=Force.GAME, when=when)


def _has_more_to_show(now: Situation) -> Test:
    """A new minor keeps the auction open for a long major, or for a slam."""

    def test(hand: Hand) -> bool:
        is_longer = any(4 <= now.me.lengths[suit] < hand.length[suit] for suit in MAJORS)
        return is_longer or (not hand.balanced and hand.points >= now.needed_for(slams.TRY + 1))

    return test


def _other_games(now: Situation) -> Iterator[Meaning]:
    for_no_trumps = _needed(now, NO_TRUMP_GAME)
    yield Meaning(
        bid_of(3, None),
        Kind.TO_PLAY,
        for_no_trumps,
        stoppers=now.to_stop,
        when=[lambda hand: hand.high_cards >= for_no_trumps - 1],
    )
    for suit in MINORS:
        if suit in now.free_suits:
            low = now.needed_for(MINOR_GAME)
            yield Meaning(bid_of(5, suit), Kind.TO_PLAY, low, least=now.fit_in(suit), fit=suit)
    for suit in MAJORS:
        if suit in now.free_suits and not (now.game_forced and now.allows(bid_of(3, None))):
            low, trumps = _needed(now, MAJOR_GAME + 1), now.fit_in(suit, trumps=7)
            yield Meaning(bid_of(4, suit), Kind.TO_PLAY, low, least=trumps)
    if not now.game_forced:
        for bid in map(now.cheapest, now.their_suits):
            if bid.level <= 3:
                yield Meaning(bid, Kind.CUE_BID, for_no_trumps + 1, force=Force.GAME)


def _invitations(now: Situation) -> Iterator[Meaning]:
    """Ask partner to bid game unless it is at the bottom of its range."""
    game = now.needed_for(MAJOR_GAME)
    low = max(game - 2, MAJOR_GAME - now.partner.high)
    if low >= game or now.game_forced or now.partner.latest.kind is Kind.INVITATION:
        return

    def in_suit(suit: Suit, high: int) -> Iterator[Meaning]:
        # A bid that we were pushed into invites nothing.
        is_free = now.cheapest(suit).level < 3 or (now.ours and not now.forced)
        if is_free and suit in now.free_suits:
            fit = suit if suit in MAJORS else None
            yield Meaning(bid_of(3, suit), Kind.INVITATION, low, high, _trumps(now, suit), fit=fit)

    for suit in MAJORS:
        yield from in_suit(suit, game - 1)
    yield Meaning(
        bid_of(2, None), Kind.INVITATION, low, game - 1, high_cards_only=True, stoppers=now.to_stop
    )
    for suit in MINORS:
        if now.standing and now.standing.strain.trump:
            yield from in_suit(suit, game + 2)


def _corrections(now: Situation) -> Iterator[Meaning]:
    """Move our part-score to a better strain, at the lowest level that will do."""
    assert now.standing
    trump, partner = now.standing.strain.trump, now.partner.lengths
    if now.forced or (trump and now.known_trumps(trump) >= 8) or not now.partner.calls:
        return
    high = max(now.me.low, now.needed_for(MAJOR_GAME) - 1)
    if trump and trump in MAJORS and partner[trump] >= 4 and now.partner.high >= 16:
        low = max(now.me.low, MAJOR_GAME - now.partner.high)
        yield Meaning(bid_of(2, trump), Kind.RAISE, low, high, now.fit_in(trump), fit=trump)
    for suit in reversed(now.free_suits):
        bid = now.cheapest(suit)
        is_shown = max(partner[suit], now.me.lengths[suit]) >= 4
        if suit is not trump and bid.level <= max(2, now.standing.level + is_shown):
            trumps = now.fit_in(suit, trumps=7 if bid.level <= 2 else 8)
            when = [_plays_better_in(suit, now)]
            yield Meaning(bid, Kind.TO_PLAY, 0, high, trumps, when=when)
    if trump:
        yield Meaning(bid_of(1, None), Kind.NATURAL, 6, high, stoppers=now.to_stop)


def _plays_better_in(suit: Suit, now: Situation) -> Test:
    assert now.standing
    trump, partner = now.standing.strain.trump, now.partner.lengths
    is_dearer = now.cheapest(suit).level > max(2, now.standing.level)

    def test(hand: Hand) -> bool:
        there = hand.length[suit] + max(1, partner[suit])
        if trump is None:
            return there >= 8 + (suit in MINORS and is_dearer) or hand.length[suit] >= 6
        here = hand.length[trump] + partner[trump]
        return here < 8 and there + (partner[suit] > 4) > here + is_dearer

    return test


def ways_out(now: Situation) -> Iterator[Meaning]:
    """For a hand that may not pass and has nothing to add."""
    for suit in reversed(SUITS):
        if max(now.me.lengths[suit], now.partner.lengths[suit]) >= 3:
            yield Meaning(now.cheapest(suit), least=now.fit_in(suit))
    no_trumps = now.cheapest(None)
    if no_trumps.level <= 3:
        yield Meaning(no_trumps, stoppers=now.to_stop)
    for trumps in (7, 6):
        for suit in sorted(now.free_suits, key=lambda suit: now.cheapest(suit).height):
            yield Meaning(now.cheapest(suit), least=now.fit_in(suit, trumps))
