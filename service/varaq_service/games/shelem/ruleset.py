"""All that Shelem registers."""

from varaq_service.games.lazy_bots import strong_bot_in
from varaq_service.games.ruleset import Ruleset
from varaq_service.games.shelem import rules, scoring
from varaq_service.games.shelem.bot.easy import easy
from varaq_service.games.shelem.screen import narrate, screen
from varaq_service.games.shelem.wire import details

SHELEM = Ruleset(
    name="shelem",
    title="Shelem",
    summary="Bid for the widow and the right to choose trumps, then take the points that you bid.",
    players=range(rules.PLAYERS, rules.PLAYERS + 1),
    options=scoring.Options,
    new_game=rules.new_game,
    forms=(rules.Shelem,),
    effects=(rules.AuctionEnded, rules.TrumpsLed),
    easy_bot=easy,
    strong_bot=strong_bot_in("varaq_service.games.shelem.bot.strong"),
    details=details,
    screen=screen,
    narrate=narrate,
)
