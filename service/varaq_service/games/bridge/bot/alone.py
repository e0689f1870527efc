"""Bids with no partner, in the two-player forms: estimate the tricks, and bid them."""

from varaq_service.cards.card import PACK, Suit, of_suit
from varaq_service.cards.move import Move
from varaq_service.cards.piles import hand_of
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot.outlook import face_up
from varaq_service.games.bridge.contract import STRAINS, Bid, Strain
from varaq_service.games.bridge.details import Details
from varaq_service.games.bridge.evaluation import high_card_points
from varaq_service.games.bridge.moves import BID_MOVES, BIDS, CHOICES, DOUBLE, PASS
from varaq_service.games.bridge.options import Form, Options
from varaq_service.games.bridge.scoring import GAME_LEVELS

TRICKS = 13
SIDES_CARDS = 26
# Fitted by least squares to deals that the bot played against itself.
TRICKS_A_POINT = 0.32
TRICKS_A_TRUMP = 1.1
BLIND_DUMMY_COST = 1.0


def choice(options: Options) -> Move:
    """The closed dummy is the better one to have, but only for an owner who may play it."""
    return CHOICES["closed" if options.owner_sees_closed_dummy else "open"]


def call(sight: Sight[Options, Details]) -> Move:
    book, standing = sight.details.book, sight.details.auction.standing()
    expected = {strain: expected_tricks(sight, strain.trump) for strain in STRAINS}
    if standing and DOUBLE in sight.legal_moves:
        # Having bid it, the opponent has more there than the cards in view suggest.
        theirs = TRICKS - expected[standing.strain] + 1
        if theirs <= book + standing.level - 2:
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


def expected_tricks(sight: Sight[Options, Details], trump: Suit | None) -> float:
    """The tricks that this seat's side should take, with its fair share of the unseen cards."""
    mine, theirs = (face_up(sight, hand_of(seat)) for seat in (sight.seat, 1 - sight.seat))
    unseen = set(PACK) - {*mine, *theirs}
    share = (SIDES_CARDS - len(mine)) / len(unseen)
    points = high_card_points(mine) + share * high_card_points(unseen)
    tricks = TRICKS / 2 + TRICKS_A_POINT * (points - high_card_points(PACK) / 2)
    if trump:
        trumps = len(of_suit(trump, mine)) + share * len(of_suit(trump, unseen))
        tricks += TRICKS_A_TRUMP * (trumps - TRICKS / 2)
    owner = sight.details.open_dummy_owner
    if sight.options.form is Form.DUMMY and not sight.options.owner_sees_closed_dummy:
        tricks += BLIND_DUMMY_COST if owner in (None, sight.seat) else -BLIND_DUMMY_COST
    return tricks
