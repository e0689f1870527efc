"""A strong Shelem player. It tries each choice in deals that fit the calls and the play."""

from itertools import combinations
from random import Random

import numpy as np

from varaq_service.cards.card import SUITS, Card, Cards, Rank, Suit, of_suit
from varaq_service.cards.discards import discard_of
from varaq_service.cards.move import Move
from varaq_service.cards.tricks import play_of
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import learned
from varaq_service.games.learned.search import best_plan, one_thread
from varaq_service.games.shelem.bot.auction import call
from varaq_service.games.shelem.bot.deals import ACES, Contract, ShelemDeals
from varaq_service.games.shelem.bot.easy import best_suit, easy
from varaq_service.games.shelem.bot.playout import View, worth_of
from varaq_service.games.shelem.rules import DISCARDS, HAND_SIZE, PLAYERS, WIDOW_SIZE, Phase
from varaq_service.games.shelem.scoring import card_points
from varaq_service.games.tricks.choosing import best_card
from varaq_service.games.tricks.deals import TRUMPS, by_suit
from varaq_service.games.tricks.playout import play_out
from varaq_service.games.tricks.reading import Reading
from varaq_service.games.tricks.sampler import shuffles_without

TRUST = 0.7
HEAD_START = 2
DISCARDS_TRIED = 12
WORLDS = 180
HAKEM_FAVOUR = 1.5
"""The log odds, for each trump or ace, that the hakem holds it rather than another card."""
NEVER = -5.0


@one_thread()
def strong(sight: View, chance: Random) -> Move:
    details = sight.details
    if len(sight.legal_moves) == 1:
        return sight.legal_moves[0]
    if details.phase is Phase.BIDDING:
        return call(sight, easy(sight, chance), chance)
    if details.phase is Phase.DISCARDING:
        return _discard(sight, easy(sight, chance), chance)
    if details.trump is None:
        return _first_lead(sight, easy(sight, chance), chance)
    reading, policy = reading_of(sight), learned("shelem")
    return best_card(reading, policy, lambda deals: worth_of(sight, deals.scores()), TRUST, chance)


def reading_of(sight: View) -> Reading[ShelemDeals]:
    hakem, ranking = sight.details.hakem, by_suit(sight.details.trump)
    assert hakem is not None
    start = ShelemDeals.of([Contract(hakem, sight.details.bid or 0, [0] * PLAYERS)], sight.options)
    start.buried[hakem] = ranking.mask_of(sight.cards(DISCARDS))
    reading = Reading(sight, start, ranking)
    if hakem != sight.seat:
        reading.burier = hakem
        reading.favour = {hakem: (TRUMPS | ACES, HAKEM_FAVOUR), PLAYERS: (TRUMPS | ACES, NEVER)}
    return reading


def _discard(sight: View, by_rule: Move, chance: Random) -> Move:
    def outcomes(tries: list[tuple[list[Card], tuple[Suit, Cards]]]) -> Array:
        contracts = [
            _contract(sight, [card for card in hand if card not in gone], deck, trump)
            for deck, (trump, gone) in tries
        ]
        return _played_out(sight, ShelemDeals.of(contracts, sight.options))

    hand = sight.hand
    plans, trumps = [(best_suit(hand), by_rule.cards)], _long_suits(hand)
    for trump in trumps:
        likely = _likely_discards(hand, trump)[: DISCARDS_TRIED // len(trumps)]
        plans += [(trump, gone) for gone in likely if (trump, gone) != plans[0]]
    _, gone = best_plan(plans, _decks(sight, chance), outcomes, HEAD_START)
    return discard_of(gone)


def _first_lead(sight: View, by_rule: Move, chance: Random) -> Move:
    """It names trumps."""

    def outcomes(tries: list[tuple[list[Card], Card]]) -> Array:
        contracts = [_contract(sight, hand, deck, card.suit) for deck, card in tries]
        deals = ShelemDeals.of(contracts, sight.options)
        deals.play(np.array([by_suit(card.suit).bits[card] for _, card in tries]))
        return _played_out(sight, deals)

    hand = sight.hand
    leads = [card for suit in _long_suits(hand) for card in of_suit(suit, hand)]
    cards = [*dict.fromkeys([*by_rule.cards, *leads])]
    return play_of(best_plan(cards, _decks(sight, chance), outcomes, HEAD_START))


def _decks(sight: View, chance: Random) -> list[list[Card]]:
    shuffle = shuffles_without(sight.hand + sight.cards(DISCARDS))
    return [shuffle(chance) for _ in range(WORLDS)]


def _contract(sight: View, hand: list[Card], deck: list[Card], trump: Suit) -> Contract:
    hands = [deck[n * HAND_SIZE :][:HAND_SIZE] for n in range(PLAYERS - 1)]
    hands.insert(sight.seat, hand)
    return Contract.of(sight.seat, sight.details.bid or 0, hands, trump)


def _played_out(sight: View, deals: ShelemDeals) -> Array:
    play_out(deals, learned("shelem"))
    return worth_of(sight, deals.scores())


def _long_suits(hand: list[Card]) -> list[Suit]:
    lengths = {suit: len(of_suit(suit, hand)) for suit in SUITS}
    return [suit for suit in SUITS if lengths[suit] >= max(lengths.values()) - 1]


def _likely_discards(hand: list[Card], trump: Suit) -> list[Cards]:
    """The best first: those that empty suits, bank points and keep high cards."""
    spare = [card for card in hand if card.suit is not trump and card.rank is not Rank.ACE]

    def merit(gone: Cards) -> int:
        left = [card.suit for card in spare if card not in gone]
        shortness = sum(max(0, 2 - left.count(suit)) for suit in SUITS)
        return 10 * shortness + sum(2 * card_points(card) - card.height for card in gone)

    return sorted(combinations(sorted(spare), WIDOW_SIZE), key=merit, reverse=True)
