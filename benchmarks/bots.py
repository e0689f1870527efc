"""How much better the easy bot does than the random one: `python -m benchmarks.bots GAME`.

One easy side meets random players on seeded deals, taking every seat in turn.
"""

import statistics
from typing import Annotated

import typer

from varaq import v1 as pb
from varaq_service.app.new_game import new_game
from varaq_service.games.registry import RULESETS
from varaq_service.table.offline import OfflineTable
from varaq_service.table.snapshot import Level


def margin(name: str, seed: str, deals: int) -> float:
    """Points a deal by which the easy side beats the others' average, over all its seats."""
    margins = []
    request = pb.CreateGameRequest(seed=seed, max_deals=deals)
    getattr(request.rules, name).SetInParent()
    for side in new_game(request, "game").game.sides:
        setup, game, seats = new_game(request, "game")
        for number, seat in enumerate(seats):
            seat.bot = Level.EASY if game.side(number) == side else Level.RANDOM
        OfflineTable(setup, game, seats).play_out()
        easy = game.seats_of(side)
        others = [score for seat, score in enumerate(game.scores) if seat not in easy]
        lead = (game.scores[easy[0]] - statistics.mean(others)) / game.deal
        margins.append(-lead if game.lowest_wins else lead)
    return statistics.mean(margins)


def margin_with_interval(name: str, seeds: int, deals: int = 1) -> tuple[float, float]:
    """The mean margin, and half the width of its 95% interval."""
    margins = [margin(name, f"benchmark {number}", deals) for number in range(seeds)]
    return statistics.mean(margins), 1.96 * statistics.stdev(margins) / seeds**0.5


def main(
    game: Annotated[str, typer.Argument(help="A game for two or more players.")],
    seeds: int = 500,
    deals: Annotated[int, typer.Option(help="Deals for each seed. 0 plays whole games.")] = 1,
) -> None:
    mean, spread = margin_with_interval(game, seeds, deals)
    print(f"{RULESETS[game].title}: easy beats random by {mean:.1f} ± {spread:.1f} points a deal")


if __name__ == "__main__":
    typer.run(main)
