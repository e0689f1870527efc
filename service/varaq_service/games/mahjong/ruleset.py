"""All that Mahjong solitaire registers."""

from varaq_service.games.mahjong import rules
from varaq_service.games.mahjong.bot.easy import easy
from varaq_service.games.mahjong.bot.strong import strong
from varaq_service.games.mahjong.screen import narrate, screen
from varaq_service.games.mahjong.wire import details
from varaq_service.games.ruleset import Ruleset
from varaq_service.games.solitaire.game import MoveUndone

MAHJONG = Ruleset(
    name="mahjong",
    title="Mahjong solitaire",
    summary="Clear the turtle of 144 tiles by taking free ones in matching pairs.",
    players=range(1, 2),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.Mahjong,),
    effects=(MoveUndone, rules.TilesShuffled),
    easy_bot=easy,
    strong_bot=strong,
    details=details,
    screen=screen,
    narrate=narrate,
)
