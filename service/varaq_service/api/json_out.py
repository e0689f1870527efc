"""Writes a reply as proto JSON, with defaults printed.

It gives what `json_format` gives, several times faster, by preparing once for each message type.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import itemgetter, methodcaller
from typing import Any

import msgspec
from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.struct_pb2 import Struct

import varaq
from varaq import v1 as pb
from varaq_service.api.wire import is_map
from varaq_service.app.views.pieces import REMEMBERED, Pieced

Convert = Callable[[Any], Any]
Members = dict[str, Any]

# A larger piece is a list of moves or a deal, and is seldom seen twice.
_LARGEST_REMEMBERED = 512


def to_json(reply: Message | Pieced) -> bytes:
    if not isinstance(reply, Pieced):
        return msgspec.json.encode(_converter(reply.DESCRIPTOR)(reply))
    members = _joined(reply.kind, reply.pieces)
    if reply.state:
        members["state"] = _joined(pb.State.DESCRIPTOR, reply.state)
    return msgspec.json.encode(members)


def _joined(kind: Descriptor, pieces: Sequence[bytes]) -> Members:
    """A list can be spread over several pieces. Any other field is whole in one."""
    members = _defaults(kind).copy()
    for piece in pieces:
        read = _remembered_members if len(piece) <= _LARGEST_REMEMBERED else _members
        for name, value in read(kind, piece):
            members[name] = members[name] + value if type(value) is tuple else value
    return members


def _members(kind: Descriptor, piece: bytes) -> list[tuple[str, object]]:
    """The fields that a piece sets. A list is a tuple of one item, which is all of its own."""
    members: list[tuple[str, object]] = []
    plans = _plans(kind)
    for field, content in GetMessageClass(kind).FromString(piece).ListFields():
        name, change = plans[field]
        text = msgspec.json.encode(change(content) if change else content)
        is_list = text.startswith(b"[")
        members.append((name, (msgspec.Raw(text[1:-1]),) if is_list else msgspec.Raw(text)))
    return members


_remembered_members = lru_cache(maxsize=2 * REMEMBERED)(_members)


@cache
def _converter(message: Descriptor) -> Convert:
    if message is Struct.DESCRIPTOR:
        return varaq.as_dict
    if message is Packed.DESCRIPTOR:
        return MessageToDict
    if message.file.package == "google.protobuf":
        return methodcaller("ToJsonString")
    defaults, plans = _defaults(message), _plans(message)

    def convert(value: Message) -> dict[str, Any]:
        members = defaults.copy()
        for field, content in value.ListFields():
            name, change = plans[field]
            members[name] = change(content) if change else content
        return members

    return convert


@cache
def _plans(message: Descriptor) -> dict[FieldDescriptor, tuple[str, Convert | None]]:
    return {field: (field.json_name, _field_converter(field)) for field in message.fields}


@cache
def _defaults(message: Descriptor) -> Members:
    return {field.json_name: _default(field) for field in message.fields if not field.has_presence}


def _default(field: FieldDescriptor) -> object:
    if field.is_repeated:
        return {} if is_map(field) else ()
    return field.enum_type.values_by_number[0].name if field.enum_type else field.default_value


def _field_converter(field: FieldDescriptor) -> Convert | None:
    if is_map(field):
        return dict
    one: Convert | None = None
    if field.message_type:
        one = _converter(field.message_type)
    elif field.enum_type:
        one = {value.number: value.name for value in field.enum_type.values}.__getitem__
    if not field.is_repeated:
        return one
    return (lambda items: list(map(one, items[:]))) if one else itemgetter(slice(None))
