"""Draws a position of painted poker, in which seat 0 is first to act."""

from tests.support.tables import table_for
from varaq_service.cards.card import aces_high, cards
from varaq_service.games.painted_poker.deals import Deal, Kind


def position(*hands, trump="2S", bids=None, kind=Kind.PLAIN, **rules):
    players, size = len(hands), len(hands[0].split())
    offline = table_for(
        "painted_poker", {"max_hand": size, **rules}, players, first_dealer=players - 1
    )
    game = offline.table.game
    game.deal = 1 + game.schedule.index(Deal(kind, size))
    game.hands, [game.trump_card] = [aces_high(cards(hand)) for hand in hands], cards(trump)
    game.bids = bids or [None] * players
    return offline


def play(offline, *moves):
    """Make the moves, each for the seat that is to act, and return the last event."""
    return [offline.move(offline.table.game.turn, move) for move in moves][-1]


def listed(offline):
    return [move.text for move in offline.table.legal_moves(offline.table.game.turn)]
