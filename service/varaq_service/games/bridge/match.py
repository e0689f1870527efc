"""What the two ways of scoring share. A pair is 0 for North-South, and 1 for East-West."""

from msgspec import Struct

from varaq_service.cards.effects import PointsScored
from varaq_service.games.bridge.scoring import Item

Compass = tuple[int, ...]
"""The seats at North, East, South and West, or with two players at North and East."""


class Match(Struct, tag=True, kw_only=True):
    """All that lasts from one deal to the next."""

    compass: Compass
    vulnerable: tuple[bool, bool] = (False, False)
    """By pair, for the whole of the present deal."""

    def pair_of(self, seat: int) -> int:
        return self.compass.index(seat) % 2

    def seats_of(self, pair: int) -> tuple[int, ...]:
        return tuple(sorted(self.compass[pair::2]))

    def clockwise_from(self, seat: int) -> Compass:
        point = self.compass.index(seat)
        return self.compass[point:] + self.compass[:point]

    def next_compass(self) -> Compass:
        """Where everyone will sit for the next deal."""
        return self.compass

    def scored(self, pair: int, item: Item) -> PointsScored:
        return PointsScored(self.seats_of(pair), *item)
