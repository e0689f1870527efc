"""An easy Shelem player. It bids up to its hand's worth, buries points, and plays to win."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from varaq_service.cards.card import SUITS, Card, Rank, Suit, of_suit
from varaq_service.cards.discards import discard_of
from varaq_service.cards.move import Move
from varaq_service.cards.sight import Sight
from varaq_service.cards.tricks import play_of
from varaq_service.games.shelem.rules import DISCARDS, PASS, PLAYERS, WIDOW_SIZE, Details, Phase
from varaq_service.games.shelem.scoring import Options, card_points
from varaq_service.games.tricks.sense import TrickSense, honours


class Weights(NamedTuple):
    """In points. Honours run from the ace down."""

    base: float
    a_trump: float
    trump_honours: tuple[float, ...]
    side_honours: tuple[float, ...]


# From `python -m scripts.fit_hands shelem`.
FITTED = Weights(
    base=80.24,
    a_trump=5.5,
    trump_honours=(8.91, 4.85, 2.38, 2.8, 2.33),
    side_honours=(7.26, 2.77, 1.44, 0.32, 1.6),
)
CAUTION = 5
"""A failed bid costs far more than a made one gains."""
_TO_OUTBID_PARTNER = 15


def easy(sight: Sight[Options, Details], chance: Random) -> Move:
    details, hand = sight.details, sight.hand
    if details.phase is Phase.BIDDING:
        return _call(sight)
    if details.phase is Phase.DISCARDING:
        return discard_of(discards(hand))
    if details.trump is None:
        trumps = of_suit(best_suit(hand), hand)
        return play_of(trumps[-1] if trumps[-1].rank is Rank.ACE else min(trumps, key=card_points))
    gone = sight.cards(DISCARDS)
    sense = TrickSense(sight, details.tricks, details.trump, points=card_points, out_of_play=gone)
    return play_of(sense.to_win())


def best_suit(hand: Sequence[Card]) -> Suit:
    return max(SUITS, key=lambda suit: (len(of_suit(suit, hand)) > 0, worth_with(suit, hand)))


def worth(hand: Sequence[Card]) -> int:
    """The points that a side can expect, if these twelve cards win the auction."""
    return round(worth_with(best_suit(hand), hand))


def worth_with(trump: Suit, hand: Sequence[Card], weights: Weights = FITTED) -> float:
    trumps, others = of_suit(trump, hand), (card for card in hand if card.suit is not trump)
    in_trumps = weights.a_trump * len(trumps) + honours(trumps, weights.trump_honours)
    return weights.base + in_trumps + honours(others, weights.side_honours)


def _call(sight: Sight[Options, Details]) -> Move:
    """The least that it may bid, while its hand is worth that."""
    calls, partner = sight.details.calls, (sight.seat + 2) % PLAYERS
    limit = worth(sight.hand) - CAUTION
    if [call.seat for call in calls if call.bid][-1:] == [partner]:
        if sum(call.bid is None for call in calls) == 2:
            return PASS  # only the two of them are left
        limit -= _TO_OUTBID_PARTNER
    least = sight.legal_moves[1]
    return least if int(least.targets[0]) <= limit else PASS


def discards(hand: Sequence[Card]) -> list[Card]:
    """Empties short side suits, and banks the tens and fives that might be lost."""
    trump = best_suit(hand)

    def use(card: Card) -> float:
        suit = of_suit(card.suit, hand)
        has_ace = suit[-1].rank is Rank.ACE
        if card.suit is trump:
            return 200 + card.height
        if card.rank is Rank.ACE or (card.rank is Rank.KING and has_ace):
            return 100 + card.height
        return 4 * (len(suit) + has_ace) + card.height / 4 - card_points(card)

    return sorted(hand, key=use)[:WIDOW_SIZE]
