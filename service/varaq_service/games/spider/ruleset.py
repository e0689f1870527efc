"""All that Spider registers."""

from varaq_service.games.ruleset import Ruleset
from varaq_service.games.solitaire.game import MoveUndone
from varaq_service.games.spider import rules
from varaq_service.games.spider.bot.easy import easy
from varaq_service.games.spider.bot.strong import strong
from varaq_service.games.spider.screen import narrate, screen
from varaq_service.games.spider.wire import details

SPIDER = Ruleset(
    name="spider",
    title="Spider",
    summary="Sort ten columns into eight runs from king to ace, each in one suit.",
    players=range(1, 2),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Spider,),
    effects=(MoveUndone, rules.RunCompleted),
    easy_bot=easy,
    strong_bot=strong,
    details=details,
    screen=screen,
    narrate=narrate,
)
