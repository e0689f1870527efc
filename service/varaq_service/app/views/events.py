"""Stored events as one viewer may see them. This only filters: it never runs rules."""

from typing import Any, Literal

from msgspec import Struct, structs

from varaq import v1 as pb
from varaq_service.app.views.wire.effects import TYPED_FIELDS, write_custom
from varaq_service.cards.effects import CardsMoved, CardsShown, DealStarted, Effect
from varaq_service.table.events import AnyEvent, SeatJoined

Eyes = int | None | Literal["all"]
"""A seat, a spectator, or the record of an ended game, from which nothing is hidden."""


def event_message(event: AnyEvent, eyes: Eyes) -> pb.Event:
    whole = event.public_move is None or eyes in (event.seat, "all")
    message = pb.Event(
        version=event.version,
        seat=event.seat,
        move=event.move if whole else event.public_move or "",
        cause=pb.Cause.ValueType(event.cause),
    )
    message.time.seconds, message.time.nanos = event.time // 1000, event.time % 1000 * 1_000_000
    for effect in event.effects:
        if field := TYPED_FIELDS.get(type(effect)):
            message.effects.add(**{field: _visible(effect, eyes)})
        else:
            write_custom(effect, message.effects.add())
    return message


def is_privy(seat: int, event: AnyEvent) -> bool:
    """Whether the seat may see more of the event than a spectator does."""
    return (event.public_move is not None and seat == event.seat) or any(
        isinstance(effect, CardsMoved | CardsShown) and seat in (effect.seen_by or ())
        for effect in event.effects
    )


def _visible(effect: Effect, eyes: Eyes) -> dict[str, Any]:
    fields = _fields(effect)
    if isinstance(effect, CardsMoved | CardsShown):
        audience = fields.pop("seen_by")
        if audience is not None and eyes != "all" and eyes not in audience:
            fields["hidden"] = len(fields.pop("cards"))
    elif isinstance(effect, DealStarted) and eyes != "all":
        del fields["deck"]
    elif isinstance(effect, SeatJoined) and eyes != "all":
        del fields["entropy"]  # or the last to join could help the operator to pick the deal
    return fields


def _fields(struct: Struct) -> dict[str, Any]:
    fields = structs.asdict(struct)
    for name, value in fields.items():
        if isinstance(value, Struct):
            fields[name] = _fields(value)
    return fields
