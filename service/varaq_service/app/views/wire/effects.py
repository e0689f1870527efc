"""Which field of `Effect` carries each class of effect. A name alone never decides it."""

import re

from varaq import v1 as pb
from varaq_service.app.views.wire.struct_out import write_struct
from varaq_service.cards.effects import Effect
from varaq_service.games.registry import RULESETS
from varaq_service.table.events import COMMON_EFFECTS

_FIELD_OF_MESSAGE = {
    field.message_type.name: field.name
    for field in pb.Effect.DESCRIPTOR.fields
    if field.message_type
}
_BUILT_IN: list[type[Effect]] = [*COMMON_EFFECTS]
_BUILT_IN += [kind for ruleset in RULESETS.values() for kind in ruleset.effects]

TYPED_FIELDS = {kind: _FIELD_OF_MESSAGE[kind.__name__] for kind in _BUILT_IN}


def write_custom(effect: Effect, message: pb.Effect) -> None:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", type(effect).__name__)
    message.custom.name = words.lower()
    write_struct(effect, message.custom.fields)
