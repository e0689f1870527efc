"""A network of three layers, small enough to learn without a deep-learning library."""

from itertools import pairwise

import numpy as np

from scripts.learning.soap import Soap
from varaq_service.games.learned.batch import Array
from varaq_service.games.learned.policy import STEPS, Menu

HIDDEN = (128, 48)
DECAY = 0.05
"""Without it the weights grow through a long run, until the policy stops trying anything new."""


class Network:
    """It has a row of inputs for each case, and one output. A layer's last row is its bias."""

    def __init__(
        self, usual_inputs: Array, chance: np.random.Generator, hidden: tuple[int, int] = HIDDEN
    ) -> None:
        self._mean, self._scale = usual_inputs.mean(0), 1 / np.maximum(usual_inputs.std(0), 0.5)
        self._layers = [
            chance.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise((len(self._mean), *hidden, 1))
        ]
        self._layers[-1] *= 0.1
        self._slopes = [np.zeros_like(layer) for layer in self._layers]
        self._optimisers = [Soap(layer.shape) for layer in self._layers]

    def _weights(self) -> list[Array]:
        """With the centring and scaling of the inputs folded into the first layer."""
        first = self._layers[0].copy()
        first[:-1] *= self._scale[:, None]
        first[-1] -= self._mean @ first[:-1]
        return [first, *self._layers[1:]]

    def forward(self, inputs: Array) -> tuple[Array, list[Array]]:
        """The outputs, and what went into each layer."""
        fed: list[Array] = []
        for layer in self._weights():
            fed.append(inputs.clip(0, np.inf, out=inputs) if fed else inputs)
            inputs = inputs @ layer[:-1]
            inputs += layer[-1]
        return inputs[:, 0], fed

    def backward(self, fed: list[Array], wishes: Array) -> None:
        """Note how much each of those outputs should rise."""
        wishes = wishes.astype(np.float32)[:, None]
        ones = np.ones(len(wishes), np.float32)
        for depth in reversed(range(len(fed))):
            self._slopes[depth][:-1] += fed[depth].T @ wishes
            self._slopes[depth][-1] += ones @ wishes
            if depth:
                wishes = np.dot(wishes, self._layers[depth][:-1].T)
                wishes *= fed[depth] > 0

    def step(self, rate: float, decay: float = DECAY) -> None:
        first = self._slopes[0]
        first[:-1] = (first[:-1] - np.outer(self._mean, first[-1])) * self._scale[:, None]
        for layer, slope, soap in zip(self._layers, self._slopes, self._optimisers, strict=True):
            layer += rate * (soap.direction(slope.astype(float)) - decay * layer)
            slope[:] = 0

    def rounded(self) -> list[Array]:
        """The layers as a `Policy` takes them."""
        layers = zip(self._weights(), STEPS, strict=True)
        return [np.round(layer * steps).astype(np.int16) for layer, steps in layers]


def inputs_of(menu: Menu) -> Array:
    """A row for each option."""
    return np.hstack([np.ascontiguousarray(menu.situations.T).take(menu.owner, 0), menu.options.T])
