"""What `varaq arena` shows: its progress, and then its results."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from rich.cells import cell_len
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from varaq_service.arena.estimates import Estimate
from varaq_service.arena.report import Report, Standing
from varaq_service.cards.words import counted
from varaq_service.games import registry

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress(unit: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives what to call after each trial. A terminal gets a bar, and a log a line now and then."""
    if not sys.stderr.isatty():
        yield _lines(unit, total)
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=2) as bar:
        task = bar.add_task(f"{unit.title()}s", total=total)
        yield lambda: bar.advance(task)


def _lines(unit: str, total: int) -> Callable[[], None]:
    numbers, last_line = count(1), time.monotonic()

    def advance() -> None:
        nonlocal last_line
        done = next(numbers)
        if done == total or time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            print(f"Played {done} of {counted(total, unit)}", file=sys.stderr)
            last_line = time.monotonic()

    return advance


def summary(report: Report) -> str:
    played = counted(report.played, report.unit)
    if report.played < report.asked:
        played = f"only {report.played} of {counted(report.asked, report.unit)}"
    heading = [registry.stored_as(report.game).title, counted(report.players, "seat"), played]
    ranked = sorted(report.bots, key=lambda bot: -bot.rating.value if bot.rating else 0)
    rows = [_cells(bot, is_solitaire=report.players == 1) for bot in ranked]
    notes = ["Intervals are 95%. Scores are points a deal."]
    if len(ranked) > 1:
        notes.append("A margin is a lead over the other bots' mean: more is better.")
    return "\n".join(
        [f"{', '.join(heading)}, seed {report.seed!r}", "", *_aligned(rows), "", " ".join(notes)]
    )


def _cells(bot: Standing, is_solitaire: bool) -> dict[str, str]:
    cells = {"Bot": bot.name, "Score": _plus_or_minus(bot.score, ".2f")}
    if bot.margin:
        cells["Margin"] = _plus_or_minus(bot.margin, "+.2f")
    cells["Won"] = _from_and_to(bot.won, ".1%")
    if bot.won_margin and is_solitaire:
        cells["Won margin"] = _plus_or_minus(bot.won_margin, "+.1%")
    if bot.rating:
        cells["Rating"] = _from_and_to(bot.rating, ".0f")
    pace = bot.move_time
    cells["Mean, worst move"] = f"{pace.mean_ms:.2f}, {pace.worst_ms:.1f} ms {pace.clock}"
    return cells


def _plus_or_minus(estimate: Estimate, style: str) -> str:
    if estimate.high is None:
        return f"{estimate.value:{style}}"
    return f"{estimate.value:{style}} ± {estimate.high - estimate.value:{style.lstrip('+')}}"


def _from_and_to(estimate: Estimate, style: str) -> str:
    low = f"{estimate.low:{style}}".rstrip("%")
    return f"{estimate.value:{style}} ({low} to {estimate.high:{style}})"


def _aligned(rows: list[dict[str, str]]) -> list[str]:
    """Plain lines, since a figure that is wrapped or cut to fit would be misread."""
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    ]
