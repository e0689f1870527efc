"""Fits the Bridge bots' weights to the solver: `python -m scripts.fit_bridge --help`."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import typer
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from benchmarks.bridge_tables import CACHE, hands_of
from scripts.fit_policy import WEIGHTS
from scripts.learning import trick_counts
from varaq_service.cards.masks import highest
from varaq_service.games.bridge.bot import dds, tactics, trick_count
from varaq_service.games.bridge.bot.masks import (
    NO_TRUMPS,
    Holdings,
    Spot,
    holdings_of,
    mask_of,
)

Array = NDArray[np.floating]
RIDGE = 20.0
"""Keeps the weights of features that go together from growing large and opposite."""
SHARED = 4.0
"""Scales up the columns that the kinds of suit share, so that the ridge holds them less."""

app = typer.Typer()


def _logistic(rows: Array, outcomes: Array) -> Array:
    """By Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        odds = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (odds * (1 - odds))) @ rows + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (outcomes - odds) - RIDGE * weights)
    return weights


@app.command()
def tricks(cases: int = 60_000, cache: Path = CACHE, folder: Path = WEIGHTS) -> None:
    """Replace the networks of `trick_count`. The solver's answers are kept in CACHE."""
    fair = list(trick_counts.solved_cases(cases, cache, is_wild=False))
    solved = [*fair, *trick_counts.solved_cases(cases // 4, cache, is_wild=True)]
    for has_trumps, name in trick_count.NETWORKS.items():
        own = [each for each in solved if (each.case.trump != NO_TRUMPS) == has_trumps]
        kept_back = len(fair) // 20
        network = trick_counts.fitted(own[kept_back:])
        error = trick_counts.error(network, own[:kept_back])
        print(f"{name}: on unseen deals, the error's standard deviation is {error:.2f} tricks")
        np.savez_compressed(folder / f"{name}.npz", *network.rounded())


def _leads(hands: list[Holdings], trump: int, chance: Random) -> Iterator[Array]:
    """Plays a deal perfectly, and yields the comparisons of each lead."""
    solver, leader = dds.Solver(), 0
    while any(hands[leader]):
        trick: list[Spot] = []
        for step in range(4):
            taken = solver.tricks(hands, trump, leader, trick)
            best = sorted(spot for spot in taken if taken[spot] == max(taken.values()))
            if not step:
                yield from _comparisons(hands[leader:] + hands[:leader], trump, best)
            suit, bit = chance.choice(best)
            hands[(leader + step) % 4][suit] ^= bit
            trick.append((suit, bit))
        powers = [(suit == trump, suit == trick[0][0], bit) for suit, bit in trick]
        leader = (leader + powers.index(max(powers))) % 4


def _comparisons(hands: list[Holdings], trump: int, best: list[Spot]) -> Iterator[Array]:
    """The features of each best lead that a playout may make, less those of each worse one.

    They stand twice: in columns that all kinds of suit share, and in those of their own kind.
    """
    leads: dict[bool, list[Array]] = {True: [], False: []}
    for suit, held in enumerate(hands[0]):
        for card in sorted({highest(held), held & -held}) if held else ():
            kind, ruffers = tactics.kinds_of_suit(hands, trump)[suit == trump]
            around = hands[0][suit], hands[1][suit], hands[2][suit], hands[3][suit]
            columns = [SHARED, *(kind == each for each in tactics.KINDS)]
            row = np.outer(columns, tactics.lead_features(card, around, ruffers)).ravel()
            leads[(suit, card) in best].append(row)
    return (good - bad for good, bad in product(leads[True], leads[False]))


def _longest_fit(hands: list[Holdings]) -> int:
    def fit(suit: int) -> int:
        return max((hands[seat][suit] | hands[seat + 2][suit]).bit_count() for seat in (0, 1))

    return max(range(NO_TRUMPS), key=fit)


@app.command()
def leads(seed: str = "tune", deals: int = 260) -> None:
    """Print the weights of `tactics.lead_features`: twentieths of the better lead's log odds."""
    chance, rows = Random(seed), list[Array]()
    for number in range(1, deals + 1):
        hands = [holdings_of(mask_of(hand)) for hand in hands_of(seed, number)]
        rows += _leads(hands, _longest_fit(hands) if number % 3 else NO_TRUMPS, chance)
    fitted = _logistic(np.array(rows), np.ones(len(rows)))
    shared, *own = fitted.reshape(len(tactics.KINDS) + 1, -1)
    weights = np.round(20 * (SHARED * shared + np.array(own))).astype(int)
    print(f"LEADS = {tuple(map(tuple, weights.tolist()))}")


if __name__ == "__main__":
    with threadpool_limits(1):
        app()
