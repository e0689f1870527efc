"""Bids with no partner, in the two-player forms: estimate the tricks, and bid them."""

from varaq_service.cards.card import PACK, Suit
from varaq_service.cards.move import Move
from varaq_service.cards.piles import hand_of
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot.fitted import ALONE, AloneWeights
from varaq_service.games.bridge.bot.hand import ALL_POINTS
from varaq_service.games.bridge.bot.masks import holdings_of, mask_of, number_of, points_in
from varaq_service.games.bridge.bot.outlook import face_up
from varaq_service.games.bridge.contract import STRAINS, Bid, Strain
from varaq_service.games.bridge.details import Details
from varaq_service.games.bridge.moves import BID_MOVES, BIDS, CHOICES, DOUBLE, PASS
from varaq_service.games.bridge.options import Form, Options
from varaq_service.games.bridge.scoring import GAME_LEVELS

TRICKS = 13
SIDES_CARDS = 26
_PACK = mask_of(PACK)


def choice(options: Options) -> Move:
    """The closed dummy is the better one to have, but only for an owner who may play it."""
    return CHOICES["closed" if options.owner_sees_closed_dummy else "open"]


def call(sight: Sight[Options, Details]) -> Move:
    book, standing = sight.details.book, sight.details.auction.standing()
    mine, theirs = (mask_of(face_up(sight, hand_of(seat))) for seat in (sight.seat, 1 - sight.seat))
    edge = dummy_edge(sight, sight.seat)
    expected = {strain: expected_tricks(mine, theirs, strain.trump) + edge for strain in STRAINS}
    if standing and DOUBLE in sight.legal_moves:
        # Having bid it, the opponent has more there than the cards in view suggest.
        their_tricks = TRICKS - expected[standing.strain] + 1
        if their_tricks <= book + standing.level - 2:
            return DOUBLE
    bids = [BIDS[move.text] for move in sight.legal_moves if move.text in BIDS]
    sound = [bid for bid in bids if book + bid.level <= expected[bid.strain]]
    if sound and (standing is None or standing.declarer != sight.seat):
        return BID_MOVES[max(sound, key=lambda bid: _merit(bid, expected))]
    if PASS in sight.legal_moves:
        return PASS
    return BID_MOVES[Bid(1, max(STRAINS, key=expected.__getitem__))]


def _merit(bid: Bid, expected: dict[Strain, float]) -> tuple[bool, float, int]:
    """One pass ends the auction, so bid game at once, or else all that the best strain is worth."""
    beyond_game = bid.level - GAME_LEVELS[bid.strain]
    return beyond_game >= 0, expected[bid.strain], -abs(beyond_game)


def expected_tricks(
    mine: int, theirs: int, trump: Suit | None, weights: AloneWeights = ALONE
) -> float:
    """The tricks that a side should take, from the cards in view and its fair share of the rest."""
    held, unseen = holdings_of(mine), holdings_of(_PACK & ~mine & ~theirs)
    share = (SIDES_CARDS - mine.bit_count()) / sum(map(int.bit_count, unseen))
    points = sum(map(points_in, held)) + share * sum(map(points_in, unseen))
    tricks = TRICKS / 2 + weights.a_point * (points - ALL_POINTS / 2)
    if trump:
        trumps = held[number_of(trump)].bit_count() + share * unseen[number_of(trump)].bit_count()
        tricks += weights.a_trump * (trumps - TRICKS / 2)
    return tricks


def dummy_edge(sight: Sight[Options, Details], seat: int, weights: AloneWeights = ALONE) -> float:
    """The tricks that a seat gains because one dummy plays itself."""
    if sight.options.form is not Form.DUMMY or sight.options.owner_sees_closed_dummy:
        return 0
    return weights.blind_dummy * (1 if sight.details.open_dummy_owner in (None, seat) else -1)
