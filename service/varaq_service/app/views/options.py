"""A game's options, between its rules message and the struct that has its defaults and bounds."""

from functools import cache, lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Struct, inspect, structs

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.cards.words import listed
from varaq_service.games.registry import RULESETS
from varaq_service.games.ruleset import AnyRuleset


class Bounds(NamedTuple):
    least: int | None = None
    most: int | None = None
    only: tuple[int, ...] = ()


@cache
def bounds(ruleset: AnyRuleset) -> dict[str, Bounds]:
    """The limits on each option that is a number."""
    struct = inspect.type_info(ruleset.options)
    assert isinstance(struct, inspect.StructType)
    found = {}
    for field in struct.fields:
        for kind in field.type.types if isinstance(field.type, inspect.UnionType) else [field.type]:
            if isinstance(kind, inspect.IntType):
                found[field.name] = Bounds(kind.ge, kind.le)
            elif isinstance(kind, inspect.LiteralType):
                only = tuple(int(value) for value in kind.values if value is not None)
                found[field.name] = Bounds(min(only), max(only), only)
    return found


def read_rules(rules: pb.Rules) -> tuple[AnyRuleset, Struct]:
    name = rules.WhichOneof("game")
    if name is None:
        raise InvalidRequest("rules", f"must name a game: {listed(list(RULESETS), 'or')}")
    ruleset = RULESETS[name]
    given = {
        field.name: value
        for field, value in getattr(rules, name).ListFields()
        if value or not field.enum_type  # an enum's zero asks for the default
    }
    for option, limits in bounds(ruleset).items():
        if option in given:
            _check(f"rules.{name}.{option}", given[option], limits)
    return ruleset, msgspec.convert(given, ruleset.options)


def _check(field: str, value: int, limits: Bounds) -> None:
    if limits.only and value not in limits.only:
        raise InvalidRequest(field, f"must be {listed(limits.only, 'or')}, not {value}")
    fields.number(field, value, limits.least or 0, limits.most)


@lru_cache(maxsize=1024)
def rules_message(name: str, options: Struct) -> pb.Rules:
    """Shared between callers: copy it, and never change it."""
    values = {
        option: value for option, value in structs.asdict(options).items() if value is not None
    }
    return pb.Rules(**{name: values})  # type: ignore[arg-type]
