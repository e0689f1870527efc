"""Reads a game's name and its `-o` options, against what `ListRulesets` says of them."""

import json
import re
from collections.abc import Iterable
from typing import Any

import varaq
from varaq import v1 as pb
from varaq_service.cards.words import listed, quoted
from varaq_service.cli.files import UsageError

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def by_name(rulesets: Iterable[pb.Ruleset]) -> dict[str, pb.Ruleset]:
    """A plug-in goes by `custom:NAME` only where a built-in game has its name."""
    named: dict[str, pb.Ruleset] = {}
    for ruleset in sorted(rulesets, key=lambda each: each.custom):
        named[_full_name(ruleset) if ruleset.name in named else ruleset.name] = ruleset
    return named


def find_game(named: dict[str, pb.Ruleset], typed: str) -> pb.Ruleset | None:
    name = _as_identifier(typed)
    in_full = (ruleset for ruleset in named.values() if _full_name(ruleset) == name)
    return named.get(name) or next(in_full, None)


def rules_with(ruleset: pb.Ruleset, options: Iterable[str]) -> pb.Rules:
    values = dict(_read_option(ruleset, text) for text in options)
    try:
        return varaq.rules_for(_full_name(ruleset), values)
    except (OverflowError, RecursionError, UnicodeError):
        raise UsageError("an option is too large, too deeply nested, or not in UTF-8") from None


def _full_name(ruleset: pb.Ruleset) -> str:
    return varaq.game_name(ruleset.defaults) if ruleset.custom else ruleset.name


def _as_identifier(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def _read_option(ruleset: pb.Ruleset, text: str) -> tuple[str, Any]:
    typed, has_value, value = text.partition("=")
    name = _as_identifier(typed)
    option = next((option for option in ruleset.options if option.name.lower() == name), None)
    if option is None:
        names = listed([option.name for option in ruleset.options] or ["none"])
        raise UsageError(f"{ruleset.title} has no option {quoted(name)}: it has {names}")
    match option.type:
        case pb.RULE_OPTION_TYPE_TEXT if has_value:
            return option.name, value
        case pb.RULE_OPTION_TYPE_TEXT:
            raise UsageError(f"{name} takes some text, as in {name}=TEXT")
        case pb.RULE_OPTION_TYPE_JSON:
            return option.name, _json(option, value)
        case pb.RULE_OPTION_TYPE_INTEGER:
            return option.name, _whole_number(option, value.strip())
    return option.name, _choice(ruleset, option, value if has_value else "true")


def _json(option: pb.RuleOption, value: str) -> Any:
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        example = f", as in '{option.name}={option.default_value}'" if option.default_value else ""
        raise UsageError(f"{option.name} takes JSON{example}") from None


def _whole_number(option: pb.RuleOption, value: str) -> int:
    may_be_negative = option.minimum < 0 or not option.HasField("minimum")
    if not re.fullmatch(r"-?\d{1,9}" if may_be_negative else r"\d{1,9}", value):
        name = option.name
        raise UsageError(f"{name} takes a whole number, as in {name}={option.minimum}")
    return int(value)


def _choice(ruleset: pb.Ruleset, option: pb.RuleOption, value: str) -> Any:
    def short(text: str) -> str:
        """A built-in enum's values all begin with its own name."""
        return _as_identifier(text) if ruleset.custom else _as_identifier(text).rpartition("_")[2]

    if value in option.values:
        return value
    choices: dict[str, Any] = {short(full): full for full in option.values} or _SWITCHES
    if short(value) not in choices:
        raise UsageError(f"{option.name} must be {listed(list(choices), 'or')}")
    return choices[short(value)]
