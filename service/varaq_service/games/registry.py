"""Every game that the service runs."""

from varaq_service.games.hearts.view import HEARTS
from varaq_service.games.pasur.view import PASUR
from varaq_service.games.ruleset import AnyRuleset

_ALL: tuple[AnyRuleset, ...] = (
    PASUR,
    HEARTS,
)

RULESETS = {ruleset.name: ruleset for ruleset in _ALL}
