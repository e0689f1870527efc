"""Sets and runs: what makes one, what it is worth, and what can be done with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from varaq_service.cards.card import PACK, SUITS, Card, Cards, Rank, aces_high, aces_low, of_suit
from varaq_service.cards.refusals import IllegalMove

JOKER = Card.JOKER
SMALLEST_MELD = 3
FEWEST_NATURALS = 2
LARGEST_SET = 4
LOW, HIGH = "low", "high"
# A card's rung is its place in the longest run, which has an ace at each end.
LOW_ACE, HIGH_ACE = 1, 14

POINTS = {card: 11 if card.rank is Rank.ACE else min(card.pips, 10) for card in PACK}

_LADDERS = {
    suit: dict(enumerate([*of_suit(suit, PACK), Card(f"A{suit}")], LOW_ACE)) for suit in SUITS
}
_OF_RANK = {rank: [card for card in PACK if card.rank is rank] for rank in Rank}
_RUNG_POINTS = [0, 0, *range(2, 11), 10, 10, 10, 11]


class Meld(Struct, frozen=True, array_like=True, gc=False):
    cards: Cards
    bottom: int = 0
    """The rung of a run's first card. A set has none."""

    @property
    def is_run(self) -> bool:
        return self.bottom > 0

    @property
    def top(self) -> int:
        return self.bottom + len(self.cards) - 1

    @property
    def text(self) -> str:
        return " ".join(self.cards)

    @property
    def natural(self) -> Card:
        """A card that shows the rank of a set, or the suit of a run."""
        return next(card for card in self.cards if card is not JOKER)

    @property
    def points(self) -> int:
        if self.bottom:
            return sum(_RUNG_POINTS[self.bottom : self.bottom + len(self.cards)])
        return POINTS[self.natural] * len(self.cards)

    @property
    def is_complete(self) -> bool:
        longest = HIGH_ACE if self.is_run else LARGEST_SET
        return len(self.cards) == longest and JOKER not in self.cards

    def additions(self) -> list[tuple[Card, str]]:
        """Each natural card that extends it, with the end that it goes on. A set has no ends."""
        if not self.is_run:
            has_room = len(self.cards) < LARGEST_SET
            return [(card, "") for card in self._missing_suits()] if has_room else []
        ladder = _LADDERS[self.natural.suit]
        ends = ((self.bottom - 1, LOW), (self.top + 1, HIGH))
        return [(ladder[rung], end) for rung, end in ends if rung in ladder]

    def swaps(self) -> list[Card]:
        """Each card that may take a joker's place."""
        if JOKER not in self.cards:
            return []
        if not self.is_run:
            return self._missing_suits()
        return list(self._joker_places())

    def _missing_suits(self) -> list[Card]:
        return [card for card in _OF_RANK[self.natural.rank] if card not in self.cards]

    def _joker_places(self) -> dict[Card, int]:
        """What the jokers of a run stand for, and where. Of two aces, the low one counts."""
        ladder, places = _LADDERS[self.natural.suit], dict[Card, int]()
        for place, card in enumerate(self.cards):
            if card is JOKER:
                places.setdefault(ladder[self.bottom + place], place)
        return places

    def extended(self, card: Card, end: str) -> "Meld":
        if not self.is_run:
            return set_of([*self.cards, card])
        if end == LOW:
            return Meld((card, *self.cards), self.bottom - 1)
        return Meld((*self.cards, card), self.bottom)

    def swapped(self, card: Card) -> "Meld":
        place = self._joker_places()[card] if self.is_run else self.cards.index(JOKER)
        cards = (*self.cards[:place], card, *self.cards[place + 1 :])
        return Meld(cards, self.bottom) if self.is_run else set_of(cards)

    def leads_into(self, upper: "Meld") -> bool:
        meets = self.is_run and upper.bottom == self.top + 1
        return meets and upper.natural.suit is self.natural.suit

    def joined(self, upper: "Meld") -> "Meld":
        return Meld(self.cards + upper.cards, self.bottom)


def set_of(cards: Sequence[Card]) -> Meld:
    return Meld(tuple(sorted(cards)))


def naturals(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card is not JOKER]


def are_of_one_rank(cards: Sequence[Card]) -> bool:
    return len({card.rank for card in naturals(cards)}) == 1


def meld_from(cards: Cards) -> Meld:
    """The meld that the cards make as they are written, or else `IllegalMove`."""
    real = naturals(cards)
    if len(cards) < SMALLEST_MELD:
        raise _no_meld("meld_too_short", cards, "a meld has at least three cards")
    if len(real) < FEWEST_NATURALS:
        raise _no_meld("too_many_jokers", cards, "a meld has at least two cards besides jokers")
    if are_of_one_rank(real):
        if len(cards) > LARGEST_SET or len(set(real)) < len(real):
            raise _no_meld("set_suits", cards, "a set has up to four cards, in different suits")
        return set_of(cards)
    if len({card.suit for card in real}) > 1:
        raise _no_meld("set_or_run", cards, "a set is of one rank, and a run of one suit")
    if run := _run_from(cards):
        return run
    raise _no_run(cards)


def _run_from(cards: Cards) -> Meld | None:
    place, anchor = next(
        (place, card) for place, card in enumerate(cards) if Rank.ACE < card.rank < Rank.JOKER
    )
    run, ladder = Meld(cards, anchor.pips - place), _LADDERS[anchor.suit]
    rungs = enumerate(cards, run.bottom)
    fits = all(rung in ladder and card in (JOKER, ladder[rung]) for rung, card in rungs)
    return run if fits else None


def _no_run(cards: Cards) -> IllegalMove:
    if JOKER not in cards:
        for ordered in (aces_high(cards), aces_low(cards)):
            if run := _run_from(tuple(ordered)):
                message = f"write a run from low to high: {run.text}"
                return IllegalMove("run_order", message, cards=run.cards)
    if any(card.rank is Rank.ACE for card in cards[1:-1]):
        return _no_meld("run_wraps", cards, "an ace can only begin or end a run")
    rule = "a run's cards are consecutive, from low to high, with any joker in its place"
    return _no_meld("run_not_consecutive", cards, rule)


def _no_meld(rule: str, cards: Cards, why: str) -> IllegalMove:
    return IllegalMove(rule, f"{' '.join(cards)} is no meld: {why}", cards=cards)


def melds_in(hand: Sequence[Card]) -> list[Meld]:
    """Every meld that can be made from a hand, each once."""
    jokers = hand.count(JOKER)
    by_rank, by_suit = defaultdict(list), defaultdict(list)
    for card in naturals(sorted(set(hand))):
        by_rank[card.rank].append(card)
        by_suit[card.suit].append(card)
    fewest = FEWEST_NATURALS if jokers else SMALLEST_MELD
    melds: list[Meld] = []
    for alike in by_rank.values():
        if len(alike) >= fewest:
            melds += _sets(alike, jokers)
    for suit, suited in by_suit.items():
        if len(suited) >= fewest:
            melds += _runs(_LADDERS[suit], hand, jokers)
    return melds


def _sets(alike: list[Card], jokers: int) -> Iterator[Meld]:
    for size in range(SMALLEST_MELD, LARGEST_SET + 1):
        for wild in range(min(jokers, size - FEWEST_NATURALS) + 1):
            for chosen in combinations(alike, size - wild):
                yield set_of(chosen + (JOKER,) * wild)


def _runs(ladder: dict[int, Card], hand: Sequence[Card], jokers: int) -> list[Meld]:
    """Grows all the runs from each bottom rung together, a rung at a time."""
    held = {rung: (card,) for rung, card in ladder.items() if card in hand}
    runs: list[Meld] = []
    for bottom in range(LOW_ACE, HIGH_ACE - 1) if jokers else held:
        growing: list[tuple[Cards, int]] = [((), 0)]
        for length, rung in enumerate(range(bottom, HIGH_ACE + 1), 1):
            grown = [(run + held[rung], wild) for run, wild in growing] if rung in held else []
            if jokers:
                grown += [((*run, JOKER), wild + 1) for run, wild in growing if wild < jokers]
            if length == HIGH_ACE and hand.count(ladder[HIGH_ACE]) == 1:
                grown = [(run, wild) for run, wild in grown if JOKER in (run[0], run[-1])]
            if not (growing := grown):
                break
            if length >= SMALLEST_MELD:
                most_wild = length - FEWEST_NATURALS
                runs += [Meld(run, bottom) for run, wild in growing if wild <= most_wild]
    return runs
