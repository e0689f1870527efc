"""Describes the games and their options."""

from functools import cache

from varaq import v1 as pb
from varaq_service.app.views.wire import adapter_for
from varaq_service.games import registry
from varaq_service.games.ruleset import AnyRuleset


def catalogue() -> pb.ListRulesetsResponse:
    return pb.ListRulesetsResponse(rulesets=map(describe, registry.every_ruleset()))


@cache
def describe(ruleset: AnyRuleset) -> pb.Ruleset:
    usual, adapter = ruleset.new_game(ruleset.options(), None), adapter_for(ruleset)
    return pb.Ruleset(
        name=ruleset.name,
        title=ruleset.title,
        summary=ruleset.summary,
        min_players=ruleset.players[0],
        max_players=ruleset.players[-1],
        default_players=usual.players,
        defaults=adapter.rules_message(usual.options),
        options=adapter.describe_options(usual.options),
        custom=ruleset.is_plugin,
    )
