"""Reads a request from proto JSON or a query string. Unlike `json_format`, it names the field."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import msgspec
from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.struct_pb2 import Struct
from google.protobuf.timestamp_pb2 import Timestamp

from varaq_service.api.sizes import LARGEST_REQUEST, check_size
from varaq_service.api.wire import check_struct, is_map
from varaq_service.app.fields import DEEPEST_STRUCT, struct_size
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.cards.words import listed, quoted

Fields = dict[str, Any]

DURATION = r"-?[0-9]{1,12}(\.[0-9]{1,9})?s"
_INTEGER = re.compile(r"-?[0-9]{1,20}")
_INT32 = range(-(2**31), 2**31)


class _WithPbn(msgspec.Struct):
    """Finds how much of a body is PBN, and builds nothing of the rest."""

    pbn: msgspec.Raw = msgspec.Raw()


def from_body(message: Descriptor, body: bytes) -> Fields:
    """Keyword arguments for the message's class."""
    body = body.removeprefix(b"\xef\xbb\xbf")
    try:
        if len(body) > LARGEST_REQUEST:
            pbn = msgspec.json.decode(body, type=_WithPbn).pbn
            check_size(len(body) - (len(pbn) if bytes(pbn).startswith(b'"') else 0))
        document = msgspec.json.decode(body.strip() or b"{}")
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        cause = error if isinstance(error, msgspec.MsgspecError) else "it cannot be decoded"
        raise InvalidRequest("", f"the body must be JSON in UTF-8: {cause}") from None
    if not isinstance(document, dict):
        raise InvalidRequest("", "the body must be a JSON object")
    return _message(message, document.items(), "")


def from_query(message: Descriptor, parameters: Iterable[tuple[str, str]]) -> Fields:
    def typed(name: str, text: str) -> object:
        field = _fields_by_name(message).get(name)
        is_flag = field is not None and field.type == FieldDescriptor.TYPE_BOOL
        return {"true": True, "false": False}.get(text.lower(), text) if is_flag else text

    return _message(message, [(name, typed(name, text)) for name, text in parameters], "")


@cache
def _fields_by_name(message: Descriptor) -> dict[str, FieldDescriptor]:
    return {name: field for field in message.fields for name in (field.name, field.json_name)}


def _message(message: Descriptor, members: Iterable[tuple[str, object]], prefix: str) -> Fields:
    fields: Fields = {}
    taken: dict[str, str] = {}
    for name, value in members:
        field = _fields_by_name(message).get(name)
        if field is None:
            known = listed([each.json_name for each in message.fields] or ["none"])
            raise InvalidRequest(prefix + quoted(name)[1:-1], f"is not a field: those are {known}")
        if value is None:
            continue
        path, slot = prefix + field.name, (field.containing_oneof or field).name
        if slot in taken:
            clash = "twice" if taken[slot] == field.name else f"with {taken[slot]}"
            raise InvalidRequest(path, f"cannot be given {clash}")
        taken[slot] = field.name
        fields[field.name] = (_collection if field.is_repeated else _value)(field, value, path)
    return fields


def _collection(field: FieldDescriptor, value: object, path: str) -> object:
    if is_map(field):
        if not isinstance(value, dict) or not all(isinstance(v, str) for v in value.values()):
            raise InvalidRequest(path, "must be an object whose values are strings")
        return value
    if not isinstance(value, list):
        raise InvalidRequest(path, "must be a list")
    return [_value(field, item, f"{path}[{index}]") for index, item in enumerate(value)]


def _value(field: FieldDescriptor, value: object, path: str) -> object:
    if field.type == FieldDescriptor.TYPE_STRING:
        return _of_type(str, value, path, "a string")
    if field.type == FieldDescriptor.TYPE_BOOL:
        return _of_type(bool, value, path, "true or false")
    if field.enum_type:
        for known in field.enum_type.values:
            if value == known.name or (type(value) is int and value == known.number):
                return known.number
        names = [known.name for known in field.enum_type.values if known.number]
        raise InvalidRequest(path, f"must be {listed(names, 'or')}")
    if read := _WELL_KNOWN.get(field.message_type):
        return read(value, path)
    if field.message_type:
        members = _of_type(dict, value, path, "an object").items()
        return _message(field.message_type, members, f"{path}.")
    return integer(value, path)


def _of_type(kind: type, value: object, path: str, wanted: str) -> Any:
    if not isinstance(value, kind):
        raise InvalidRequest(path, f"must be {wanted}")
    return value


def integer(value: object, path: str) -> int:
    is_text = isinstance(value, str) and _INTEGER.fullmatch(value)
    if isinstance(value, str | float) and (
        is_text or (isinstance(value, float) and value % 1 == 0)
    ):
        value = int(value)
    if type(value) is not int or value not in _INT32:
        raise InvalidRequest(path, "must be a whole number that fits in 32 bits")
    return value


def _duration(value: object, path: str) -> Duration:
    if not isinstance(value, str) or not re.fullmatch(DURATION, value):
        raise InvalidRequest(path, 'must be a duration in seconds, such as "30s" or "0.5s"')
    duration = Duration()
    try:
        duration.FromJsonString(value)
    except ValueError:
        raise InvalidRequest(path, "is too long a duration") from None
    return duration


def _timestamp(value: object, path: str) -> Timestamp:
    try:
        return json_format.ParseDict(_of_type(str, value, path, "a string"), Timestamp())
    except json_format.ParseError:
        raise InvalidRequest(path, 'must be a time such as "2030-01-31T18:00:00Z"') from None


def _struct(value: object, path: str) -> Struct:
    members = _of_type(dict, value, path, "an object")
    try:
        struct_size(path, len(msgspec.json.encode(members)))
        struct = json_format.ParseDict(members, Struct())
    except (json_format.ParseError, OverflowError, RecursionError):
        problem = f"must be nested {DEEPEST_STRUCT} deep at most, and hold only finite numbers"
        raise InvalidRequest(path, problem) from None
    check_struct(struct, path)
    return struct


_WELL_KNOWN: dict[object, Callable[[object, str], object]] = {
    Duration.DESCRIPTOR: _duration,
    Struct.DESCRIPTOR: _struct,
    Timestamp.DESCRIPTOR: _timestamp,
}
