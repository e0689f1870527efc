"""The system's openings, overcalls, first replies and conventional answers."""

from collections.abc import Callable, Iterator

from varaq_service.cards.card import SUITS, Suit
from varaq_service.games.bridge.bot import later_calls
from varaq_service.games.bridge.bot.later_calls import GAME
from varaq_service.games.bridge.bot.meanings import (
    MAJORS,
    MINORS,
    Convention,
    Hand,
    Meaning,
    Situation,
    bid_of,
    is_longest,
)
from varaq_service.games.bridge.contract import Bid
from varaq_service.games.bridge.moves import DOUBLE, PASS


def openings() -> Iterator[Meaning]:
    yield Meaning(
        bid_of(2, Suit.CLUBS),
        22,
        forcing=True,
        convention=Convention.STRONG_CLUB,
        when=lambda hand: hand.high_cards >= 22,
    )
    yield Meaning(bid_of(2, None), 20, 21, balanced=True)
    yield Meaning(bid_of(1, None), 15, 17, balanced=True)
    for suit in SUITS:
        length = 5 if suit in MAJORS else 3
        yield Meaning(bid_of(1, suit), 12, lengths={suit: length}, when=_opens(suit))
    for suit in SUITS:
        yield Meaning(bid_of(3, suit), 8, 13, {suit: 7}, when=_pre_empts(suit))
        if suit is not Suit.CLUBS:
            yield Meaning(bid_of(2, suit), 8, 12, {suit: 6}, when=_pre_empts(suit))
    yield Meaning(PASS, 0, 12)


def _opens(suit: Suit) -> Callable[[Hand], bool]:
    def opens(hand: Hand) -> bool:
        best = hand.longest()
        if hand.length[best] < 5:
            best = Suit.DIAMONDS if hand.length[Suit.DIAMONDS] >= 4 else hand.longest(MINORS)
        return best is suit and (
            hand.high_cards >= 12 or (hand.high_cards >= 10 and hand.points >= 13)
        )

    return opens


def _pre_empts(suit: Suit) -> Callable[[Hand], bool]:
    return lambda hand: hand.strength(suit) >= 4


def overcalls(now: Situation) -> Iterator[Meaning]:
    """Our side's first call once the opponents have opened."""
    assert now.standing
    no_trumps = now.cheapest(None)
    if now.their_suits and no_trumps.level <= 3:
        low = 15 if no_trumps.level < 3 else 18
        yield Meaning(no_trumps, low, low + 3, balanced=True, when=now.is_stopped)
    for suit in reversed(now.free_suits):
        bid = now.cheapest(suit)
        if bid.level <= 4:
            low, length = ((9, 5), (12, 5), (14, 5), (16, 6))[bid.level - 1]
            yield Meaning(bid, low, 18, {suit: length}, when=is_longest(suit, now.free_suits))
    if now.standing.strain.trump and now.standing.level <= 3:

        def takes_out(hand: Hand) -> bool:
            short = any(hand.length[suit] <= 2 for suit in now.their_suits)
            ready = all(hand.length[suit] >= 3 for suit in now.free_suits)
            return (short and ready and hand.high_cards >= 11) or hand.points >= 19

        low = 12 if now.standing.level < 3 else 14
        yield Meaning(DOUBLE, low, forcing=True, convention=Convention.TAKEOUT, when=takes_out)


def answers(now: Situation) -> Iterator[Meaning]:
    """What partner's conventional call asks for, if it was one."""
    match now.partner.latest.convention:
        case Convention.STRONG_CLUB:
            yield Meaning(now.cheapest(Suit.DIAMONDS), forcing=True, convention=Convention.WAITING)
        case Convention.WAITING:
            yield Meaning(now.cheapest(None), 22, 24, balanced=True)
            yield Meaning(bid_of(3, None), 25, balanced=True)
            for suit in SUITS:
                length = {suit: 5}
                yield Meaning(
                    now.cheapest(suit), 23, 40, length, forcing=True, when=is_longest(suit)
                )
        case Convention.STAYMAN:
            yield from (Meaning(now.cheapest(suit), lengths={suit: 4}) for suit in MAJORS)
            yield Meaning(now.cheapest(Suit.DIAMONDS), forcing=True)
        case Convention.BLACKWOOD:
            for aces, suit in enumerate(SUITS):
                yield Meaning(bid_of(5, suit), convention=Convention.ACES, when=_has_aces(aces))
        case Convention.TAKEOUT:
            yield from _to_takeout_double(now)


def _has_aces(count: int) -> Callable[[Hand], bool]:
    return lambda hand: hand.aces % 4 == count


def replies(now: Situation) -> Iterator[Meaning]:
    """A first call, after one from partner."""
    theirs = now.partner.calls[0]
    if theirs.convention is Convention.TAKEOUT:
        yield from _to_takeout_double(now)
    elif theirs.balanced:
        yield from _to_no_trumps(now)
    elif isinstance(theirs.call, Bid) and (suit := theirs.call.strain.trump):
        if not now.we_opened:
            yield from _to_overcall(now, suit)
        elif theirs.call.level == 1:
            yield from _to_one_of_a_suit(now, suit)
            yield from later_calls.penalty_doubles(now)
            yield Meaning(PASS, 0, 5 if now.undisturbed else 10)
            return
    yield from later_calls.placings(now)


def _to_no_trumps(now: Situation) -> Iterator[Meaning]:
    game = GAME - now.partner.low
    for suit in reversed(MAJORS):
        yield Meaning(bid_of(4, suit), game, game + 7, {suit: 6})
        yield Meaning(bid_of(3, suit), game, lengths={suit: 5}, forcing=True)
    if now.undisturbed and now.cheapest(Suit.CLUBS).level <= 3:
        yield Meaning(
            now.cheapest(Suit.CLUBS),
            game - 2 * (now.cheapest(Suit.CLUBS).level == 2),
            forcing=True,
            convention=Convention.STAYMAN,
            when=lambda hand: any(hand.length[suit] >= 4 for suit in MAJORS),
        )
    for suit in SUITS[1:]:
        yield Meaning(bid_of(2, suit), 0, game - 3, {suit: 5}, when=is_longest(suit))


def _to_one_of_a_suit(now: Situation, opened: Suit) -> Iterator[Meaning]:
    support = {opened: 3 if opened in MAJORS else 4 + (opened is Suit.CLUBS)}
    raises = [
        Meaning(bid_of(2, opened), 6, 10, support, opened),
        Meaning(bid_of(3, opened), 11, 12, support, opened),
    ]
    if opened in MAJORS:
        yield from raises
        yield Meaning(bid_of(4, opened), 13, 17, support, opened)
    new = [suit for suit in now.free_suits if suit is not opened]
    majors = [suit for suit in MAJORS if suit in new]
    for suit in majors:
        yield from _new_suit(now, suit, is_longest(suit, majors))
    if majors and now.their_suits and now.cheapest(None).level <= 2:
        four_each = dict.fromkeys(majors, 4)
        yield Meaning(DOUBLE, 8, 40, four_each, forcing=True, convention=Convention.NEGATIVE)
    yield Meaning(bid_of(3, None), 13, 16, balanced=True, when=now.is_stopped)
    yield Meaning(bid_of(2, None), 11, 12, balanced=True, when=now.is_stopped)
    minors = [suit for suit in MINORS if suit in new]
    for suit in minors:
        yield from _new_suit(now, suit, is_longest(suit, minors))
    if opened in MINORS:
        yield from raises
    yield Meaning(bid_of(1, None), 6, 10, when=now.is_stopped)
    yield Meaning(bid_of(2, None), 11, 12, when=now.is_stopped)
    yield from later_calls.slams(now)
    yield from later_calls.games(now)


def _new_suit(now: Situation, suit: Suit, when: Callable[[Hand], bool]) -> Iterator[Meaning]:
    bid = now.cheapest(suit)
    if bid.level <= 3:
        length = 4 if bid.level == 1 or (bid.level == 2 and suit in MINORS) else 5
        low = (6, 11, 13)[bid.level - 1]
        yield Meaning(bid, low, lengths={suit: length}, forcing=True, when=when)


def _to_overcall(now: Situation, overcalled: Suit) -> Iterator[Meaning]:
    game = GAME - now.partner.low
    yield Meaning(bid_of(2, overcalled), 7, game - 3, {overcalled: 3}, overcalled)
    for suit in now.free_suits:
        if suit is not overcalled and (bid := now.cheapest(suit)).level <= 2:
            yield Meaning(
                bid,
                7 + 2 * bid.level,
                game - 1,
                {suit: 5},
                when=lambda hand: hand.length[overcalled] < 3,
            )
    yield Meaning(bid_of(1, None), 9, 12, balanced=True, when=now.is_stopped)


def _to_takeout_double(now: Situation) -> Iterator[Meaning]:
    majors = [suit for suit in MAJORS if suit in now.free_suits]
    for suit in majors:
        yield Meaning(bid_of(4, suit), 13, lengths={suit: 4}, when=is_longest(suit, majors))
        if (jump := now.cheapest(suit, jump=1)).level <= 3:
            yield Meaning(jump, 9, 12, {suit: 4}, when=is_longest(suit, majors))
    yield Meaning(bid_of(3, None), 13, when=now.is_stopped)
    yield Meaning(bid_of(2, None), 11, 12, balanced=True, when=now.is_stopped)
    yield Meaning(bid_of(1, None), 7, 10, balanced=True, when=now.is_stopped)
    for suit in reversed(now.free_suits):
        bid = now.cheapest(suit)
        if now.forced or bid.level <= 2:
            when = None if suit in majors else is_longest(suit, now.free_suits)
            yield Meaning(bid, 0 if now.forced else 6, 12, {suit: 4}, when=when)
