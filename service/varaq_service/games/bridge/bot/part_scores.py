"""With a part-score in a rubber, game comes lower than the system thinks."""

from collections.abc import Iterator

from varaq_service.cards.move import Move
from varaq_service.games.bridge import scoring
from varaq_service.games.bridge.bot.bidding import System
from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.system import slams
from varaq_service.games.bridge.bot.system.meaning import ARTIFICIAL, MAJORS, Kind
from varaq_service.games.bridge.contract import STRAINS, Bid, Contract, Doubling, Strain
from varaq_service.games.bridge.details import Details
from varaq_service.games.bridge.moves import BID_MOVES, BIDS, PASS

SLAM_LEVEL = 6


def of_seat(details: Details, seat: int) -> int:
    return details.sheet.part_score(details.compass.index(seat) % 2) if details.sheet else 0


def call(system: System, hand: Hand, part_score: int) -> Move:
    """The system's call, unless that is only a dearer way to the same game."""
    move, now = system.call(hand), system.situation
    bid = BIDS.get(move.text)
    if not part_score or not bid or bid.level >= SLAM_LEVEL or is_asked(system):
        return move
    in_hand = _game_in_hand(system, part_score)
    if not _may_be_passed(system, move):
        # With a major fit, only a slam is worth exploring for.
        fits = (suit for suit in MAJORS if hand.length[suit] + now.partner.lengths[suit] >= 8)
        trump = next(fits, None)
        if trump and now.partner.calls and hand.points_with_fit(trump) < now.needed_for(slams.TRY):
            if in_hand and in_hand.strain.trump is trump:
                return PASS
            return _enough(system, Strain(trump), part_score) or move
        return move
    if in_hand:
        is_correction = bid.strain is not in_hand.strain and bid.level <= in_hand.level
        return move if is_correction else PASS
    enough = _enough(system, bid.strain, part_score)
    return enough if enough and now.partner.calls and BIDS[enough.text].level < bid.level else move


def _game_in_hand(system: System, part_score: int) -> Contract | None:
    """Our standing contract, if it makes game and we may pass it."""
    now = system.situation
    if now.ours and now.standing and not now.forced and _makes_game(now.standing.bid, part_score):
        return now.standing
    return None


def is_asked(system: System) -> bool:
    """Whether partner waits for the answer to a convention."""
    return system.situation.forced and system.situation.partner.latest.kind in ARTIFICIAL


def ways_to_game(system: System, hand: Hand, part_score: int) -> Iterator[Move]:
    """The lowest bid that makes game in each strain that suits us."""
    now = system.situation
    for strain in STRAINS:
        suit = strain.trump
        has_fit = suit and hand.length[suit] + now.partner.lengths[suit] >= 8
        is_playable = has_fit if suit else all(map(hand.stops, now.to_stop))
        if is_playable and (enough := _enough(system, strain, part_score)):
            yield enough


def is_modest(system: System, move: Move, part_score: int) -> bool:
    """Whether partner may pass it, and it is no higher than our own auction needs for game."""
    bid = BIDS.get(move.text)
    if bid and bid.level < SLAM_LEVEL and system.situation.ours:
        enough = _enough(system, bid.strain, part_score)
        if enough and BIDS[enough.text].level < bid.level:
            return False
    return _may_be_passed(system, move)


def _enough(system: System, strain: Strain, part_score: int) -> Move | None:
    levels = range(system.situation.cheapest(strain.trump).level, SLAM_LEVEL)
    bids = (Bid(level, strain) for level in levels)
    moves = (BID_MOVES[bid] for bid in bids if _makes_game(bid, part_score))
    return next((move for move in moves if _may_be_passed(system, move)), None)


def _makes_game(bid: Bid, part_score: int) -> bool:
    contract = Contract(*bid, Doubling.UNDOUBLED, declarer=0)
    return scoring.trick_points(contract).points + part_score >= scoring.GAME


def _may_be_passed(system: System, move: Move) -> bool:
    shown = system.shown_by(move.text)
    return not (shown.force or shown.kind in ARTIFICIAL or shown.kind is Kind.QUANTITATIVE)
