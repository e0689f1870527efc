"""Finishes a deal of Hokm from a sampled deck, with every seat drawing by rule of thumb."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from varaq_service.cards.card import Card
from varaq_service.cards.discards import DISCARD
from varaq_service.cards.masks import bits_of
from varaq_service.cards.move import Move
from varaq_service.cards.piles import Place
from varaq_service.cards.sight import Sight
from varaq_service.games.hokm.rules import (
    DEALER_DISCARDS,
    DRAWN,
    FIRST_CARDS,
    HAKEM_DISCARDS,
    KEEP,
    REJECT,
    Details,
    Options,
    hand_size,
    pack_for,
)
from varaq_service.games.tricks.ranking import Ranking

View = Sight[Options, Details]


def in_play(sight: View) -> list[Card]:
    """The pack, but for the seat's own discards."""
    players = len(sight.scores)
    gone = sight.cards(Place(DISCARD, sight.seat)) if players == 2 else []
    return [card for card in pack_for(players) if card not in gone]


@cache
def wanted_cards(ranking: Ranking) -> int:
    """Those worth keeping in the draw: trumps and two top cards a suit, or without trumps four."""
    tops = 2 if ranking.trumps else 4
    return ranking.trumps + sum(sum(bits_of(suit)[-tops:]) for suit in ranking.side_suits)


def dealt_after(move: Move, sight: View, deck: list[Card], ranking: Ranking) -> list[int]:
    """The hands at the first lead. `deck` is the unseen cards.

    Their order is chance, so each seat may as well take all of its cards in one run.
    """
    players, stock = len(sight.scores), map(ranking.bits.__getitem__, deck)
    hands = [0] * players
    hands[sight.seat] = ranking.mask_of(sight.hand) ^ ranking.mask_of(move.cards)
    if players > 2:
        return [hand + sum(islice(stock, hand_size(players) - hand.bit_count())) for hand in hands]
    if move in (KEEP, REJECT):
        drawn, following = ranking.mask_of(sight.cards(DRAWN)), next(stock)
        hands[sight.seat] |= drawn if move == KEEP else following
    elif not move.cards:
        hands[sight.seat] = _after_discards(hands[sight.seat], ranking, is_hakem=True)
    other = 1 - sight.seat
    five = sum(islice(stock, FIRST_CARDS))
    hands[other] = _after_discards(five, ranking, other == sight.details.hakem)
    return [_after_draws(hand, stock, wanted_cards(ranking)) for hand in hands]


def _after_discards(five: int, ranking: Ranking, is_hakem: bool) -> int:
    def strength(card: int) -> tuple[bool, int]:
        return bool(card & ranking.trumps), (ranking.suit_of[card] & card - 1).bit_count()

    return sum(
        sorted(bits_of(five), key=strength)[HAKEM_DISCARDS if is_hakem else DEALER_DISCARDS :]
    )


def _after_draws(hand: int, stock: Iterator[int], wanted: int) -> int:
    for _ in range(hand_size(2) - hand.bit_count()):
        drawn, following = next(stock), next(stock)
        hand |= drawn & wanted or following
    return hand
