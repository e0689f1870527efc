"""The wire adapter of a plug-in, whose options and details travel as `Struct`s."""

from typing import Any

from msgspec import Struct

import varaq
from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.app.views.wire import option_forms, struct_in
from varaq_service.app.views.wire.adapter import WireAdapter
from varaq_service.app.views.wire.struct_out import write_struct

_OPTIONS = "rules.custom.options"


class CustomAdapter(WireAdapter):
    def read_options(self, rules: pb.Rules) -> Struct:
        fields.struct_size(_OPTIONS, rules.custom.options.ByteSize())
        given = varaq.as_dict(rules.custom.options)
        return struct_in.read_struct(self.ruleset.options, given, _OPTIONS)

    def new_rules_message(self, options: Struct) -> pb.Rules:
        rules = pb.Rules(custom=pb.CustomRules(name=self.ruleset.name))
        write_struct(options, rules.custom.options)
        return rules

    def options_as_json(self, options: Struct) -> dict[str, Any]:
        return varaq.as_dict(self.rules_message(options).custom.options)

    def describe_options(self, defaults: Struct) -> list[pb.RuleOption]:
        return option_forms.describe(self.ruleset.options, self.options_as_json(defaults))

    def write_details(self, details: object, state: pb.State) -> None:
        write_struct({} if details is None else details, state.custom)
