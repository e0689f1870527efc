"""Which bit is which card."""

from collections.abc import Iterable, Sequence

from varaq_service.cards.card import SUITS, Card, Suit
from varaq_service.cards.masks import bits_of, highest


class Ranking:
    """Each card has the bit of its place in `order`, where every suit runs from weak to strong."""

    def __init__(self, order: Sequence[Card], trump: Suit | None = None) -> None:
        self.card = {1 << index: card for index, card in enumerate(order)}
        self.all = sum(self.card)
        self.bits, self.suits = dict.fromkeys(order, 0), dict.fromkeys(SUITS, 0)
        for bit, card in self.card.items():
            self.bits[card] |= bit
            if card is not Card.JOKER:
                self.suits[card.suit] |= bit
        self.suit_of = {bit: self.suits.get(card.suit, 0) for bit, card in self.card.items()}
        self.trump, self.trumps = trump, self.suits[trump] if trump else 0
        self.side_suits = [mask for mask in self.suits.values() if mask != self.trumps]

    def mask_of(self, cards: Iterable[Card], pile: int = -1) -> int:
        """A bit for each card. Where the pack has two alike, `pile` says which may be meant."""
        mask = 0
        for card in cards:
            mask |= highest(pile & self.bits[card] & ~mask)
        return mask

    def cards_of(self, mask: int) -> list[Card]:
        """From the lowest bit up."""
        return [self.card[bit] for bit in bits_of(mask)]
