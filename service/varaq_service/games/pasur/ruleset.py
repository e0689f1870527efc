"""All that Pasur registers."""

from varaq_service.games.lazy_bots import strong_bot_in
from varaq_service.games.pasur import rules
from varaq_service.games.pasur.bot.easy import easy
from varaq_service.games.pasur.screen import narrate, screen
from varaq_service.games.pasur.wire import details
from varaq_service.games.ruleset import Ruleset

PASUR = Ruleset(
    name="pasur",
    title="Pasur",
    summary="Take table cards that make 11 with yours, and clear the table for a sur.",
    players=range(2, 5),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Pasur,),
    effects=(rules.SurMade,),
    easy_bot=easy,
    strong_bot=strong_bot_in("varaq_service.games.pasur.bot.strong"),
    details=details,
    screen=screen,
    narrate=narrate,
)
