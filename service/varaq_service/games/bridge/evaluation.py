"""The strength and shape of a hand."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from varaq_service.cards.card import SUITS, Card, Rank, Suit


def high_card_points(hand: Iterable[Card]) -> int:
    return sum(card.height - Rank.TEN for card in hand if card.height > Rank.TEN)


class Evaluation(Struct, frozen=True):
    high_card_points: int
    lengths: tuple[int, ...]
    """From clubs to spades."""

    @property
    def shape(self) -> str:
        return "-".join(map(str, sorted(self.lengths, reverse=True)))

    def suits_of_length(self, length: int) -> list[Suit]:
        return [suit for suit, held in zip(SUITS, self.lengths, strict=True) if held == length]

    @property
    def balanced(self) -> bool:
        """Whether the shape is one of the three flattest that a hand of its size can have.

        The sum of the lengths' squares rises by 2 from each of those shapes to the next.
        """
        even, spare = divmod(sum(self.lengths), len(SUITS))
        flattest = (len(SUITS) - spare) * even**2 + spare * (even + 1) ** 2
        return sum(length**2 for length in self.lengths) <= flattest + 4


def evaluate(hand: Sequence[Card]) -> Evaluation:
    suits = [card.suit for card in hand]
    return Evaluation(high_card_points(hand), tuple(map(suits.count, SUITS)))
