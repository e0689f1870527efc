"""Teaches a network how many tricks a Bridge declarer takes, from the solver's answers."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from scripts.learning.network import Network, inputs_of
from varaq_service.cards.card import PACK, SUITS, Card
from varaq_service.games.bridge.bot import dds
from varaq_service.games.bridge.bot.masks import NO_TRUMPS, holdings_of, mask_of, points_in
from varaq_service.games.bridge.bot.trick_count import TRICKS, Case, menu_of
from varaq_service.games.learned.batch import Array

HIDDEN = (64, 32)
ROUNDS, CASES_A_ROUND = 1500, 512
FIRST_RATE = 0.01
DECAY = 0.4
"""It is high because solved deals are few, and the network would learn them by heart."""


class Solved(NamedTuple):
    case: Case
    tricks: int


def case_of(number: int, is_wild: bool = False) -> Case:
    """The best for the declarer of a few deals, so that games and slams are common."""
    chance, trump = Random(f"tune {number}"), NO_TRUMPS * (number % 2)

    def dealt() -> Case:
        deck = chance.sample(PACK, len(PACK))
        hands = _with_long_suits(deck, chance) if is_wild else [deck[seat::4] for seat in range(4)]
        return Case([holdings_of(mask_of(hand)) for hand in hands], trump)

    def strength(case: Case) -> int:
        mine, partner = case.hands[::2]
        return sum(map(points_in, mine + partner)) + 2 * (mine[trump] | partner[trump]).bit_count()

    return max((dealt() for _ in range(chance.choice((1, 2, 4, 8, 16, 32)))), key=strength)


def _with_long_suits(deck: list[Card], chance: Random) -> list[list[Card]]:
    """A fair shuffle gives too few of these to learn from."""
    places = {suit: 2 * chance.random() for suit in SUITS}
    deck = sorted(deck, key=lambda card: chance.gauss(places[card.suit], 0.6))
    return chance.sample([deck[start : start + TRICKS] for start in range(0, len(deck), TRICKS)], 4)


def solved_cases(cases: int, cache: Path, is_wild: bool) -> Iterator[Solved]:
    solver = dds.Solver()
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / f"{'wild' if is_wild else 'fair'}-tricks.txt").open("a+", buffering=1) as file:
        file.seek(0)
        known = list(map(int, file))
        for number in range(cases):
            case = case_of(number, is_wild)
            if number == len(known):
                known.append(TRICKS - solver.most_tricks(case.hands, case.trump, leader=1))
                print(known[-1], file=file)
            yield Solved(case, known[number])


def _questions(solved: Sequence[Solved]) -> tuple[Array, Array]:
    """For each case and each goal: the network's inputs, and whether the goal was reached."""
    cases, tricks = zip(*solved, strict=True)
    inputs = inputs_of(menu_of(cases)).reshape(len(cases), TRICKS, -1)
    return inputs, np.array(tricks)[:, None] > np.arange(TRICKS)


def _chances(log_odds: Array) -> Array:
    chances: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def fitted(solved: Sequence[Solved]) -> Network:
    chance, (inputs, reached) = np.random.default_rng(0), _questions(solved)
    network = Network(np.concatenate(inputs[:CASES_A_ROUND]), chance, HIDDEN)
    for done in range(ROUNDS):
        some = chance.integers(len(solved), size=CASES_A_ROUND)
        log_odds, fed = network.forward(np.concatenate(inputs[some]))
        network.backward(fed, reached[some].ravel() - _chances(log_odds))
        network.step(FIRST_RATE * (1 - done / ROUNDS), DECAY)
    return network


def error(network: Network, solved: Sequence[Solved]) -> float:
    inputs, reached = _questions(solved)
    chances = _chances(network.forward(np.concatenate(inputs))[0]).reshape(reached.shape)
    return float((chances - reached).sum(1).std())
