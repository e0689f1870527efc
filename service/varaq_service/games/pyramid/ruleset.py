"""All that Pyramid registers."""

from varaq_service.games.pyramid import rules
from varaq_service.games.pyramid.bot.easy import easy
from varaq_service.games.pyramid.bot.strong import strong
from varaq_service.games.pyramid.screen import screen
from varaq_service.games.pyramid.wire import details
from varaq_service.games.ruleset import Ruleset
from varaq_service.games.solitaire.game import MoveUndone
from varaq_service.games.solitaire.screen import narrate
from varaq_service.games.solitaire.talon import WasteTurnedOver

PYRAMID = Ruleset(
    name="pyramid",
    title="Pyramid",
    summary="Clear the pyramid by taking free cards in pairs that make 13.",
    players=range(1, 2),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Pyramid,),
    effects=(MoveUndone, WasteTurnedOver),
    easy_bot=easy,
    strong_bot=strong,
    details=details,
    screen=screen,
    narrate=narrate,
)
