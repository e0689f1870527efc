"""All that Painted poker registers."""

from varaq_service.games.painted_poker import rules
from varaq_service.games.painted_poker.bot.easy import easy
from varaq_service.games.painted_poker.bot.strong import strong
from varaq_service.games.painted_poker.screen import narrate, screen
from varaq_service.games.painted_poker.wire import details
from varaq_service.games.ruleset import Ruleset

PAINTED_POKER = Ruleset(
    name="painted_poker",
    title="Painted poker",
    summary="Bid how many tricks you will take, and take exactly that many.",
    players=range(2, 7),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.PaintedPoker,),
    effects=(rules.DealAnnounced, rules.TrumpsSet, rules.SuitCalled),
    easy_bot=easy,
    strong_bot=strong,
    details=details,
    screen=screen,
    narrate=narrate,
)
