"""Learns a game's policies from nothing, by self-play: `python -m scripts.fit_policy --help`.

It starts from random weights and replaces the files that the strong bot reads. The same arguments
give the same weights on one kind of processor, and weights as good on another.
"""

from pathlib import Path
from random import Random

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from scripts.learning.practice import COURSES
from scripts.learning.self_play import Beginner, School
from varaq_service.games import learned
from varaq_service.games.learned.batch import lead_of

WEIGHTS = Path(learned.__file__).with_name("weights")
DEALS_A_ROUND = 512
FIRST_RATE, LAST_RATE = 0.007, 1e-4
FIRST_CURIOSITY, LAST_CURIOSITY = 0.03, 0.006
REPORTS = 20


def main(game: str, rounds: int = 0, seed: int = 0, folder: Path = WEIGHTS) -> None:
    """ROUNDS is the game's own number unless it is given."""
    if game not in COURSES:
        raise typer.BadParameter(f"choose one of {', '.join(COURSES)}")
    course, dealer, chance = COURSES[game], Random(seed), np.random.default_rng(seed)
    rounds = rounds or course.rounds
    beginners = {name: Beginner(course.secrets, chance) for name in course.policies}
    for _ in range(32):
        course.play([*beginners.values()], 32, dealer)
    school = School(beginners, chance)
    for done in range(1, rounds + 1):
        scores = course.play([*school.learners.values()], DEALS_A_ROUND, dealer)
        leads = np.array([lead_of(seat, scores) for seat in range(len(scores))])
        share = done / rounds
        rate = FIRST_RATE + share * (LAST_RATE - FIRST_RATE)
        curiosity = FIRST_CURIOSITY + share * (LAST_CURIOSITY - FIRST_CURIOSITY)
        school.learn(leads / course.spread, rate, curiosity)
        if done * REPORTS % rounds < REPORTS:
            print(f"{share:.0%}: a seat scores {scores.mean():.2f}, and leads ±{leads.std():.2f}")
    for name, learner in school.learners.items():
        np.savez_compressed(folder / f"{name}.npz", *learner.actor.rounded())


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
