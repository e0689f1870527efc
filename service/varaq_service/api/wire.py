"""Reads a binary request strictly. Protobuf itself would keep what it does not know."""

import math
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.struct_pb2 import Struct, Value
from google.protobuf.timestamp_pb2 import Timestamp
from google.protobuf.unknown_fields import UnknownFieldSet

from varaq_service.api.sizes import LARGEST_REQUEST, check_size
from varaq_service.app.fields import DEEPEST_STRUCT
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.cards.words import quoted

MessageT = TypeVar("MessageT", bound=Message)

_YEARS_1_TO_9999 = range(-62_135_596_800, 253_402_300_800)


def read_request(kind: type[MessageT], data: bytes) -> MessageT:
    try:
        request = kind.FromString(data)
    except DecodeError:
        raise InvalidRequest("", f"the request is not a valid {kind.DESCRIPTOR.name}") from None
    if len(data) > LARGEST_REQUEST:
        check_size(len(data) - len(getattr(request, "pbn", "").encode()))
    refuse_the_unknown(request)
    return request


def refuse_the_unknown(message: Message, path: str = "") -> None:
    if len(unknown := UnknownFieldSet(message)):
        raise InvalidRequest(f"{path}{unknown[0].field_number}", "is not a known field number")
    for field in _compound_fields(message.DESCRIPTOR):
        value = getattr(message, field.name)
        if field.is_repeated:
            for index, item in enumerate(value):
                _check(field, item, f"{path}{field.name}[{index}]")
        elif field.enum_type or message.HasField(field.name):
            _check(field, value, path + field.name)


def _check(field: FieldDescriptor, value: Message | int, path: str) -> None:
    if isinstance(value, Struct):
        check_struct(value, path)
    elif isinstance(value, Timestamp) and not _is_a_time(value):
        raise InvalidRequest(path, "must be a time in the years 1 to 9999")
    elif isinstance(value, Message):
        refuse_the_unknown(value, f"{path}.")
    elif field.enum_type and value not in field.enum_type.values_by_number:
        raise InvalidRequest(path, f"has the unknown value {value}")


def _is_a_time(time: Timestamp) -> bool:
    return time.seconds in _YEARS_1_TO_9999 and 0 <= time.nanos < 1_000_000_000


def check_struct(struct: Struct, path: str) -> None:
    """Refuse what JSON cannot hold, and nesting that a reply could not carry back."""
    for key, value in struct.fields.items():
        _check_values([value], f"{path}.{quoted(key)[1:-1]}", DEEPEST_STRUCT - 1)


def _check_values(values: Iterable[Value], path: str, depth_left: int) -> None:
    for value in values:
        if not math.isfinite(value.number_value):
            raise InvalidRequest(path, "must hold only finite numbers")
        if value.WhichOneof("kind") in ("struct_value", "list_value"):
            if not depth_left:
                raise InvalidRequest(path, f"may be nested {DEEPEST_STRUCT} deep at most")
            _check_values(value.struct_value.fields.values(), path, depth_left - 1)
            _check_values(value.list_value.values, path, depth_left - 1)


@cache
def _compound_fields(message: Descriptor) -> list[FieldDescriptor]:
    return [
        field
        for field in message.fields
        if field.enum_type or (field.message_type and not is_map(field))
    ]


def is_map(field: FieldDescriptor) -> bool:
    return field.message_type is not None and field.message_type.GetOptions().map_entry
