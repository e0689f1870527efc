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
from varaq_service.games.bridge.bot.system.situation import Picture, Situation
from varaq_service.games.bridge.bot.system.slams import ANSWERS
from varaq_service.games.bridge.contract import Bid
from varaq_service.games.bridge.details import Details
from varaq_service.games.bridge.moves import PASS
from varaq_service.games.bridge.options import Form, Options

MOST_CHOICES = 8
HANDICAP = 12
A_POINT_OUT = 4
A_CARD_OUT = 20
HASTE = 20
"""A forcing call loses nothing by waiting, which a search that bids on by rule underrates."""
A_LEVEL_OF_SLAM = 160
ASKING_FOR_ACES = 40
"""Slams fail more often than the search expects, and it bids the ones that it most overrates."""

GRAND_SLAM = 7
SLAM_TRIES = (Kind.BLACKWOOD, Kind.KING_ASK, Kind.CONTROL)
QUESTIONS = (
    *ASKS,
    Kind.STAYMAN,
    Kind.TRANSFER,
    Kind.MINOR_TRANSFER,
    Kind.FORCING_RAISE,
    Kind.FEATURE_ASK,
    Kind.FOURTH_SUIT,
    Kind.NEW_MINOR,
    Kind.MINOR_ASK,
)
"""Partner wants a fact, where other conventions leave us a choice of contract."""


def with_handicaps(sight: Sight[Options, Details]) -> dict[Move, int]:
    """The system's call comes first."""
    system, hand = bidding.system_at(sight.details.auction), Hand(mask_of(sight.hand))
    now, part_score = system.situation, part_scores.of_seat(sight.details, sight.seat)
    usual = part_scores.call(system, hand, part_score)
    shown = system.shown_by(usual.text)
    waits = bool(shown.force) and shown.kind not in SLAM_TRIES
    owes_a_fact = now.forced and now.partner.latest.kind in QUESTIONS
    if not now.standing or owes_a_fact or (waits and not _is_limited(now.partner)):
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
        most_points, most_cards = _leeway(meaning, system.situation)
        # The reasons for other calls are part of what partner expects, such as a double's shape.
        has_reason = meaning.kind in (Kind.TO_PLAY, Kind.PENALTY) or meaning.is_chosen_by(hand)
        if points <= most_points and cards <= most_cards and has_reason:
            yield meaning.move, A_POINT_OUT * points + A_CARD_OUT * cards + _slam_doubt(meaning)


def _slam_doubt(meaning: Meaning) -> int:
    if isinstance(meaning.call, Bid) and meaning.call.level >= part_scores.SLAM_LEVEL:
        return A_LEVEL_OF_SLAM * (meaning.call.level - part_scores.SLAM_LEVEL + 1)
    return ASKING_FOR_ACES * (meaning.kind is Kind.BLACKWOOD)


def _leeway(meaning: Meaning, now: Situation) -> tuple[int, int]:
    """By how many points and cards a hand may miss what the call shows."""
    call, is_answered = meaning.call, now.partner.latest.kind in ANSWERS
    if isinstance(call, Bid) and call.level == GRAND_SLAM and not is_answered:
        return 0, 0
    outbids = not now.ours and isinstance(call, Bid) and call == now.cheapest(call.strain.trump)
    match meaning.kind:
        # Partner builds little on these.
        case Kind.COMPETITIVE | Kind.BLACKWOOD:
            return 6, 1
        case Kind.TO_PLAY if outbids or is_answered or _is_limited(now.partner):
            return 6, 1
        case Kind.TO_PLAY | Kind.PENALTY:
            return 3, 0
    return (1 if meaning.kind in ARTIFICIAL else 2), 0


def _is_limited(partner: Picture) -> bool:
    return partner.high - partner.low <= 6
