"""What a move brings about. A game adds effects of its own by subclassing `Effect`.

A built-in effect is sent as the proto message of the same name, field for field, and a plug-in's as
`Effect.custom`. Effects are stored by class name and field position, so rename none, and add fields
only at the end, with defaults.
"""

from typing import Any

from msgspec import Struct, StructMeta

from varaq_service.cards.piles import Place

Audience = tuple[int, ...] | None
"""The seats that may see some cards. None is everyone, spectators included."""

EVERYONE: Audience = None
NOBODY: Audience = ()


class _StoredApart(StructMeta):
    """Tags a plug-in's effects, so that they may share a name with any of ours, now or later."""

    def __new__(
        cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **options: Any
    ) -> "_StoredApart":
        if not namespace.get("__module__", "").startswith("varaq_service."):
            options.setdefault("tag", f"custom:{name}")
        return super().__new__(cls, name, bases, namespace, **options)


class Effect(Struct, metaclass=_StoredApart, frozen=True, array_like=True, tag=True):
    pass


class CardsMoved(Effect, frozen=True):
    source: Place
    destination: Place
    cards: tuple[str, ...]
    seen_by: Audience = EVERYONE


class CardsShown(Effect, frozen=True):
    place: Place
    cards: tuple[str, ...]
    seen_by: Audience = EVERYONE


class DealStarted(Effect, frozen=True):
    deal: int
    dealer: int
    deck: tuple[str, ...]


class TrickWon(Effect, frozen=True):
    seat: int
    cards: tuple[str, ...]


class PointsScored(Effect, frozen=True):
    seats: tuple[int, ...]
    points: int
    reason: str
    description: str


class DealEnded(Effect, frozen=True):
    deal: int
    scores: tuple[int, ...]
