"""Chooses a card for the second, third or fourth hand."""

from varaq_service.cards.card import Card, Rank, of_suit
from varaq_service.cards.tricks import winning_position
from varaq_service.games.bridge.bot.outlook import Outlook, after


def card(outlook: Outlook, playable: list[Card]) -> Card:
    trick = outlook.trick
    top = winning_position(trick, outlook.trump)
    best = trick[top]
    winners = [each for each in playable if outlook.beats(each, best)]
    chosen = None
    if winners and len(trick) == 1:
        chosen = _second_hand(outlook, winners)
    elif winners and len(trick) == 2:
        chosen = _third_hand(outlook, winners, partner_leads=top == 0)
    elif winners and top != 1:
        chosen = winners[0]
    return chosen or min(playable, key=lambda each: _worth(outlook, each))


def _holds(outlook: Outlook, winner: Card) -> bool:
    """Whether the next opponent cannot beat a card."""
    cards = outlook.possible[after(outlook.turn)]
    replies = of_suit(outlook.trick[0].suit, cards) or cards
    return not any(outlook.beats(reply, winner) for reply in replies)


def _second_hand(outlook: Outlook, winners: list[Card]) -> Card | None:
    led = outlook.trick[0]
    sure = [each for each in winners if _holds(outlook, each)]
    partner = after(outlook.turn, 2)
    behind = [] if outlook.plays_itself(partner) else of_suit(led.suit, outlook.partners)
    if any(outlook.beats(each, led) and _holds(outlook, each) for each in behind):
        # With both able to win, the honours of the shorter hand go first.
        is_shorter = len(of_suit(led.suit, outlook.mine)) < len(behind)
        return sure[0] if sure and is_shorter and sure[0].suit is led.suit else None
    if winners[0].suit is not led.suit:
        ruff = (sure or winners)[0]
        partner_ruffs = outlook.declaring and outlook.can_ruff(partner, led.suit)
        is_longer = len(winners) > len(of_suit(ruff.suit, outlook.partners))
        return None if partner_ruffs and is_longer else ruff
    if outlook.declaring and outlook.can_ruff(partner, led.suit):
        return sure[0] if sure else None
    may_be_ruffed_later = outlook.trump not in (None, led.suit)
    if sure and (outlook.declaring or len(sure) > 1 or may_be_ruffed_later):
        return sure[0]
    return (sure or winners)[0] if led.height >= Rank.TEN else None


def _third_hand(outlook: Outlook, winners: list[Card], partner_leads: bool) -> Card | None:
    led = outlook.trick[0]
    sure = [each for each in winners if _holds(outlook, each)]
    if partner_leads and _holds(outlook, led):
        return None
    if winners[0].suit is not led.suit:
        return (sure or winners)[0]
    fourth_is_hidden = outlook.is_hidden(after(outlook.turn))
    if partner_leads and led.height >= Rank.TEN and fourth_is_hidden:
        return None
    if sure:
        return (outlook.declaring and fourth_is_hidden and _finesse(outlook, winners)) or sure[0]
    high = outlook.lowest_equal(winners[-1], winners)
    adds_nothing = partner_leads and outlook.outranking(high) == outlook.outranking(led)
    return None if adds_nothing or outlook.can_ruff(after(outlook.turn), led.suit) else high


def _finesse(outlook: Outlook, winners: list[Card]) -> Card | None:
    """A card that wins if the second hand has the one honour above it, which is not due to drop."""
    suit, second = winners[0].suit, outlook.possible[after(outlook.turn, 3)]
    outstanding = len(of_suit(suit, outlook.against))
    masters = sum(map(outlook.is_master, of_suit(suit, {*outlook.mine, *outlook.partners})))
    for each in winners:
        above = outlook.outranking(each)
        if len(above) == 1 and above[0] in second and outstanding >= 2 * masters:
            return each
    return None


def _worth(outlook: Outlook, each: Card) -> float:
    """How sorry a hand would be to throw a card."""
    held = of_suit(each.suit, outlook.mine)
    if each.suit is outlook.trump:
        return 100 + each.height
    if outlook.is_master(each):
        return 50 + each.height
    guards = len(held) <= len(outlook.outranking(held[-1])) + 1 and held[-1].height >= Rank.TEN
    worth = each.height / 2 + 10 * guards
    if not outlook.declaring:
        return worth - len(held)
    longer_than_partner = len(held) > len(of_suit(each.suit, outlook.partners))
    may_come_good = (
        longer_than_partner and 2 * len(held) > len(of_suit(each.suit, outlook.against)) + 2
    )
    return worth + 8 * may_come_good + len(held) / 2
