"""Reads a plug-in's options from JSON values, naming the field of any that will not do."""

from typing import Any

import msgspec
from msgspec import Struct, inspect, structs

from varaq_service.app import fields
from varaq_service.app.views.wire.bounds import bare, bounds_of, fields_of
from varaq_service.app.views.wire.struct_out import enum_text
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.cards.words import counted, listed, quoted

_LONGEST_TEXT = 1024
_MOST_CHOICES_LISTED = 16


def read_struct(struct: type[Struct], given: object, path: str) -> Struct:
    kinds = {field.name: field.type for field in fields_of(struct)}
    if not isinstance(given, dict):
        raise InvalidRequest(path, "must be an object")
    if unknown := sorted(given.keys() - kinds.keys()):
        known = f"those are {listed(list(kinds))}" if kinds else "there are none"
        raise InvalidRequest(f"{path}.{quoted(unknown[0])[1:-1]}", f"is not an option: {known}")
    values = {}
    for field in structs.fields(struct):
        name, place = field.name, f"{path}.{field.name}"
        # As elsewhere in JSON, null asks for the default, unless the option can itself be None.
        if given.get(name) is not None or (name in given and _allows_none(kinds[name])):
            values[name] = _within_limits(_read(kinds[name], given[name], place), field.type, place)
        elif field.required:
            raise InvalidRequest(place, "must be given")
    try:
        return struct(**values)
    except ValueError as error:  # from its `__post_init__`
        raise InvalidRequest(path, f"will not do: {error}") from None


def choices_of(kind: inspect.Type) -> dict[str, Any]:
    """The values of an enum or a `Literal` of texts, by how they are written. Otherwise none."""
    kind = bare(kind)
    if isinstance(kind, inspect.EnumType):
        return {enum_text(member): member for member in kind.cls}
    if isinstance(kind, inspect.LiteralType):
        texts = {value: value for value in kind.values if isinstance(value, str)}
        return texts if set(kind.values) <= {*texts, None} else {}
    return {}


def _allows_none(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _allows_none(kind.type)
    if isinstance(kind, inspect.LiteralType):
        return None in kind.values
    return isinstance(kind, inspect.UnionType) and kind.includes_none


def _read(kind: inspect.Type, value: object, path: str) -> object:
    if value is None and _allows_none(kind):
        return None
    if bounds := bounds_of(kind):
        return bounds.check(path, _of_type(int, value, path, "a whole number"))
    if choices := choices_of(kind):
        return _choose(choices, value, path)
    match bare(kind):
        case inspect.BoolType():
            return _of_type(bool, value, path, "true or false")
        case inspect.StrType(max_length=longest):
            return fields.text(path, _of_type(str, value, path, "text"), longest or _LONGEST_TEXT)
        case inspect.StructType(cls=struct):
            return read_struct(struct, value, path)
        case inspect.VarTupleType() | inspect.TupleType() as sequence:
            return _read_tuple(sequence, _of_type(list, value, path, "a list"), path)
    return value


def _read_tuple(
    kind: inspect.VarTupleType | inspect.TupleType, items: list[object], path: str
) -> tuple[object, ...]:
    kinds = (
        kind.item_types if isinstance(kind, inspect.TupleType) else [kind.item_type] * len(items)
    )
    if len(items) != len(kinds):
        raise InvalidRequest(path, f"must have {counted(len(kinds), 'item')}, not {len(items)}")
    return tuple(_read(kinds[n], item, f"{path}[{n}]") for n, item in enumerate(items))


def _choose(choices: dict[str, Any], value: object, path: str) -> object:
    if not isinstance(value, str) or value not in choices:
        names = list(choices)
        if len(names) > _MOST_CHOICES_LISTED:
            names[3:] = ["another that ListRulesets gives"]
        raise InvalidRequest(path, f"must be {listed(names, 'or')}")
    return choices[value]


def _of_type(kind: type, value: object, path: str, wanted: str) -> Any:
    if type(value) is not kind:
        raise InvalidRequest(path, f"must be {wanted}")
    return value


def _within_limits(value: object, annotation: Any, path: str) -> object:
    """Applies the rest of its `Meta`, such as a pattern or a length, as a stored game's will be."""
    try:
        return msgspec.convert(value, annotation)
    except msgspec.ValidationError as error:
        raise InvalidRequest(path, f"will not do: {str(error)[:200]}") from None
