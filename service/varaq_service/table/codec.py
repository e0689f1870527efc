"""Tables and events as bytes: MessagePack, behind one byte that gives the format."""

from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, msgpack
from msgspec.msgpack import Decoder, Encoder

from varaq_service.cards.game import AnyGame
from varaq_service.games.registry import RULESETS
from varaq_service.table.events import COMMON_EFFECTS, AnyEvent, Event
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Snapshot

T = TypeVar("T")

FORMAT = 2

_ENCODER = Encoder()
_SETUP = Decoder(Setup)


class TooNew(Exception):
    """A later release wrote this, so only such a release can serve it."""


def encode(value: Struct, format: int = 1) -> bytes:
    """A set-up is read first, so its format keeps earlier releases from the rest of its game."""
    return format.to_bytes() + _ENCODER.encode(value)


def decode(kind: type[T], data: bytes) -> T:
    return msgpack.decode(_body(data), type=kind)


def decode_setup(data: bytes) -> Setup:
    setup = _SETUP.decode(_body(data))
    if setup.ruleset not in RULESETS:
        raise TooNew(f"the game {setup.ruleset}")
    if setup.revision > RULESETS[setup.ruleset].revision:
        raise TooNew(f"revision {setup.revision} of {setup.ruleset}")
    return setup


def decode_snapshot(setup: Setup, data: bytes) -> Snapshot[AnyGame]:
    return _decoders(setup.ruleset).snapshot.decode(_body(data))


def decode_event(setup: Setup, data: bytes) -> AnyEvent:
    return _decoders(setup.ruleset).event.decode(_body(data))


def decode_game(setup: Setup, data: bytes) -> AnyGame:
    return _decoders(setup.ruleset).game.decode(_body(data))


def _body(data: bytes) -> bytes:
    if data[0] > FORMAT:
        raise TooNew(f"format {data[0]}")
    return data[1:]


class _Decoders(NamedTuple):
    snapshot: Decoder[Snapshot[AnyGame]]
    event: Decoder[AnyEvent]
    game: Decoder[AnyGame]


@cache
def _decoders(name: str) -> _Decoders:
    ruleset = RULESETS[name]
    game: Any = reduce(or_, ruleset.forms)
    effect: Any = reduce(or_, (*COMMON_EFFECTS, *ruleset.effects))
    return _Decoders(Decoder(Snapshot[game]), Decoder(Event[effect]), Decoder(game))
