"""The strong Bridge bot against the easy one: `python -m benchmarks.bridge_strong --help`.

The games are those of `varaq arena bridge strong easy -o scoring=duplicate` with the same seed.
endplay's analysis of the play says how many tricks each card gives away.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import typer
from endplay.dds import analyse_play
from endplay.types import Denom, Player

from benchmarks.bridge import game_at, solvers_deal
from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.arena import estimates
from varaq_service.arena.contest import ArenaGame, Contest
from varaq_service.arena.entrants import read_entrants
from varaq_service.games.bridge.bot import strong_without_dds
from varaq_service.games.bridge.details import OPENING_LEADER
from varaq_service.games.bridge.rules import Bridge
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable


def play(arena_game: ArenaGame, dds: bool, seconds: list[float]) -> Bridge:
    """The finished game. The CPU time of each strong move is added to `seconds`."""
    offline = OfflineTable(*new_game(arena_game.request(), arena_game.name))
    while not offline.table.is_over:
        seat = offline.table.to_act()[0]
        question = bot_question(offline.table, seat)
        is_strong = question.bot is offline.table.ruleset.strong_bot
        if is_strong and not dds:
            question = question._replace(bot=strong_without_dds)
        started = time.process_time()
        move = question.answer()
        if is_strong:
            seconds.append(time.process_time() - started)
        offline.move(seat, move)
    return game_at(offline)


def tricks_given_away(game: Bridge) -> tuple[int, int]:
    """By the declarer's and dummy's cards, and by the defenders', in a deal that was played out."""
    assert game.contract
    deal = solvers_deal([list(hand) for hand in game.dealt])
    deal.trump = Denom.find(game.contract.strain)
    deal.first = Player(game.rotation[OPENING_LEADER])
    cards = [card[1] + card[0] for trick in game.tricks for card in trick.cards]
    # Only the declarer's side can lower what it will take, and only the defenders can raise it.
    changes = [after - before for before, after in pairwise(analyse_play(deal, cards))]
    return -sum(each for each in changes if each < 0), sum(each for each in changes if each > 0)


def figure(samples: Sequence[float]) -> str:
    mean = estimates.mean(samples)
    spread = f" ± {mean.high - mean.value:.2f}" if mean.high is not None else ""
    return f"{mean.value:.2f}{spread} ({len(samples)} deals)"


def main(
    deals: Annotated[int, typer.Option(min=1)] = 120,
    seed: str = "final",
    dds: Annotated[bool, typer.Option(help="Whether the strong bot may use DDS.")] = True,
) -> None:
    rules = pb.Rules(bridge=pb.BridgeRules(scoring=pb.BRIDGE_SCORING_DUPLICATE))
    contest = Contest(rules, read_entrants(["strong", "easy"]), seed)
    swings: list[float] = []
    seconds: list[float] = []
    given: defaultdict[str, list[float]] = defaultdict(list)
    for trial in range(1, deals + 1):
        swings.append(0)
        for arena_game in contest.arena_games(trial):
            game = play(arena_game, dds, seconds)
            names = [entrant.name for entrant in arena_game.seated]
            swings[-1] += game.scores[names.index("strong")]
            if game.contract:
                declaring, defending = tricks_given_away(game)
                given[f"{names[game.contract.declarer]} declaring"].append(declaring)
                given[f"{names[game.rotation[OPENING_LEADER]]} defending"].append(defending)
        typer.echo(f"\r{trial} of {deals} deals", nl=trial == deals, err=True)
    print(f"Strong's margin, over both tables of a deal: {figure(swings)}")
    for role, tricks in sorted(given.items()):
        print(f"Tricks given away, {role}: {figure(tricks)}")
    mean, worst = 1000 * statistics.mean(seconds), 1000 * max(seconds)
    print(f"A strong move takes {mean:.0f} ms of CPU, and {worst:.0f} ms at worst")


if __name__ == "__main__":
    typer.run(main)
