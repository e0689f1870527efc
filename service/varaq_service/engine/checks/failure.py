"""What a check raises, and how that is put to the author."""

import textwrap
import traceback
from collections.abc import Sequence

from varaq_service.engine.checks.frames import where
from varaq_service.engine.checks.variants import Variant

_FIRST_MOVES, _LAST_MOVES = 40, 160


class Fault(BaseException):
    """What is wrong, in words. It is no `Exception`, so that a game's code cannot swallow it."""


def in_words(error: BaseException) -> str:
    if isinstance(error, Fault):
        return str(error)
    what = "".join(traceback.format_exception_only(error)).strip()
    if place := where(traceback.walk_tb(error.__traceback__)):
        return f"The game's code raised {what}{place}"
    return f"The engine could not use what the game gave it: {what}"


class CheckFailed(AssertionError):
    """The first fault found, with the game that shows it."""

    def __init__(
        self,
        problem: str,
        variant: Variant | None = None,
        seed: str = "",
        moves: Sequence[tuple[int, str]] = (),
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.variant = variant
        self.seed = seed
        self.moves = list(moves)
        """Each is a seat and what it played, from the start of the game."""

    def __str__(self) -> str:
        if self.variant is None:
            return self.problem
        return (
            f"{self.problem}\n\n"
            f"Players: {self.variant.players}\n"
            f"Options: {self.variant.changes_in_words() or 'the defaults'}\n"
            f"Seed:    {self.seed}\n"
            f"{self._moves_in_words()}"
        )

    def _moves_in_words(self) -> str:
        # A no-break space keeps each move on one line.
        moves = [f"[{seat}] {text}".replace(" ", "\xa0") for seat, text in self.moves]
        if (left_out := len(moves) - _FIRST_MOVES - _LAST_MOVES) > 0:
            moves[_FIRST_MOVES:-_LAST_MOVES] = [f"… {left_out} more …"]
        text = textwrap.fill(
            ", ".join(moves) or "none yet",
            width=100,
            initial_indent="Moves:   ",
            subsequent_indent=" " * 9,
            break_on_hyphens=False,
        )
        return text.replace("\xa0", " ")
