"""All that Hearts registers."""

from varaq_service.games.hearts import rules
from varaq_service.games.hearts.bot.easy import easy
from varaq_service.games.hearts.screen import narrate, screen
from varaq_service.games.hearts.wire import details
from varaq_service.games.lazy_bots import strong_bot_in
from varaq_service.games.ruleset import Ruleset

HEARTS = Ruleset(
    name="hearts",
    title="Hearts",
    summary="Avoid tricks with hearts or the queen of spades in them, or take them all.",
    players=range(rules.PLAYERS, rules.PLAYERS + 1),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Hearts,),
    effects=(rules.HeartsBroken,),
    easy_bot=easy,
    strong_bot=strong_bot_in("varaq_service.games.hearts.bot.strong"),
    details=details,
    screen=screen,
    narrate=narrate,
)
