"""The SOAP optimiser of Vyas and others (2024): Adam, along the main axes of a layer's slopes."""

import numpy as np

from varaq_service.games.learned.batch import Array

MOMENTUM, MEMORY = 0.9, 0.99
NEW_AXES_EVERY = 10


class Soap:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._speed, self._size, self._steps = np.zeros(shape), np.zeros(shape), 0
        self._spreads = [np.zeros((size, size)) for size in shape]
        self._axes = [np.eye(size) for size in shape]

    def direction(self, slope: Array) -> Array:
        for spread, seen in zip(self._spreads, (slope @ slope.T, slope.T @ slope), strict=True):
            spread += (1 - MEMORY) * (seen - spread)
        if self._steps % NEW_AXES_EVERY == 0:
            self._turn_axes()
        self._steps += 1
        rows, columns = self._axes
        self._speed += (1 - MOMENTUM) * (slope - self._speed)
        self._size += (1 - MEMORY) * ((rows.T @ slope @ columns) ** 2 - self._size)
        speed = rows.T @ self._speed @ columns / (1 - MOMENTUM**self._steps)
        size = np.sqrt(self._size / (1 - MEMORY**self._steps))
        direction: Array = rows @ (speed / (size + 1e-4)) @ columns.T
        return direction

    def _turn_axes(self) -> None:
        old, self._axes = self._axes, [np.linalg.eigh(spread)[1] for spread in self._spreads]
        rows, columns = ((was.T @ now) ** 2 for was, now in zip(old, self._axes, strict=True))
        self._size = rows.T @ self._size @ columns
