"""Writes a reply as proto JSON, with defaults printed.

It gives what `json_format` gives, several times faster, by preparing once for each message type.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter, methodcaller
from typing import Any

import msgspec
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

import varaq
from varaq import v1 as pb
from varaq_service.api.wire import is_map

Convert = Callable[[Any], Any]

_REMEMBERED_PARTS = 512


def to_json(message: Message) -> bytes:
    return msgspec.json.encode(_converter(message.DESCRIPTOR)(message))


@cache
def _converter(message: Descriptor) -> Convert:
    if message is Struct.DESCRIPTOR:
        return varaq.as_dict
    if message.file.package == "google.protobuf":
        return methodcaller("ToJsonString")
    printed = [field for field in message.fields if not field.has_presence]
    defaults = {field.json_name: _default(field) for field in printed}
    plans = {field: (field.json_name, _field_converter(field)) for field in message.fields}

    def convert(value: Message) -> dict[str, Any]:
        members = defaults.copy()
        for field, content in value.ListFields():
            name, change = plans[field]
            members[name] = change(content) if change else content
        return members

    return convert


def _remembering(convert: Convert) -> Convert:
    """Most parts of a state are the same for every viewer, and from one move to the next."""
    known: dict[bytes, msgspec.Raw] = {}

    def recall(part: Message) -> msgspec.Raw:
        wire = part.SerializeToString()
        if (text := known.get(wire)) is None:
            if len(known) >= _REMEMBERED_PARTS:
                known.clear()
            text = known[wire] = msgspec.Raw(msgspec.json.encode(convert(part)))
        return text

    return recall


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
        if (
            field.containing_type is pb.State.DESCRIPTOR
            or field.message_type is pb.Event.DESCRIPTOR
        ):
            one = _remembering(one)
    elif field.enum_type:
        one = {value.number: value.name for value in field.enum_type.values}.__getitem__
    if not field.is_repeated:
        return one
    return (lambda items: list(map(one, items[:]))) if one else itemgetter(slice(None))
