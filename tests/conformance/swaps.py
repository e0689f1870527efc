"""Plays a game again with the cards that a viewer has not seen changed about."""

from tests.support.tables import open_table
from varaq_service.app.views.events import event_message
from varaq_service.cards.effects import CardsMoved, DealEnded
from varaq_service.cards.refusals import Refusal
from varaq_service.cards.tricks import TRICK


def first_deals_length(played):
    """In versions. A deal's score can rightly depend on every card, so this stops short of it."""
    ends = [e.version for e in played.events if any(isinstance(x, DealEnded) for x in e.effects)]
    return min([*ends, len(played.events) + 1]) - 1


def swappable(deck, seen):
    """The unseen cards that can trade names with another, and leave the pack as it was."""
    unseen = sorted(set(deck) - seen)
    copies = [deck.count(card) for card in unseen]
    return [card for card in unseen if copies.count(deck.count(card)) > 1]


def seen_by(viewer, played, upto):
    """The cards that the viewer has had before its eyes. Events' own marks are not trusted."""
    # Being on turn can tell of the card that must come next, such as a forced opening lead.
    seen = {word for event in played.events[upto : upto + 1] for word in public_words(event)}
    for table, event in zip(played.tables[:upto], played.events, strict=False):
        seen |= {card for pile in table.game.piles(viewer) for card in pile.cards}
        seen |= set(event_message(event, viewer).move.split())
        for effect in event_message(event, "all").effects:
            # A card can be played and swept up within one event.
            if effect.cards_moved.destination.name in ("trick", "completed"):
                seen |= set(effect.cards_moved.cards)
    return seen


def public_words(event):
    return (event.public_move or event.move).split()


def seen_done(event):
    """The move, and each card played with it: the rules may play one for a hand that none sees."""
    moved = [effect for effect in event.effects if isinstance(effect, CardsMoved)]
    return public_words(event), [each.cards for each in moved if each.destination == TRICK]


def swaps_of(hidden, chance):
    """All of them mixed up, if the moves allow; else any two."""
    if len(hidden) > 1:
        yield dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
        for _ in range(20):
            one, other = chance.sample(hidden, 2)
            yield {one: other, other: one}


def replayed(variant, deck, moves, swap, on_version=lambda table: None):
    """The table after those moves. None if the swap rules one out."""
    try:
        offline = open_table(variant.request(decks=[{"cards": [swap.get(c, c) for c in deck]}]))
        on_version(offline.table)
        for event in moves:
            text = " ".join(swap.get(word, word) for word in event.move.split())
            if seen_done(offline.move(event.seat, text)) != seen_done(event):
                return None
            on_version(offline.table)
    except Refusal:
        return None
    return offline
