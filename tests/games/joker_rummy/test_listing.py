"""The quick searches for melds and openings, against slow ones that share no code with them."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from varaq_service.cards.card import cards
from varaq_service.games.joker_rummy.melds import meld_from, melds_in
from varaq_service.games.joker_rummy.openings import MOST_LISTED, holds_two_melds, openings

RANKS = "A23456789TJQKA"
VALUES = [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]


def plain_melds():
    for rank, value in zip(RANKS[1:], VALUES[1:], strict=True):
        for suits in [*combinations("CDHS", 3), "CDHS"]:
            yield sorted, [rank + suit for suit in suits], value * len(suits)
    for suit in "CDHS":
        for start, stop in combinations(range(len(RANKS) + 1), 2):
            if stop - start >= 3:
                yield list, [rank + suit for rank in RANKS[start:stop]], sum(VALUES[start:stop])


def every_meld(hand):
    """Each meld that the hand holds, with its points."""
    held, found = Counter(hand), {}
    for arranged, names, points in plain_melds():
        if sum(name not in held for name in names) <= held["JK"]:
            for count in range(min(held["JK"], len(names) - 2) + 1):
                for wild in combinations(range(len(names)), count):
                    meld = arranged("JK" if at in wild else name for at, name in enumerate(names))
                    if without(meld, hand) is not None:
                        found[tuple(meld)] = points
    return found


def without(meld, hand):
    left = list(hand)
    for card in meld:
        if card not in left:
            return None
        left.remove(card)
    return tuple(left)


def every_lay(hand, melds):
    """Each choice of melds that leaves a card."""
    for index, meld in enumerate(melds):
        if left := without(meld, hand):
            yield (meld,)
            yield from ((meld, *others) for others in every_lay(left, melds[index:]))


def most_points(hand, melds):
    @cache
    def best(left):
        rests = ((points, without(meld, left)) for meld, points in melds.items())
        return max((points + best(rest) for points, rest in rests if rest), default=0)

    return best(hand)


def crowded_hand(seed, size):
    """From a few suits and neighbouring ranks of three packs, so that melds overlap."""
    chance = Random(seed)
    suits = chance.sample("CDHS", chance.randint(1, 4))
    ranks = (RANKS[:-1] * 2)[chance.randrange(13) :][: chance.randint(5, 13)]
    jokers = ["JK"] * chance.randint(0, 3)
    pool = [rank + suit for rank in ranks for suit in suits] * 3
    return tuple(cards(" ".join(chance.sample(pool, size - len(jokers)) + jokers)))


@pytest.mark.parametrize(
    "hand",
    [
        *(crowded_hand(seed, 15) for seed in range(12)),
        cards("AH 3H 4H 5H 6H 7H 8H 9H TH JH QH KH JK JK JK"),
        cards("AH AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH JK"),
    ],
)
def test_every_single_meld_is_found_once_and_reads_back(hand):
    found = melds_in(hand)
    assert sorted((meld.cards, meld.points) for meld in found) == sorted(every_meld(hand).items())
    assert [meld_from(meld.cards) for meld in found] == found


@pytest.mark.parametrize("seed", range(100))
def test_an_opening_is_listed_exactly_when_one_exists(seed):
    hand = crowded_hand(seed, 15)
    most = most_points(hand, every_meld(hand))
    assert not openings(hand, most + 1)
    for needed in {most, min(most, 51), 0}:
        assert bool(openings(hand, needed)) == (most > 0)


@pytest.mark.parametrize("seed", range(100))
def test_openings_are_all_listed_up_to_the_limit(seed):
    hand = crowded_hand(seed, 6 + seed % 6)
    melds = every_meld(hand)
    lays = {lay: sum(map(melds.get, lay)) for lay in every_lay(hand, sorted(melds))}
    assert holds_two_melds(hand) == any(len(lay) > 1 for lay in lays)
    for needed in (0, 30, 51, 70):
        wanted = {lay for lay, points in lays.items() if points >= needed}
        found = [tuple(meld.cards for meld in opening) for opening in openings(hand, needed)]
        assert set(found) <= wanted
        assert len(set(found)) == len(found) == min(len(wanted), MOST_LISTED + 1)
