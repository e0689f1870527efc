"""All that Joker rummy registers."""

from varaq_service.games.joker_rummy import rules
from varaq_service.games.joker_rummy.bot.easy import easy
from varaq_service.games.joker_rummy.bot.strong import strong
from varaq_service.games.joker_rummy.screen import narrate, screen
from varaq_service.games.joker_rummy.wire import details
from varaq_service.games.ruleset import Ruleset

JOKER_RUMMY = Ruleset(
    name="joker_rummy",
    title="Joker rummy",
    summary="Open with sets and runs worth 51, then be the first to lay down your whole hand.",
    players=range(2, 12),
    options=rules.Options,
    new_game=rules.new_game,
    forms=(rules.JokerRummy,),
    effects=(
        rules.MeldLaid,
        rules.SeatOpened,
        rules.MeldCompleted,
        rules.JokerKept,
        rules.WentOut,
        rules.DiscardsTurnedOver,
    ),
    easy_bot=easy,
    strong_bot=strong,
    details=details,
    screen=screen,
    narrate=narrate,
)
