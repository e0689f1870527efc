"""All that Spades registers."""

from varaq_service.games.lazy_bots import strong_bot_in
from varaq_service.games.ruleset import Ruleset
from varaq_service.games.spades import rules, scoring
from varaq_service.games.spades.bot.easy import easy
from varaq_service.games.spades.screen import narrate, screen
from varaq_service.games.spades.wire import details

SPADES = Ruleset(
    name="spades",
    title="Spades",
    summary="With a partner, take the tricks that you bid and few more. Spades are always trumps.",
    players=range(rules.PLAYERS, rules.PLAYERS + 1),
    options=scoring.Options,
    new_game=rules.new_game,
    forms=(rules.Spades,),
    effects=(rules.SpadesBroken, rules.NilBroken),
    easy_bot=easy,
    strong_bot=strong_bot_in("varaq_service.games.spades.bot.strong"),
    details=details,
    screen=screen,
    narrate=narrate,
)
