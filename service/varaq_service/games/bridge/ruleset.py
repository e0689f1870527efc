"""All that Bridge registers."""

from varaq_service.games.bridge import forms, screen
from varaq_service.games.bridge.bot.easy import easy
from varaq_service.games.bridge.effects import EFFECTS
from varaq_service.games.bridge.narration import narrate
from varaq_service.games.bridge.options import Options
from varaq_service.games.bridge.wire import details
from varaq_service.games.lazy_bots import strong_bot_in
from varaq_service.games.ruleset import Ruleset

BRIDGE = Ruleset(
    name="bridge",
    title="Bridge",
    summary="Bid for a contract, and take the tricks that you promised, with a partner or without.",
    players=range(2, 5),
    options=Options,
    new_game=forms.new_game,
    forms=tuple(forms.FORMS.values()),
    effects=EFFECTS,
    easy_bot=easy,
    strong_bot=strong_bot_in("varaq_service.games.bridge.bot.strong"),
    details=details,
    screen=screen.screen,
    narrate=narrate,
)
