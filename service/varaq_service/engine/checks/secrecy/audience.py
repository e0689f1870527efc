"""Who sees the cards of an effect."""

from varaq_service.cards.effects import CardsMoved, CardsShown, DealStarted, Effect
from varaq_service.table.events import AnyEvent


def sees(viewer: int | None, effect: CardsMoved | CardsShown) -> bool:
    return effect.seen_by is None or viewer in effect.seen_by


def starts_a_deal(event: AnyEvent) -> bool:
    return any(isinstance(effect, DealStarted) for effect in event.effects)


def effects_of_the_deal(event: AnyEvent) -> list[Effect]:
    """Less those of a deal that the event ends, whose cards are no longer secret."""
    starts = [n for n, effect in enumerate(event.effects) if isinstance(effect, DealStarted)]
    return event.effects[starts[-1] + 1 :] if starts else event.effects
