"""All that Klondike registers."""

from varaq_service.games.klondike import rules
from varaq_service.games.klondike.bot.easy import easy
from varaq_service.games.klondike.bot.strong import strong
from varaq_service.games.klondike.screen import screen
from varaq_service.games.klondike.wire import details
from varaq_service.games.ruleset import Ruleset
from varaq_service.games.solitaire.game import MoveUndone
from varaq_service.games.solitaire.screen import narrate
from varaq_service.games.solitaire.talon import WasteTurnedOver

KLONDIKE = Ruleset(
    name="klondike",
    title="Klondike",
    summary="Build the columns down in alternating colours, and each suit up from its ace.",
    players=range(1, 2),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Klondike,),
    effects=(MoveUndone, WasteTurnedOver),
    easy_bot=easy,
    strong_bot=strong,
    details=details,
    screen=screen,
    narrate=narrate,
)
