"""Each ruleset's wire adapter. Nothing outside this package knows the oneofs of games."""

from functools import cache

from msgspec import Struct

import varaq
from varaq import v1 as pb
from varaq_service.app.views.wire.adapter import WireAdapter
from varaq_service.app.views.wire.custom import CustomAdapter
from varaq_service.app.views.wire.typed import TypedAdapter
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.cards.words import listed, quoted
from varaq_service.games import registry
from varaq_service.games.ruleset import AnyRuleset


@cache
def adapter_for(ruleset: AnyRuleset) -> WireAdapter:
    return CustomAdapter(ruleset) if ruleset.is_plugin else TypedAdapter(ruleset)


def read_rules(rules: pb.Rules) -> tuple[AnyRuleset, Struct]:
    try:
        ruleset = registry.stored_as(varaq.game_name(rules))
    except KeyError:
        raise _no_such_game(rules) from None
    return ruleset, adapter_for(ruleset).read_options(rules)


def _no_such_game(rules: pb.Rules) -> InvalidRequest:
    plugins = [each.name for each in registry.every_ruleset() if each.is_plugin]
    if rules.HasField("custom"):
        there_are = f"there are {listed(plugins)}" if plugins else "there are none"
        problem = f"is {quoted(rules.custom.name)}, which is no plug-in here: {there_are}"
        if rules.custom.name not in registry.RULESETS:
            problem += f". The built-in games are {listed(list(registry.RULESETS))}"
        return InvalidRequest("rules.custom.name", problem)
    games = [*registry.RULESETS, *(["custom"] if plugins else [])]
    return InvalidRequest("rules", f"must name a game: {listed(games, 'or')}")
