"""Describes a plug-in's options from their struct, well enough to build a form."""

import ast
import json
import textwrap
from contextlib import suppress
from inspect import getsource
from itertools import pairwise
from typing import Any

from msgspec import inspect

from varaq import v1 as pb
from varaq_service.app.views.wire.bounds import bare, bounds_of, fields_of
from varaq_service.app.views.wire.struct_in import choices_of


def describe(options: type, defaults: dict[str, Any]) -> list[pb.RuleOption]:
    docstrings = _docstrings(options)
    described = []
    for field in fields_of(options):
        option, default = _form_of(field.type), defaults[field.name]
        option.name = field.name
        option.description = _description(field.type) or docstrings.get(field.name, "")
        if isinstance(default, str) and option.type != pb.RULE_OPTION_TYPE_JSON:
            option.default_value = default
        elif default is not None:
            option.default_value = json.dumps(default, ensure_ascii=False)
        described.append(option)
    return described


def _form_of(kind: inspect.Type) -> pb.RuleOption:
    if bounds := bounds_of(kind):
        return bounds.describe()
    if choices := choices_of(kind):
        return pb.RuleOption(type=pb.RULE_OPTION_TYPE_ENUM, values=list(choices))
    match bare(kind):
        case inspect.BoolType():
            return pb.RuleOption(type=pb.RULE_OPTION_TYPE_BOOLEAN)
        case inspect.StrType():
            return pb.RuleOption(type=pb.RULE_OPTION_TYPE_TEXT)
    return pb.RuleOption(type=pb.RULE_OPTION_TYPE_JSON)


def _description(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.Metadata):
        return str((kind.extra_json_schema or {}).get("description", ""))
    if isinstance(kind, inspect.UnionType):
        return "".join(map(_description, kind.types))
    return ""


def _docstrings(struct: type) -> dict[str, str]:
    """The string that follows each field. Python keeps these only in the source."""
    found = {}
    for ancestor in reversed(struct.__mro__):
        with suppress(OSError, TypeError, SyntaxError):  # it has no source to be read
            definition = ast.parse(textwrap.dedent(getsource(ancestor))).body[0]
            for pair in pairwise(getattr(definition, "body", ())):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found[name] = " ".join(text.split())
    return found
