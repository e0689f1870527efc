"""Writes a plug-in's options, details or effect as a `Struct`, with its Python field names."""

import math
from collections.abc import Mapping
from enum import Enum
from typing import Any

from google.protobuf import struct_pb2
from msgspec import Struct, structs

from varaq_service.app.fields import DEEPEST_STRUCT
from varaq_service.telemetry.logs import Explained

_LARGEST_EXACT = 2**53


class Unsendable(Explained):
    """A field holds what JSON cannot."""


def write_struct(value: object, target: struct_pb2.Struct) -> None:
    members = _plain(value, type(value).__name__, DEEPEST_STRUCT)
    if not isinstance(members, dict):
        raise Unsendable(f"details must be a struct, a dict or None, not {type(value).__name__}")
    target.Clear()
    target.SetInParent()
    target.update(members)


def enum_text(member: Enum) -> str:
    """Its value if that is text, as a card's is. Otherwise its name, which says more."""
    return member.value if isinstance(member.value, str) else str(member.name).lower()


def _plain(value: object, path: str, depth_left: int) -> Any:
    if isinstance(value, Enum):
        return enum_text(value)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int | float):
        if abs(value) > _LARGEST_EXACT or math.isnan(value):
            raise Unsendable(f"{path} is NaN or beyond 2**53, which JSON cannot hold")
        return value
    if not depth_left:
        raise Unsendable(f"{path} is nested more than {DEEPEST_STRUCT} deep")
    if isinstance(value, Struct):
        members = structs.asdict(value).items()
        return {name: _plain(member, f"{path}.{name}", depth_left - 1) for name, member in members}
    if isinstance(value, Mapping):
        return {
            _key(key, path): _plain(member, f"{path}[]", depth_left - 1)
            for key, member in value.items()
        }
    if isinstance(value, set | frozenset):
        value = sorted(value)  # or its order would differ between processes
    if isinstance(value, list | tuple):
        return [_plain(item, f"{path}[]", depth_left - 1) for item in value]
    raise Unsendable(f"{path} is a {type(value).__name__}, which cannot be sent as JSON")


def _key(key: object, path: str) -> str:
    if isinstance(key, Enum):
        return enum_text(key)
    if not isinstance(key, str | int):
        raise Unsendable(f"{path} has a {type(key).__name__} as a key, which JSON cannot")
    return str(key)
