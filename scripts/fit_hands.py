"""Fits the weights by which easy bots value a hand: `python -m scripts.fit_hands --help`.

Easy bots play, and least squares matches each bidder's estimate to what it went on to take. The
weights in use decide who declares, so a new fit differs from them a little.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import typer

from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.cards.piles import hand_of
from varaq_service.cards.sight import Sight
from varaq_service.games.bridge.bot import alone, fitted
from varaq_service.games.bridge.bot.masks import mask_of
from varaq_service.games.bridge.bot.outlook import face_up
from varaq_service.games.bridge.contract import Contract
from varaq_service.games.shelem.bot import easy as shelem_easy
from varaq_service.games.spades.bot import bidding
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable

app = typer.Typer()


class Sample(NamedTuple):
    estimate: Callable[[Any], float]
    """From some weights."""
    outcome: float


def _deals(
    rules: pb.Rules, players: int, seed: str, deals: int
) -> Iterator[tuple[Any, dict[int, Sight[Any, Any]]]]:
    """Each finished game, and what each seat saw at its first turn."""
    for number in range(deals):
        request = pb.CreateGameRequest(rules=rules, seed=f"{seed} {number}", max_deals=1)
        request.seats.extend([pb.SeatRequest()] * players)
        offline = OfflineTable(*new_game(request, "game"))
        first: dict[int, Sight[Any, Any]] = {}
        while not offline.table.is_over:
            seat = offline.table.to_act()[0]
            question = bot_question(offline.table, seat)
            first.setdefault(seat, question.sight)
            offline.move(seat, question.answer())
        yield offline.table.game, first


def _print_fit(samples: list[Sample], in_use: Any) -> None:
    """An estimate is linear in its weights, so setting one alone to 1 shows what it multiplies."""

    def weights(numbers: list[float]) -> Any:
        each = iter(numbers)
        fields = (
            tuple(next(each) for _ in f) if isinstance(f, tuple) else next(each) for f in in_use
        )
        return type(in_use)(*fields)

    size = len(np.hstack(in_use))
    probes = [weights(row) for row in np.eye(size + 1, size, -1).tolist()]
    estimates = np.array([[sample.estimate(probe) for probe in probes] for sample in samples])
    outcomes = np.array([sample.outcome for sample in samples])
    fixed = estimates[:, 0]
    fit = np.linalg.lstsq(estimates[:, 1:] - fixed[:, None], outcomes - fixed)[0]
    best = weights(fit.round(2).tolist())
    new, old = (
        np.mean([(estimate(each) - outcome) ** 2 for estimate, outcome in samples]) ** 0.5
        for each in (best, in_use)
    )
    print(f"# Over {len(samples)} hands these err by {new:.2f}, and those in use by {old:.2f}.")
    print(best)


@app.command()
def spades(seed: str = "tune", deals: int = 4000) -> None:
    """With no penalty for bags and no nil, everyone takes all that they can."""
    rules = pb.Rules(spades=pb.SpadesRules(bag_penalty=0, nil_score=1))
    samples = [
        Sample(partial(bidding.expected_tricks, sight.hand), game.taken[seat])
        for game, sights in _deals(rules, 4, seed, deals)
        for seat, sight in sights.items()
    ]
    _print_fit(samples, bidding.FITTED)


@app.command()
def shelem(seed: str = "tune", deals: int = 4000) -> None:
    """The hakem's twelve cards, and the points that its side takes."""
    samples = []
    for game, sights in _deals(pb.Rules(shelem=pb.ShelemRules()), 4, seed, deals):
        if game.hakem is not None:
            hand = sights[game.hakem].hand
            estimate = partial(shelem_easy.worth_with, shelem_easy.best_suit(hand), hand)
            samples.append(Sample(estimate, game.details(game.hakem).points[game.hakem % 2]))
    _print_fit(samples, shelem_easy.FITTED)


@app.command()
def bridge(seed: str = "tune", deals: int = 1000) -> None:
    """The declarer's tricks in the two forms for two players."""

    def estimate(sight: Sight[Any, Any], contract: Contract, weights: fitted.AloneWeights) -> float:
        mine, theirs = (mask_of(face_up(sight, hand_of(n))) for n in (sight.seat, 1 - sight.seat))
        edge = alone.dummy_edge(sight, sight.seat, weights)
        return alone.expected_tricks(mine, theirs, contract.strain.trump, weights) + edge

    samples = []
    for form in (pb.BRIDGE_FORM_CHINESE, pb.BRIDGE_FORM_DUMMY):
        for game, sights in _deals(pb.Rules(bridge=pb.BridgeRules(form=form)), 2, seed, deals):
            if contract := game.contract:
                taken = game.details(None).declarer_tricks
                samples.append(
                    Sample(partial(estimate, sights[contract.declarer], contract), taken)
                )
    _print_fit(samples, fitted.ALONE)


if __name__ == "__main__":
    app()
