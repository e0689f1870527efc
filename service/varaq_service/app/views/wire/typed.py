"""The wire adapter of a built-in game, which has proto messages of its own."""

from typing import Any

import msgspec
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from msgspec import Struct, structs

from varaq import v1 as pb
from varaq_service.app.contract import comment
from varaq_service.app.views.wire.adapter import WireAdapter
from varaq_service.app.views.wire.bounds import bounds_of, fields_of
from varaq_service.games.ruleset import AnyRuleset


class TypedAdapter(WireAdapter):
    def __init__(self, ruleset: AnyRuleset) -> None:
        super().__init__(ruleset)
        assert ruleset.details is not None
        self._field = ruleset.name
        self._details_message = ruleset.details
        self._bounds = {
            option.name: bounds._replace(least=bounds.least or 0)
            for option in fields_of(ruleset.options)
            if (bounds := bounds_of(option.type))
        }

    def read_options(self, rules: pb.Rules) -> Struct:
        given = {
            field.name: value
            for field, value in getattr(rules, self._field).ListFields()
            if value or not field.enum_type  # an enum's zero asks for the default
        }
        for option, bounds in self._bounds.items():
            if option in given:
                bounds.check(f"rules.{self._field}.{option}", given[option])
        options: Struct = msgspec.convert(given, self.ruleset.options)
        return options

    def new_rules_message(self, options: Struct) -> pb.Rules:
        values = structs.asdict(options).items()
        rules: dict[str, Any] = {
            self._field: {k: value for k, value in values if value is not None}
        }
        return pb.Rules(**rules)

    def options_as_json(self, options: Struct) -> dict[str, Any]:
        return MessageToDict(getattr(self.rules_message(options), self._field))

    def describe_options(self, defaults: Struct) -> list[pb.RuleOption]:
        message = getattr(self.rules_message(defaults), self._field)
        return [self._describe(field, message) for field in message.DESCRIPTOR.fields]

    def _describe(self, field: FieldDescriptor, defaults: Message) -> pb.RuleOption:
        default = getattr(defaults, field.name)
        option = pb.RuleOption(name=field.name, description=comment(field.full_name))
        if field.enum_type:
            option.type = pb.RULE_OPTION_TYPE_ENUM
            option.default_value = field.enum_type.values_by_number[default].name
            option.values.extend(value.name for value in field.enum_type.values if value.number)
        elif bounds := self._bounds.get(field.name):
            option.MergeFrom(bounds.describe())
            option.default_value = str(default) if defaults.HasField(field.name) else ""
        else:
            option.type = pb.RULE_OPTION_TYPE_BOOLEAN
            option.default_value = str(default).lower()
        return option

    def write_details(self, details: object, state: pb.State) -> None:
        getattr(state, self._field).CopyFrom(self._details_message(details))
