"""Tells a game's own code from the engine's, so that a failure points at the author's file."""

import linecache
import sys
from collections.abc import Iterable, Iterator
from types import FrameType

_MOST_SHOWN = 3
_NOT_A_GAME = {*sys.stdlib_module_names, "google", "msgspec", "varaq", "varaq_service"}


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def is_game_code(frame: FrameType) -> bool:
    package = module_of(frame).split(".")
    is_built_in = package[:2] == ["varaq_service", "games"] and len(package) > 3
    return is_built_in or package[0] not in _NOT_A_GAME


def calls_from_the_checks(frame: FrameType | None) -> Iterator[FrameType]:
    """The stack, innermost first, as far as the check that made the call."""
    while frame and not module_of(frame).startswith("varaq_service.engine.checks"):
        yield frame
        frame = frame.f_back


def where(lines: Iterable[tuple[FrameType, int]]) -> str:
    """The game's last few lines among these, which run from the outermost call inward."""
    own = [(frame.f_code, number) for frame, number in lines if is_game_code(frame)]
    return "".join(
        f'\n  File "{code.co_filename}", line {number}, in {code.co_name}'
        f"\n    {linecache.getline(code.co_filename, number).strip()}"
        for code, number in own[-_MOST_SHOWN:]
    )


def where_now(frame: FrameType | None) -> str:
    stack = [(each, each.f_lineno) for each in calls_from_the_checks(frame)]
    return where(reversed(stack))
