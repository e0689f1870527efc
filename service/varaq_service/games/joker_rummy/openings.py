"""Finds the ways in which a hand can lay several melds at once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import attrgetter, itemgetter

from varaq_service.cards.card import Card, Cards
from varaq_service.games.joker_rummy.melds import JOKER, POINTS, SMALLEST_MELD, Meld, melds_in

MOST_LISTED = 50

Opening = tuple[Meld, ...]

_BEST_CASE = POINTS | {JOKER: max(POINTS.values())}
_Entry = tuple[int, int, Meld]
"""A meld's waste, its cards as a bag, and the meld."""
_FIELD, _GUARD, _COUNT = 3, 0b100, 0b011


def worth(melds: Sequence[Meld]) -> int:
    return sum(meld.points for meld in melds)


# A state asks twice, and each of the seat's streams asks again.
@lru_cache(maxsize=256)
def openings(hand: Cards, needed: int) -> tuple[Opening, ...]:
    """The openings that leave a card in hand, richest first, stopping at one over `MOST_LISTED`."""
    melds = melds_in(hand)
    if not melds:
        return ()
    found = islice(_Search(hand, melds).openings(needed), MOST_LISTED + 1)
    return tuple(sorted(found, key=worth, reverse=True))


def holds_two_melds(hand: Sequence[Card]) -> bool:
    """Whether two melds can be laid together, and leave a card in hand."""
    if len(hand) <= 2 * SMALLEST_MELD:
        return False
    # Cutting a meld down spoils nothing, and one of six cards or more can always be cut.
    short = [meld for meld in melds_in(hand) if len(meld.cards) < 2 * SMALLEST_MELD]
    return bool(short) and _Search(hand, short).has_pair()


class _Search:
    """Takes the hand's cards in a fixed order, and either melds the first one left or keeps it.

    A hand can hold thousands of melds, so a bag of cards is packed into one integer, and taking
    a meld from it is a subtraction. Each card has a field of two bits for its count, under a guard
    bit that is borrowed if too many are taken. Above all the fields is the most that the bag's
    cards could be worth, a joker as an ace. What a meld scores below that is its waste.
    """

    def __init__(self, hand: Sequence[Card], melds: list[Meld]) -> None:
        useful = set[Card]().union(*(meld.cards for meld in melds))
        # Dear cards first prune most. Twins wait, or each would try all that the other had.
        order = sorted(useful - {JOKER}, key=lambda card: (hand.count(card), -POINTS[card], card))
        order.append(JOKER)
        self._joker_shift = _FIELD * order.index(JOKER)
        self._worth_shift = _FIELD * len(order)
        self._units = [
            (1 << _FIELD * field) + (_BEST_CASE[card] << self._worth_shift)
            for field, card in enumerate(order)
        ]
        self._guards = sum(_GUARD << _FIELD * field for field in range(len(order)))
        self._counts = sum(_COUNT << _FIELD * field for field in range(len(order)))
        unit_of = dict(zip(order, self._units, strict=True)).__getitem__
        self._hand = self._guards + sum(unit_of(card) for card in hand if card in useful)
        self._has_spare = not useful.issuperset(hand)
        self._cheapest = min(map(_BEST_CASE.__getitem__, useful))
        self._led_by: list[list[_Entry]] = [[] for _ in order]
        for meld in reversed(melds):
            bag = sum(map(unit_of, meld.cards))
            waste = (bag >> self._worth_shift) - meld.points
            self._led_by[_first_field(bag)].append((waste, bag, meld))
        self._shortlists: dict[tuple[int, int], list[_Entry]] = {}
        self._too_little: dict[bool, dict[int, int]] = {False: {}, True: {}}
        """The slack with which each bag has failed, by whether a card had been kept."""

    def _affordable(self, first: int, jokers: int) -> list[_Entry]:
        """The melds that a card comes first in, with so many jokers at most, least waste first."""
        if (first, jokers) not in self._shortlists:
            shift, led = self._joker_shift, self._led_by[first]
            within = [entry for entry in led if entry[1] >> shift & _COUNT <= jokers]
            self._shortlists[first, jokers] = sorted(within, key=itemgetter(0))
        return self._shortlists[first, jokers]

    def has_pair(self) -> bool:
        bags = {bag for melds in self._led_by for _, bag, _ in melds}
        lefts = (self._hand - one - other for one in bags for other in bags)
        return any(
            left & self._guards == self._guards and (self._has_spare or left & self._counts)
            for left in lefts
        )

    def openings(self, needed: int) -> Iterator[Opening]:
        slack = (self._hand >> self._worth_shift) - max(needed, 1)
        # Twin cards can lead the same melds in either order.
        seen: set[Opening] = set()
        for way in self._ways(self._hand, slack, self._has_spare):
            if (opening := tuple(sorted(way, key=attrgetter("cards")))) not in seen:
                seen.add(opening)
                yield opening

    def _ways(self, left: int, slack: int, has_spare: bool) -> Iterator[Opening]:
        """Every way to meld from `left` that falls short of its best case by `slack` at most."""
        if not left & self._counts:
            if has_spare:
                yield ()
            return
        guards, first = self._guards, _first_field(left & self._counts)
        too_little = self._too_little[has_spare]
        most_waste = slack if has_spare else slack - self._cheapest
        fruitless = True
        for waste, bag, meld in self._affordable(first, left >> self._joker_shift & _COUNT):
            if waste > most_waste:
                break
            rest = left - bag
            if rest & guards == guards and slack - waste > too_little.get(rest, -1):
                for way in self._ways(rest, slack - waste, has_spare):
                    fruitless = False
                    yield (meld, *way)
        kept = self._units[first] * (left >> _FIELD * first & _COUNT)
        slack_left = slack - (kept >> self._worth_shift)
        if slack_left > self._too_little[True].get(left - kept, -1):
            for way in self._ways(left - kept, slack_left, True):
                fruitless = False
                yield way
        if fruitless:
            too_little[left] = slack


def _first_field(bag: int) -> int:
    return (bag & -bag).bit_length() // _FIELD
