"""Measures the solitaires: `python -m benchmarks.solitaire wins`, `looks` or `creation`."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

import typer
from google.protobuf.json_format import ParseDict

import varaq
from varaq import v1 as pb
from varaq_service.app.games.new_game import NewGame, new_game
from varaq_service.cards.card import Card
from varaq_service.cli.serve.embedded import private_service
from varaq_service.games.mahjong.tiles import kind
from varaq_service.table.events import Cause
from varaq_service.table.offline import OfflineTable
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table


class Variant(NamedTuple):
    game: str
    options: dict[str, int]

    def __str__(self) -> str:
        return " ".join([self.game, *(f"{name}={value}" for name, value in self.options.items())])

    def new_game(self, number: int, winnable: bool) -> NewGame:
        rules = {self.game: {**self.options, "winnable": winnable}}
        request = {"rules": rules, "seed": f"benchmark {number}"}
        return new_game(ParseDict(request, pb.CreateGameRequest()), "game")


VARIANTS = [
    Variant("klondike", {}),
    Variant("klondike", {"draw": 3}),
    Variant("klondike", {"redeals": 0}),
    Variant("klondike", {"draw": 3, "redeals": 0}),
    Variant("spider", {}),
    Variant("spider", {"suits": 2}),
    Variant("spider", {"suits": 4}),
    Variant("pyramid", {}),
    Variant("pyramid", {"redeals": 0}),
    Variant("pyramid", {"packs": 2}),
    Variant("pyramid", {"packs": 2, "redeals": 0}),
    Variant("mahjong", {}),
    Variant("mahjong", {"shuffles": 2}),
]

Only = Annotated[str, typer.Option(help="Only the variants whose names have this in them.")]
app = typer.Typer(add_completion=False)


def _chosen(only: str) -> Iterator[Variant]:
    return (variant for variant in VARIANTS if only in str(variant))


def games_won(variant: Variant, level: Level, games: int, winnable: bool) -> int:
    won = 0
    for number in range(games):
        setup, game, seats = variant.new_game(number, winnable)
        seats[0].bot = level
        OfflineTable(setup, game, seats).play_out()
        won += seats[0].place == 1
    return won


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% interval of a rate. Unlike the normal one, it holds near 0 and 1."""
    z = 1.96
    middle = won + z * z / 2
    spread = z * (won * (games - won) / games + z * z / 4) ** 0.5
    return max(0, middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


@app.command()
def wins(games: int = 200, random_games: int = 40, winnable: bool = False, only: Only = "") -> None:
    """How often each bot wins. The random one gets fewer games, as it can use all 5,000 moves."""
    for variant in _chosen(only):
        rates = []
        for level, played in ((Level.EASY, games), (Level.RANDOM, random_games)):
            if played:
                won = games_won(variant, level, played, winnable)
                low, high = wilson_interval(won, played)
                rates.append(f"{level.name.lower()} {won / played:.0%} ({low:.0%} to {high:.0%})")
        print(f"{variant!s:28}", ", ".join(rates), flush=True)


_GO_TOGETHER: dict[str, Callable[[str, str], bool]] = {
    "klondike": lambda one, other: abs(Card(one).pips - Card(other).pips) == 1,
    "spider": lambda one, other: abs(Card(one).pips - Card(other).pips) == 1 and one[1] == other[1],
    "pyramid": lambda one, other: Card(one).pips + Card(other).pips == 13,
    "mahjong": lambda one, other: kind(one) == kind(other),
}


def signs_of_arranging(variant: Variant, number: int, winnable: bool) -> dict[str, float]:
    """What a player might notice in one deal."""
    setup, game, seats = variant.new_game(number, winnable)
    deck = setup.deck(game, 1)
    start = Table.undealt(setup, game, seats)
    start.gather([], deck, Cause.OWNER, now=0)
    signs: dict[str, float] = {
        "opening moves": len(start.legal_moves(0)),
        "neighbours": sum(_GO_TOGETHER[variant.game](*pair) for pair in pairwise(deck)),
    }
    for pile in game.piles(0):
        if pile.place.name == "stock":
            ranks = [Card(name).pips for name in deck[-pile.hidden :]]
            signs["stock rank"] = statistics.mean(ranks)
            signs["stock drift"] = statistics.correlation(range(len(ranks)), ranks)
    return signs


def _by_sign(variant: Variant, deals: int, winnable: bool) -> dict[str, Sequence[float]]:
    samples = [signs_of_arranging(variant, number, winnable) for number in range(deals)]
    return {name: [sample[name] for sample in samples] for name in samples[0]}


def shifts(variant: Variant, deals: int) -> dict[str, float]:
    """How far each sign's mean in winnable deals is from plain shuffles', in their deviations."""
    plain, winnable = _by_sign(variant, 10 * deals, False), _by_sign(variant, deals, True)
    return {
        name: (statistics.mean(winnable[name]) - statistics.mean(usual)) / statistics.stdev(usual)
        for name, usual in plain.items()
    }


@app.command()
def looks(deals: int = 100, only: Only = "") -> None:
    """Whether winnable deals look arranged. One deal stands out at about 2 deviations."""
    print(f"In standard deviations of a plain shuffle, each ± {1.96 * (1.1 / deals) ** 0.5:.1f}")
    for variant in _chosen(only):
        found = (f"{name} {shift:+.1f}" for name, shift in shifts(variant, deals).items())
        print(f"{variant!s:28}", ", ".join(found), flush=True)


@app.command()
def creation(games: int = 60, only: Only = "") -> None:
    """How long a client waits for a winnable game from a real service."""
    with private_service() as address, varaq.Client(address) as client:

        def seconds(variant: Variant, number: int) -> float:
            started, options = time.perf_counter(), {**variant.options, "winnable": True}
            client.create_game(variant.game, options, seed=f"benchmark {number}")
            return time.perf_counter() - started

        print(f"The first, which starts a process to search in: {seconds(VARIANTS[0], 0):.2f} s")
        for variant in _chosen(only):
            times = sorted(seconds(variant, number) for number in range(games))
            p50, p95 = (times[int(share * games)] for share in (0.5, 0.95))
            line = f"median {p50:.2f} s, p95 {p95:.2f} s, longest {times[-1]:.2f} s"
            print(f"{variant!s:28}", line, flush=True)


if __name__ == "__main__":
    app()
