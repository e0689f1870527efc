"""Policies that learn by playing one another: an actor and a critic for each kind of choice.

The critic guesses how a deal will end for a seat. The actor makes an option likelier if things
then went better than that guess.
"""

from typing import NamedTuple

import numpy as np

from scripts.learning.network import Network, inputs_of
from scripts.learning.secrets import Secrets
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import Menu, features

FORESIGHT = 0.85
"""How much a choice is judged by what came after the seat's next turn, not by the guess there."""


class _Turn(NamedTuple):
    learner: "Learner"
    seats: Array
    menu: Menu
    known: Array
    """To the critic."""
    chosen: Array
    log_chances: Array
    fed: list[Array]


class Learner:
    """It chooses at random by its policy, and writes what it chose in the shared `turns`."""

    def __init__(
        self, turns: list[_Turn], beginner: "Beginner", chance: np.random.Generator
    ) -> None:
        self._turns, self._secrets, self._chance = turns, beginner.secrets, chance
        self.actor = Network(np.vstack([inputs_of(menu) for menu in beginner.menus]), chance)
        self.critic = Network(np.vstack(beginner.known), chance)

    def choose(self, menu: Menu) -> Array:
        merits, fed = self.actor.forward(inputs_of(menu))
        merits = np.maximum(-menu.shortfalls(merits), -20)
        log_chances = merits - np.log(np.add.reduceat(np.exp(merits), menu.starts))[menu.owner]
        chosen = menu.best(merits + self._chance.gumbel(size=len(merits)))
        known = _known(menu, self._secrets)
        self._turns.append(_Turn(self, menu.deals.turn, menu, known, chosen, log_chances, fed))
        return chosen


class Beginner:
    """It chooses blindly, and keeps the menus to show what the features are usually like."""

    def __init__(self, secrets: Secrets, chance: np.random.Generator) -> None:
        self.secrets, self._chance = secrets, chance
        self.menus: list[Menu] = []
        self.known: list[Array] = []

    def choose(self, menu: Menu) -> Array:
        self.menus.append(menu)
        self.known.append(_known(menu, self.secrets))
        return menu.best(self._chance.random(len(menu.owner)))


class School:
    def __init__(self, beginners: dict[str, Beginner], chance: np.random.Generator) -> None:
        self._turns: list[_Turn] = []
        self.learners = {
            name: Learner(self._turns, each, chance) for name, each in beginners.items()
        }

    def learn(self, outcomes: Array, rate: float, curiosity: float) -> None:
        """From the deals just played. `curiosity` is the reward for keeping options open."""
        ahead = outcomes.astype(np.float32)
        while self._turns:
            learner, seats, menu, known, chosen, log_chances, fed = self._turns.pop()
            place = seats % len(ahead), menu.deals.number
            guesses, critic_fed = learner.critic.forward(known)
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


def _known(menu: Menu, secrets: Secrets) -> Array:
    return features([menu.situations, *secrets(menu.deals)]).T
