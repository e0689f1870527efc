"""How a sensible beginner plays to win tricks, with a partner or without. It does not search."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from varaq_service.cards.card import PACK, SUITS, Card, Suit, of_suit
from varaq_service.cards.sight import Sight
from varaq_service.cards.tricks import ACES_HIGH, TRICK, Height, PastTrick, winning_position


def honours(cards: Iterable[Card], worths: Sequence[float]) -> float:
    """What the top cards come to. `worths` runs from the ace down."""
    return sum(worths[14 - card.height] for card in cards if 14 - card.height < len(worths))


class TrickSense:
    """What a seat remembers of the tricks, and the card that it would play."""

    def __init__(
        self,
        sight: Sight[Any, Any],
        past: Sequence[PastTrick],
        trump: Suit | None,
        *,
        height: Height = ACES_HIGH,
        points: Callable[[Card], int] = lambda _: 0,
        out_of_play: Iterable[Card] = (),
        ducking: Collection[int] = (),
    ) -> None:
        """`points` is what a card is worth to its taker. With four seats, partners sit opposite.

        A `ducking` seat wants no trick, so it is no threat as an opponent and no help as a partner.
        """
        players = len(sight.scores)
        self.trump, self.height, self.points = trump, height, points
        self.hand, self.trick = sight.hand, sight.cards(TRICK)
        self.playable = sorted((move.cards[0] for move in sight.legal_moves), key=self.cost)
        """From the cheapest card up."""
        others = [(sight.seat + offset) % players for offset in range(1, players)]
        self.partner = others[1] if players == 4 else None
        self.opponents = [seat for seat in others if seat != self.partner]
        self.to_come = others[: len(others) - len(self.trick)]
        self._helper = None if self.partner in ducking else self.partner
        self._rivals = [seat for seat in self.opponents if seat not in ducking]
        self._played_by = sight.piles[TRICK].played_by
        self._voids = {
            (seat, trick.cards[0].suit)
            for trick in past
            for card, seat in zip(trick.cards, trick.played_by, strict=True)
            if card.suit is not trick.cards[0].suit
        }
        seen = {*self.hand, *self.trick, *out_of_play, *(c for each in past for c in each.cards)}
        self._unseen = {suit: [c for c in of_suit(suit, PACK) if c not in seen] for suit in SUITS}

    # What it knows

    @property
    def winner(self) -> int:
        """The seat that is winning the trick so far."""
        return self._played_by[winning_position(self.trick, self.trump, self.height)]

    @property
    def winners(self) -> list[Card]:
        """The playable cards that would take the lead in this trick."""
        return [card for card in self.playable if self._best([*self.trick, card]) is card]

    @property
    def losers(self) -> list[Card]:
        winners = self.winners
        return [card for card in self.playable if card not in winners]

    def cost(self, card: Card) -> tuple[bool, int]:
        return card.suit is self.trump, self.height(card)

    def may_hold(self, seat: int, suit: Suit | None) -> bool:
        return suit is not None and bool(self._unseen[suit]) and (seat, suit) not in self._voids

    def may_ruff(self, seat: int, suit: Suit) -> bool:
        return not self.may_hold(seat, suit) and self.may_hold(seat, self.trump)

    def higher(self, card: Card) -> int:
        """How many unseen cards of its suit outrank it."""
        return sum(self.height(other) > self.height(card) for other in self._unseen[card.suit])

    def threats(self, card: Card) -> int:
        """How many cards an opponent yet to play could beat it with, if it were winning.

        A seat is taken to follow suit until it has shown that it cannot.
        """
        led = self.trick[0].suit if self.trick else card.suit
        threats = [0]
        for seat in set(self.to_come) & set(self._rivals):
            if self.may_hold(seat, led):
                threats.append(self.higher(card) if card.suit is led else 0)
            elif self.trump and self.may_hold(seat, self.trump):
                trumps = len(self._unseen[self.trump])
                threats.append(self.higher(card) if card.suit is self.trump else trumps)
        return max(threats)

    def _best(self, cards: Sequence[Card]) -> Card:
        return cards[winning_position(cards, self.trump, self.height)]

    def _length(self, card: Card) -> int:
        return len(of_suit(card.suit, self.hand))

    # What it plays

    def to_win(self) -> Card:
        if not self.trick:
            return self._lead()
        return self._support() if self.winner == self._helper else self._contest()

    def _lead(self) -> Card:
        trumps = [card for card in self.playable if card.suit is self.trump]
        if trumps and self._should_draw(trumps):
            return trumps[-1]
        plain = [card for card in self.playable if card not in trumps] or trumps
        if sure := [card for card in plain if not self.threats(card)]:
            return max(sure, key=self._length)
        return min(plain, key=self._risk_of_leading)

    def _should_draw(self, trumps: list[Card]) -> bool:
        if not any(self.may_hold(seat, self.trump) for seat in self.opponents):
            return False
        out = len(self._unseen[trumps[0].suit])
        return len(trumps) * (2 if self.higher(trumps[-1]) else 3) > out + 1

    def _risk_of_leading(self, card: Card) -> float:
        is_ruffed = any(self.may_ruff(seat, card.suit) for seat in self._rivals)
        partner_ruffs = self._helper is not None and self.may_ruff(self._helper, card.suit)
        can_ruff = self.trump is not None and bool(of_suit(self.trump, self.hand))
        equals = [c for c in of_suit(card.suit, self.hand) if self.higher(c) == self.higher(card)]
        forces_the_top = self.higher(card) == 1 and len(equals) > 1
        # Short suits make ruffs, and long ones make winners.
        length = self._length(card) * (1.5 if can_ruff else -1.5)
        rank = 0 if forces_the_top else self.height(card)
        return 20 * is_ruffed - 12 * partner_ruffs + length + rank + self.points(card)

    def _support(self) -> Card:
        """Partner's card is left to win, unless it is in danger and one of ours is in less."""
        best = self._best(self.trick)
        danger = self.threats(best)
        if danger and (winners := self.winners):
            safest = min(winners, key=self.threats)
            is_worthwhile = not self.threats(safest) or self.threats(safest) < danger - 1
            if is_worthwhile:
                return safest
        return self._throw(is_ours=not danger)

    def _contest(self) -> Card:
        if not (winners := self.winners):
            return self._throw(is_ours=False)
        safest = min(winners, key=lambda card: (self.threats(card), -self._points_at_risk(card)))
        follows = safest.suit is self.trick[0].suit
        if self.threats(safest) and follows and self._helper in self.to_come:
            return min(self.playable, key=self.points)  # second hand plays low
        return safest if follows or not self.threats(safest) else winners[0]

    def _points_at_risk(self, card: Card) -> int:
        return self.points(card) if self.higher(card) else 0

    def _throw(self, is_ours: bool) -> Card:
        """A card that is not meant to win. Points go to our own side's tricks only."""

        def loss(card: Card) -> tuple[bool, bool, int, int]:
            points = -self.points(card) if is_ours else self.points(card)
            return card.suit is self.trump, not self.higher(card), points, self.height(card)

        return min(self.losers or self.playable[:1], key=loss)

    def to_lose(self) -> Card:
        """The most dangerous card that stays under, or else the likeliest to be overtaken."""
        if not self.trick:
            return max(self.playable, key=lambda card: (self.threats(card) > 0, -self.lower(card)))
        if losers := self.losers:
            return max(losers, key=lambda card: (card.suit is self.trump, self.lower(card)))
        return self.playable[0 if self.to_come else -1]

    def lower(self, card: Card) -> int:
        """How many unseen cards of its suit it outranks."""
        return len(self._unseen[card.suit]) - self.higher(card)
