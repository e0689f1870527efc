"""Every game that the service runs."""

from varaq_service.games.bridge.view import BRIDGE
from varaq_service.games.hearts.view import HEARTS
from varaq_service.games.joker_rummy.view import JOKER_RUMMY
from varaq_service.games.klondike.view import KLONDIKE
from varaq_service.games.mahjong.view import MAHJONG
from varaq_service.games.painted_poker.view import PAINTED_POKER
from varaq_service.games.pasur.view import PASUR
from varaq_service.games.pyramid.view import PYRAMID
from varaq_service.games.ruleset import AnyRuleset
from varaq_service.games.spider.view import SPIDER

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
