"""Chooses a card to lead."""

from varaq_service.cards.card import SUITS, Card, Rank, Suit, aces_high, of_suit
from varaq_service.games.bridge.bot.outlook import Outlook, after
from varaq_service.games.bridge.moves import BIDS


def card(outlook: Outlook) -> Card:
    suits = [suit for suit in SUITS if of_suit(suit, outlook.mine)]
    if outlook.declaring:
        return _as_declarer(outlook, suits)
    return _defensive_card(outlook, max(suits, key=lambda suit: _appeal(outlook, suit)))


def _as_declarer(outlook: Outlook, suits: list[Suit]) -> Card:
    side_suits = [suit for suit in suits if suit is not outlook.trump]
    if ruffed := _for_partner_to_ruff(outlook, side_suits):
        return ruffed
    if outlook.trump and outlook.trump in suits and _should_draw_trumps(outlook, outlook.trump):
        return _declarers_card(outlook, outlook.trump)
    winners = {suit: _tricks_in(outlook, suit, giving_up_the_lead=False) for suit in SUITS}
    wanted = outlook.details.tricks_needed - outlook.details.declarer_tricks
    # Cash out when that makes the contract, unless trumps make it safe to try for more.
    is_home = sum(winners.values()) >= (outlook.tricks_left if outlook.trump else wanted)

    def promise(suit: Suit) -> tuple[bool, float]:
        mine, partners = of_suit(suit, outlook.mine), of_suit(suit, outlook.partners)
        gain = _tricks_in(outlook, suit, giving_up_the_lead=True) - winners[suit]
        is_ruffed = any(outlook.can_ruff(foe, suit) for foe in outlook.foes)
        if is_home and winners[suit]:
            return not is_ruffed, 20 + winners[suit] - 3 * gain
        makes_a_ruff = _has_spare_trumps(outlook) and len(partners) < min(3, len(mine))
        # A lone high card does better when it is led towards.
        is_high = len(outlook.outranking(mine[-1])) <= 1
        is_better_led_to = gain > 0 and is_high and not _has_sequence(outlook, mine)
        merit = 3 * gain + 3 * makes_a_ruff + bool(winners[suit]) - 2 * is_better_led_to
        return not is_ruffed, merit + (len(mine) + len(partners)) / 4

    return _declarers_card(outlook, max(side_suits or suits, key=promise))


def _has_spare_trumps(outlook: Outlook) -> bool:
    """Whether partner's hand has the shorter trumps, so that its ruffs are extra tricks."""
    if outlook.trump is None:
        return False
    partners = len(of_suit(outlook.trump, outlook.partners))
    return 0 < partners <= len(of_suit(outlook.trump, outlook.mine))


def _for_partner_to_ruff(outlook: Outlook, suits: list[Suit]) -> Card | None:
    partner = after(outlook.turn, 2)
    if outlook.trump is None or outlook.is_hidden(partner):
        return None
    drawn = not of_suit(outlook.trump, outlook.against)
    for suit in suits:
        lowest = of_suit(suit, outlook.mine)[0]
        is_safe = outlook.can_ruff(partner, suit) and not outlook.can_ruff(after(partner), suit)
        if is_safe and not outlook.is_master(lowest) and (drawn or _has_spare_trumps(outlook)):
            return lowest
    return None


def _should_draw_trumps(outlook: Outlook, trump: Suit) -> bool:
    theirs = of_suit(trump, outlook.against)
    ours = aces_high(of_suit(trump, {*outlook.mine, *outlook.partners}))
    if not theirs or (len(theirs) == 1 and not outlook.is_master(ours[-1])):
        return False
    return len(ours) >= len(theirs) or outlook.is_master(ours[-1])


def _tricks_in(outlook: Outlook, suit: Suit, giving_up_the_lead: bool) -> int:
    """The tricks that a suit gives if it is played from the top and breaks evenly."""
    mine, partners = of_suit(suit, outlook.mine), of_suit(suit, outlook.partners)
    ours, theirs = aces_high({*mine, *partners}), of_suit(suit, outlook.against)
    tricks = 0
    for _ in range(max(len(mine), len(partners))):
        top = ours.pop()
        if not theirs or top.height > theirs[-1].height:
            tricks += 1
            del theirs[:2]
        elif giving_up_the_lead:
            theirs = theirs[1:-1]
        else:
            break
    return tricks


def _has_sequence(outlook: Outlook, held: list[Card]) -> bool:
    is_honour = held[-1].height >= Rank.TEN
    return is_honour and len(held) > 1 and outlook.lowest_equal(held[-1], held) is not held[-1]


def _declarers_card(outlook: Outlook, suit: Suit) -> Card:
    mine = of_suit(suit, outlook.mine)
    partners = [each for each in of_suit(suit, outlook.partners) if each not in mine]
    top = mine[-1]
    if outlook.is_master(top):
        unblocks = 0 < len(partners) < len(mine) and outlook.is_master(partners[-1])
        return mine[0] if unblocks else top
    supported = any(outlook.outranking(each) == outlook.outranking(top) for each in partners)
    is_solid = _has_sequence(outlook, mine) or (supported and top.height >= Rank.TEN)
    crashes = len(partners) == 1 and partners[0].height > top.height
    return top if is_solid and not crashes else mine[0]


def _appeal(outlook: Outlook, suit: Suit) -> float:
    """How good a suit is for a defender to lead."""
    held, partner = of_suit(suit, outlook.mine), after(outlook.turn, 2)
    if suit is outlook.trump:
        return -1 if held[-1].height < Rank.TEN else -4
    if any(outlook.can_ruff(foe, suit) for foe in outlook.foes):
        return -3 - 5 * all(outlook.can_ruff(foe, suit) for foe in outlook.foes)
    masters = sum(map(outlook.is_master, held))
    details = outlook.details
    sets_it = masters > details.declarer_tricks + outlook.tricks_left - details.tricks_needed >= 0
    if sets_it or outlook.can_ruff(partner, suit):
        return 20 + masters
    ours, theirs = _suits_shown(outlook)
    appeal = 4 * (suit in ours) - 3 * (suit in theirs) + 3 * _has_sequence(outlook, held)
    if outlook.trump is None:
        return appeal + 1.5 * len(held) + 8 * (masters == len(held))
    seeks_ruff = len(held) == 1 and bool(of_suit(outlook.trump, outlook.mine))
    is_risky = held[-1].height >= Rank.QUEEN and not _has_sequence(outlook, held)
    return appeal + 4 * seeks_ruff - 2 * is_risky + 3 * (masters > 0 and outlook.tricks_left < 9)


def _suits_shown(outlook: Outlook) -> tuple[set[Suit | None], set[Suit | None]]:
    """The suits that partner has bid or we have led, and those that the opponents have."""
    auction, seat = outlook.details.auction, outlook.sight.seat
    ours: set[Suit | None] = set()
    theirs: set[Suit | None] = set()
    for number, call in enumerate(auction.calls):
        caller = auction.caller(number)
        if call in BIDS and caller != seat:
            (ours if auction.are_partners(caller, seat) else theirs).add(BIDS[call].strain.trump)
    for leader, suit in outlook.leads:
        (theirs if leader in outlook.foes else ours).add(suit)
    return ours, theirs


def _defensive_card(outlook: Outlook, suit: Suit) -> Card:
    held = of_suit(suit, outlook.mine)
    top = held[-1]
    if outlook.can_ruff(after(outlook.turn, 2), suit) and not outlook.is_master(top):
        return held[0]
    is_started = any(led is suit for _, led in outlook.leads)
    cashes = outlook.is_master(top) and (outlook.trump is not None or is_started)
    if cashes or len(held) <= 2 or _has_sequence(outlook, held):
        return top
    return held[max(0, len(held) - 4)]
