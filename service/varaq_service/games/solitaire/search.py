"""A depth-first search that is bounded by positions, so that it ends alike on any machine."""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

PositionT = TypeVar("PositionT", bound=Hashable)
PlayT = TypeVar("PlayT")


def search(
    start: PositionT,
    plays_from: Callable[[PositionT], Iterator[tuple[PlayT, PositionT]]],
    is_won: Callable[[PositionT], bool],
    most_positions: int | None,
) -> list[PlayT] | None:
    """The plays that lead to a win, trying each position's in the order given."""
    seen, untried = {start}, [plays_from(start)]
    path: list[PlayT] = []
    while untried and len(seen) != most_positions:
        for play, position in untried[-1]:
            if position not in seen:
                path.append(play)
                if is_won(position):
                    return path
                seen.add(position)
                untried.append(plays_from(position))
                break
        else:
            untried.pop()
            del path[-1:]
    return None
