"""All that Hokm registers."""

from varaq_service.games.hokm import rules
from varaq_service.games.hokm.bot.easy import easy
from varaq_service.games.hokm.screen import narrate, screen
from varaq_service.games.hokm.wire import details
from varaq_service.games.lazy_bots import strong_bot_in
from varaq_service.games.ruleset import Ruleset

HOKM = Ruleset(
    name="hokm",
    title="Hokm",
    summary="The hakem names trumps from five cards, and seven tricks win the deal.",
    players=range(2, 5),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Hokm,),
    effects=(rules.HakemChosen, rules.TrumpsNamed),
    easy_bot=easy,
    strong_bot=strong_bot_in("varaq_service.games.hokm.bot.strong"),
    details=details,
    screen=screen,
    narrate=narrate,
)
