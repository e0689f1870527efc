"""Policies that learn by playing one another: an actor and a critic for each kind of choice.

The critic guesses how a deal will end for a seat. The actor makes an option likelier if things
then went better than that guess.
"""

from typing import NamedTuple

import numpy as np

from scripts.learning.network import Network
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import Menu

FORESIGHT = 0.85
"""How much a choice is judged by what came after the seat's next turn, not by the guess there."""


class _Turn(NamedTuple):
    learner: "Learner"
    seats: Array
    menu: Menu
    chosen: Array
    log_chances: Array
    fed: list[Array]


class Learner:
    """It chooses at random by its policy, and writes what it chose in the shared `turns`."""

    def __init__(self, turns: list[_Turn], usual: list[Menu], chance: np.random.Generator) -> None:
        self._turns, self._chance = turns, chance
        self.actor = Network(np.vstack([_inputs(menu) for menu in usual]), chance)
        self.critic = Network(np.vstack([menu.situations.T for menu in usual]), chance)

    def choose(self, menu: Menu) -> Array:
        merits, fed = self.actor.forward(_inputs(menu))
        merits = np.maximum(-menu.shortfalls(merits), -20)
        log_chances = merits - np.log(np.add.reduceat(np.exp(merits), menu.starts))[menu.owner]
        chosen = menu.best(merits + self._chance.gumbel(size=len(merits)))
        self._turns.append(_Turn(self, menu.deals.turn, menu, chosen, log_chances, fed))
        return chosen


class Beginner:
    """It chooses blindly, and keeps the menus to show what the features are usually like."""

    def __init__(self, chance: np.random.Generator) -> None:
        self._chance = chance
        self.menus: list[Menu] = []

    def choose(self, menu: Menu) -> Array:
        self.menus.append(menu)
        return menu.best(self._chance.random(len(menu.owner)))


class School:
    def __init__(self, beginners: dict[str, Beginner], chance: np.random.Generator) -> None:
        self._turns: list[_Turn] = []
        self.learners = {
            name: Learner(self._turns, each.menus, chance) for name, each in beginners.items()
        }

    def learn(self, outcomes: Array, rate: float, curiosity: float) -> None:
        """From the deals just played. `curiosity` is the reward for keeping options open."""
        ahead = outcomes.astype(np.float32)
        while self._turns:
            learner, seats, menu, chosen, log_chances, fed = self._turns.pop()
            place = seats % len(ahead), menu.deals.number
            guesses, critic_fed = learner.critic.forward(menu.situations.T)
            surprises = ahead[place] - guesses
            ahead[place] = guesses + FORESIGHT * surprises
            learner.critic.backward(critic_fed, surprises)
            chances = np.exp(log_chances)
            entropies = -np.add.reduceat(chances * log_chances, menu.starts)
            wishes = -chances * (
                curiosity * log_chances + (curiosity * entropies + surprises)[menu.owner]
            )
            wishes[chosen] += surprises
            learner.actor.backward(fed, wishes)
        for learner in self.learners.values():
            learner.actor.step(rate)
            learner.critic.step(rate)


def _inputs(menu: Menu) -> Array:
    return np.hstack([np.ascontiguousarray(menu.situations.T).take(menu.owner, 0), menu.options.T])
