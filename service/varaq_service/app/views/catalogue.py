"""Describes the games and their options."""

from functools import cache

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from varaq import v1 as pb
from varaq_service.app.contract import comment
from varaq_service.app.views.options import Bounds, bounds, rules_message
from varaq_service.games.registry import RULESETS
from varaq_service.games.ruleset import AnyRuleset


@cache
def catalogue() -> pb.ListRulesetsResponse:
    return pb.ListRulesetsResponse(rulesets=map(_describe, RULESETS.values()))


def _describe(ruleset: AnyRuleset) -> pb.Ruleset:
    usual = ruleset.new_game(ruleset.options(), None)
    rules = rules_message(ruleset.name, usual.options)
    defaults = getattr(rules, ruleset.name)
    return pb.Ruleset(
        name=ruleset.name,
        title=ruleset.title,
        summary=ruleset.summary,
        min_players=ruleset.players[0],
        max_players=ruleset.players[-1],
        default_players=usual.players,
        defaults=rules,
        options=[
            _describe_option(field, defaults, bounds(ruleset).get(field.name))
            for field in defaults.DESCRIPTOR.fields
        ],
    )


def _describe_option(
    field: FieldDescriptor, defaults: Message, limits: Bounds | None
) -> pb.RuleOption:
    default = getattr(defaults, field.name)
    option = pb.RuleOption(name=field.name, description=comment(field.full_name))
    if field.enum_type:
        option.type = pb.RULE_OPTION_TYPE_ENUM
        option.default_value = field.enum_type.values_by_number[default].name
        option.values.extend(value.name for value in field.enum_type.values if value.number)
    elif limits is None:
        option.type = pb.RULE_OPTION_TYPE_BOOLEAN
        option.default_value = str(default).lower()
    else:
        option.type = pb.RULE_OPTION_TYPE_INTEGER
        option.default_value = str(default) if defaults.HasField(field.name) else ""
        option.values.extend(map(str, limits.only))
        option.MergeFrom(pb.RuleOption(minimum=limits.least or 0, maximum=limits.most))
    return option
