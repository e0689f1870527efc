"""A strong Bridge player. It starts from the easy one's move, and searches for a better."""

from random import Random

from varaq_service.cards.move import Move
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot import (
    call_choices,
    call_playouts,
    call_search,
    card_search,
    claims,
)
from varaq_service.games.bridge.bot.easy import easy
from varaq_service.games.bridge.bot.outlook import Outlook
from varaq_service.games.bridge.details import Details, Phase
from varaq_service.games.bridge.moves import ACCEPT, REJECT
from varaq_service.games.bridge.options import Form, Options

CLAIM_TRICKS_TRIED = 3000


def strong(sight: Sight[Options, Details], chance: Random) -> Move:
    """Uses DDS where it is installed."""
    return _move(sight, chance, may_solve=True)


def strong_without_dds(sight: Sight[Options, Details], chance: Random) -> Move:
    """Plays as `strong` does where DDS is not installed."""
    return _move(sight, chance, may_solve=False)


def _move(sight: Sight[Options, Details], chance: Random, may_solve: bool) -> Move:
    details = sight.details
    if details.claim:
        is_sound = claims.is_sound(Outlook(sight), details.claim.tricks, CLAIM_TRICKS_TRIED)
        return ACCEPT if is_sound else REJECT
    by_rule = easy(sight, chance)
    if len(sight.legal_moves) == 1 or details.phase is Phase.CHOICE:
        return by_rule
    if details.phase is Phase.AUCTION:
        return _call(sight, by_rule, chance)
    card = card_search.card(Outlook(sight), by_rule.cards[0], chance, may_solve)
    return next(move for move in sight.legal_moves if card in move.cards)


def _call(sight: Sight[Options, Details], by_rule: Move, chance: Random) -> Move:
    if len(sight.details.compass) > 2:
        choices = call_choices.with_handicaps(sight)
    else:
        choices = dict.fromkeys([by_rule, *sight.legal_moves], 0)
    if len(choices) == 1:
        return next(iter(choices))
    if sight.options.form is Form.STANDARD:
        return call_search.best(sight, choices, chance)
    return call_playouts.best(sight, [*choices], chance)
