"""Every game that the service runs."""

from varaq_service.games.bridge.ruleset import BRIDGE
from varaq_service.games.hearts.ruleset import HEARTS
from varaq_service.games.joker_rummy.ruleset import JOKER_RUMMY
from varaq_service.games.klondike.ruleset import KLONDIKE
from varaq_service.games.mahjong.ruleset import MAHJONG
from varaq_service.games.painted_poker.ruleset import PAINTED_POKER
from varaq_service.games.pasur.ruleset import PASUR
from varaq_service.games.pyramid.ruleset import PYRAMID
from varaq_service.games.ruleset import PLUGIN_PREFIX, AnyRuleset
from varaq_service.games.spider.ruleset import SPIDER

_ALL: tuple[AnyRuleset, ...] = (
    PASUR,
    HEARTS,
    KLONDIKE,
    SPIDER,
    PYRAMID,
    MAHJONG,
    BRIDGE,
    JOKER_RUMMY,
    PAINTED_POKER,
)

RULESETS = {ruleset.name: ruleset for ruleset in _ALL}
"""The built-in games."""

_BY_STORED_NAME = dict(RULESETS)


def every_ruleset() -> list[AnyRuleset]:
    """The built-in games, and then the plug-ins."""
    return list(_BY_STORED_NAME.values())


def find(name: str) -> AnyRuleset | None:
    """A built-in game, or else a plug-in. `custom:NAME` is always the plug-in."""
    return _BY_STORED_NAME.get(name) or _BY_STORED_NAME.get(PLUGIN_PREFIX + name)


def stored_as(stored_name: str) -> AnyRuleset:
    """Raises `KeyError` for a game that this process does not have."""
    return _BY_STORED_NAME[stored_name]


def add_plugin(ruleset: AnyRuleset) -> None:
    """For one that `app.plugins` has vetted."""
    _BY_STORED_NAME[ruleset.stored_name] = ruleset


def remove_plugin(ruleset: AnyRuleset) -> None:
    del _BY_STORED_NAME[ruleset.stored_name]
