"""The calls that the strong bot weighs when it has a partner.

Each has a handicap: the score by which it must beat the system's own call. That stands for what
the search cannot see, which is the cost of a partner who trusts the call and judges from it.
"""

from collections.abc import Iterator
from operator import itemgetter

from varaq_service.cards.move import Move
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot import bidding, part_scores
from varaq_service.games.bridge.bot.bidding import System
from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.masks import mask_of
from varaq_service.games.bridge.bot.system.meaning import ARTIFICIAL, ASKS, Kind, Meaning
from varaq_service.games.bridge.details import Details
from varaq_service.games.bridge.moves import PASS
from varaq_service.games.bridge.options import Form, Options

MOST_CHOICES = 8
HANDICAP = 12
A_POINT_OUT = 4
A_CARD_OUT = 20
NO_REASON = 10
"""For a call that the hand fits, but that the system chooses with other hands."""
HASTE = 20
"""A forcing call loses nothing by waiting, which a search that bids on by rule underrates."""
LIMITED = 6
"""So it is passed over only if partner's points are known to within so many."""

DECISIONS = (Kind.TO_PLAY, Kind.COMPETITIVE, Kind.PENALTY, Kind.BLACKWOOD)
"""Partner builds little on these, so they may be stretched furthest."""
SLAM_TRIES = (Kind.BLACKWOOD, Kind.KING_ASK, Kind.CONTROL)
QUESTIONS = (*ASKS, Kind.STAYMAN, Kind.TRANSFER, Kind.MINOR_TRANSFER, Kind.MINOR_ASK)


def with_handicaps(sight: Sight[Options, Details]) -> dict[Move, int]:
    """The system's call comes first."""
    system, hand = bidding.system_at(sight.details.auction), Hand(mask_of(sight.hand))
    now, part_score = system.situation, part_scores.of_seat(sight.details, sight.seat)
    usual = part_scores.call(system, hand, part_score)
    shown = system.shown_by(usual.text)
    waits = bool(shown.force) and shown.kind not in SLAM_TRIES
    is_asked = now.forced and now.partner.latest.kind in QUESTIONS
    if not now.standing or is_asked or (waits and now.partner.high - now.partner.low > LIMITED):
        return {usual: 0}
    others: list[tuple[Move, int]] = []
    if part_score and now.partner.calls and not (waits or part_scores.is_asked(system)):
        others += ((move, 0) for move in part_scores.ways_to_game(system, hand, part_score))
    if sight.options.form is Form.STANDARD:
        others += [(PASS, 0)] * (system.may_pass(hand) and not waits)
        others += sorted(_stretches(system, hand), key=itemgetter(1))
    choices = {usual: 0}
    for move, stretch in others:
        # To go past a game that a part-score has in hand would tell partner of a slam.
        is_sound = not part_score or shown.force or part_scores.is_modest(system, move, part_score)
        if is_sound and len(choices) < MOST_CHOICES:
            choices.setdefault(move, HANDICAP + stretch + HASTE * waits)
    return choices


def _stretches(system: System, hand: Hand) -> Iterator[tuple[Move, int]]:
    """The calls that would not mislead partner far, each with what it adds to the handicap."""
    for meaning in system.meanings:
        points, cards = meaning.points_out(hand), meaning.shape_faults(hand)
        most_points, most_cards = _leeway(meaning)
        lacks_reason = not meaning.is_chosen_by(hand)
        is_bluff = lacks_reason and meaning.kind in ARTIFICIAL
        if points <= most_points and cards <= most_cards and not is_bluff:
            yield meaning.move, A_POINT_OUT * points + A_CARD_OUT * cards + NO_REASON * lacks_reason


def _leeway(meaning: Meaning) -> tuple[int, int]:
    """By how many points and cards a hand may miss what the call shows."""
    if meaning.kind in DECISIONS:
        return 6, 1
    return (1, 0) if meaning.kind in ARTIFICIAL else (2, 0)
