"""What deals of Shelem are worth to a seat, when a policy plays them out."""

from varaq_service.cards.sight import Sight
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.match import Race
from varaq_service.games.shelem.rules import Details
from varaq_service.games.shelem.scoring import Options

View = Sight[Options, Details]

RACE = Race(pace=60, spread=150)


def worth_of(sight: View, scores: Array) -> Array:
    return RACE.worth(sight.seat % 2, sight.scores, sight.options.target, scores)
