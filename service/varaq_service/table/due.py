"""What the service must next do for a table of its own accord. There is always one such thing."""

from enum import IntEnum
from typing import NamedTuple

from varaq_service.table import clocks
from varaq_service.table.table import Table


class Work(IntEnum):
    """In order of urgency."""

    DEADLINE = 0
    BOT = 1
    UNATTENDED_BOT = 2
    EXPIRY = 3


class Due(NamedTuple):
    at: int
    work: Work
    seat: int = 0


def next_due(table: Table) -> Due:
    setup = table.setup
    bot_work = Work.UNATTENDED_BOT if all(seat.bot for seat in table.seats) else Work.BOT
    due = Due(table.snapshot.changed + setup.retention, Work.EXPIRY)
    for number in table.to_act():
        seat = table.seats[number]
        if seat.bot:
            due = min(due, Due(seat.turn_started + setup.bot_delay, bot_work, number))
        elif setup.clock:
            due = min(due, Due(clocks.deadline(setup.clock, seat), Work.DEADLINE, number))
    return due


def is_out_of_chances(table: Table, seat: int) -> bool:
    """Whether the turn that the seat has just let run out is the one that resigns it."""
    clock = table.setup.clock
    return clock is not None and table.seats[seat].timeouts + 1 >= clock.max_timeouts
