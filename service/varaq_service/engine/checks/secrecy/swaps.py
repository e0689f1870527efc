"""Finds the cards of a deck that a viewer has not seen, and changes them about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from varaq_service.cards.effects import CardsMoved, CardsShown
from varaq_service.cards.piles import DECK, Place
from varaq_service.engine.checks.secrecy.audience import effects_of_the_deal, sees
from varaq_service.table.events import AnyEvent

_PAIRS = 4


def unseen_cards(
    deck: Sequence[str], events: Sequence[AnyEvent], viewer: int | None
) -> dict[int, Place]:
    """By position in the deck, each card that a deal's events have not shown, and where it lies.

    Among equal cards this is a guess. A wrong one only wastes a try, since the viewer sees it.
    """
    lying = defaultdict[tuple[Place, str], list[int]](list)
    for position, card in enumerate(deck):
        lying[DECK, card].append(position)
    seen: set[int] = set()
    for effect in (effect for event in events for effect in effects_of_the_deal(event)):
        if isinstance(effect, CardsMoved):
            for card in effect.cards:
                equals = lying[effect.source, card]
                position = min(equals, key=lambda each: (each not in seen, each))
                equals.remove(position)
                lying[effect.destination, card].append(position)
                if sees(viewer, effect):
                    seen.add(position)
        elif isinstance(effect, CardsShown) and sees(viewer, effect):
            for card, count in Counter(effect.cards).items():
                seen.update(sorted(lying[effect.place, card], key=seen.__contains__)[-count:])
    return {n: place for (place, _), equals in lying.items() for n in equals if n not in seen}


def swapped_decks(deck: Sequence[str], unseen: list[int], chance: Random) -> Iterator[list[str]]:
    """All of those cards mixed up; then ever fewer, since the moves made can rule a swap out."""
    if len({deck[position] for position in unseen}) < 2:
        return
    size, sizes = len(unseen), [2] * _PAIRS
    while size > 2:
        sizes.insert(-_PAIRS, size)
        size //= 3
    for size in sizes:
        ring, other = chance.sample(unseen, size), list(deck)
        for position, source in zip(ring, [*ring[1:], ring[0]], strict=True):
            other[position] = deck[source]
        if other != list(deck):
            yield other
