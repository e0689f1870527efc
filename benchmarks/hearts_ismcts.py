"""The strong Hearts bot against OpenSpiel's ISMCTS: `python -m benchmarks.hearts_ismcts`.

Each deal is played twice, with the bots seated ABAB and then BABA, and the passes go left, right,
across and nowhere in turn. Varaq's table and OpenSpiel's game both follow every move, and must
agree on the legal cards and on the score. ISMCTS is OpenSpiel's C++ bot with random rollouts. It
gets as many simulations as make its mean CPU time a move the same as the strong bot's.
"""

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any

import pyspiel
import typer

from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.arena import estimates
from varaq_service.cards.card import PACK, Card
from varaq_service.games.hearts.rules import (
    CYCLE,
    MOON,
    PASS_SIZE,
    SEATS_ONWARD,
    Hearts,
    pass_of,
)
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable
from varaq_service.table.snapshot import Level

# OpenSpiel's other defaults are Varaq's too.
THEIR_GAME = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})
CARDS = sorted(PACK, key=lambda card: (card.height, card.suit))
"""In the order of OpenSpiel's actions."""

EVEN, ODD = (0, 2), (1, 3)
EXPLORATION = 13.0
CALIBRATION_DEALS = 4
FIRST_GUESS = 1000


@dataclass
class Tally:
    """One bot's results."""

    points: list[float] = field(default_factory=list)
    """For each deal, the mean over the four seats."""
    moons: int = 0
    seconds: list[float] = field(default_factory=list)
    """For each move, forced ones included. A pass of three cards is one move."""

    def add_deal(self, games: Sequence[tuple[list[int], Sequence[int]]]) -> None:
        """Each game's scores, and the seats that this bot had in it."""
        own = [(scores[seat], sum(scores)) for scores, seats in games for seat in seats]
        self.points.append(statistics.fmean(score for score, _ in own))
        self.moons += sum(total > MOON and not score for score, total in own)


class Match:
    def __init__(self, simulations: int, exploration: float, level: Level = Level.STRONG) -> None:
        self.ours, self.theirs = Tally(), Tally()
        self._simulations, self._exploration, self._level = simulations, exploration, level

    def play(self, seed: str, deals: int) -> None:
        for number in range(deals):
            games = {seats: self._play_game(seed, number, seats) for seats in (EVEN, ODD)}
            self.ours.add_deal([(games[EVEN], EVEN), (games[ODD], ODD)])
            self.theirs.add_deal([(games[EVEN], ODD), (games[ODD], EVEN)])

    def _play_game(self, seed: str, number: int, our_seats: Sequence[int]) -> list[int]:
        direction = CYCLE[number % len(CYCLE)]
        rules = pb.Rules(hearts=pb.HeartsRules(passing=pb.HeartsPassing.ValueType(direction)))
        request = pb.CreateGameRequest(rules=rules, seed=f"{seed} {number}", max_deals=1)
        setup, game, seats = new_game(request, "game")
        assert isinstance(game, Hearts)
        for seat in our_seats:
            seats[seat].bot = self._level
        offline = OfflineTable(setup, game, seats)
        rival = self._rival(Random(request.seed))
        dealt, onward = [hand.copy() for hand in game.hands], SEATS_ONWARD[direction]
        state = their_state(dealt, onward)
        while not offline.table.is_over:
            seat = state.current_player()
            check_same_choices(game, state)
            started = time.process_time()
            if seat in our_seats:
                move = bot_question(offline.table, seat).answer()
            elif game.passing:
                move = pass_of(their_pass(rival, dealt[seat:] + dealt[:seat], onward)).text
            else:
                move = f"play {CARDS[rival.step(state)]}"
            tally = self.ours if seat in our_seats else self.theirs
            tally.seconds.append(time.process_time() - started)
            offline.move(seat, move)
            for name in move.split()[1:]:
                state.apply_action(CARDS.index(Card(name)))
        if [MOON - reward for reward in state.returns()] != game.scores:
            raise RuntimeError(f"the two games score {request.seed!r} differently:\n{state}")
        return game.scores

    def _rival(self, chance: Random) -> Any:
        return pyspiel.ISMCTSBot(
            seed=chance.getrandbits(31),
            evaluator=pyspiel.RandomRolloutEvaluator(1, chance.getrandbits(31)),
            uct_c=self._exploration,
            max_simulations=self._simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )


def their_state(hands: Sequence[Sequence[Card]], onward: int) -> Any:
    state = THEIR_GAME.new_initial_state()
    state.apply_action(onward)
    for one_each in zip(*hands, strict=True):
        for card in one_each:
            state.apply_action(CARDS.index(card))
    return state


def their_pass(rival: Any, hands: Sequence[Sequence[Card]], onward: int) -> list[Card]:
    """The pass from the first of these hands, chosen before anybody else has passed.

    OpenSpiel 2.0.2 crashes when it samples a deal for a seat whose giver has passed already. Passes
    are secret, so going first tells a seat no more and no less.
    """
    state, passed = their_state(hands, onward), []
    for _ in range(PASS_SIZE):
        action = rival.step(state)
        state.apply_action(action)
        passed.append(CARDS[action])
    return passed


def check_same_choices(game: Hearts, state: Any) -> None:
    seat = game.to_act()[0]
    ours = {card for move in game.legal_moves(seat) for card in move.cards}
    if (seat, ours) != (state.current_player(), {CARDS[each] for each in state.legal_actions()}):
        raise RuntimeError(f"the two games allow different moves:\n{state}")


def calibrate(seed: str, exploration: float) -> int:
    """How many simulations cost what a move of the strong bot does, on deals that do not count."""
    trial = Match(FIRST_GUESS, exploration)
    trial.play(f"{seed} calibration", CALIBRATION_DEALS)
    return round(FIRST_GUESS * sum(trial.ours.seconds) / sum(trial.theirs.seconds))


def with_interval(samples: Sequence[float]) -> str:
    estimate = estimates.mean(samples)
    assert estimate.high is not None
    return f"{estimate.value:.2f} ± {estimate.high - estimate.value:.2f}"


def main(
    deals: Annotated[int, typer.Option(min=2)] = 100,
    seed: str = "benchmark",
    simulations: Annotated[
        int | None, typer.Option(min=2, help="For each search of ISMCTS. Calibrated if left out.")
    ] = None,
    exploration: Annotated[float, typer.Option(min=0, help="Its UCT constant.")] = EXPLORATION,
) -> None:
    simulations = simulations or calibrate(seed, exploration)
    match = Match(simulations, exploration)
    match.play(seed, deals)
    print(f"{deals} deals, each played twice; seed {seed!r}; {simulations} simulations a search")
    for name, tally in (("strong", match.ours), ("ISMCTS", match.theirs)):
        mean, worst = 1000 * statistics.fmean(tally.seconds), 1000 * max(tally.seconds)
        print(
            f"{name}: {with_interval(tally.points)} points a deal, {tally.moons} moons;"
            f" {mean:.1f} ms of CPU a move, {worst:.0f} ms at worst"
        )
    pairs = zip(match.theirs.points, match.ours.points, strict=True)
    margin = with_interval([theirs - ours for theirs, ours in pairs])
    print(f"strong takes {margin} fewer points a deal (95% intervals)")


if __name__ == "__main__":
    typer.run(main)
