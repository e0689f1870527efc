"""What the service must next do for a table of its own accord. There is always one such thing."""

from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from varaq_service.table import absence, lobby
from varaq_service.table.bots import thinks_slowly
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table

# A search runs during the end of `bot_delay`, so a forced move comes no sooner than a hard one.
THINKING_TIME = 1000
# By then a finished game's streams have closed.
PACKING_DELAY = 10 * 60 * 1000
PACKING_RETRY = 3600 * 1000
PARKING_DELAY = 10 * 60 * 1000


class Work(IntEnum):
    """A search is the turn of a bot that needs a thinking process."""

    DEADLINE = 0
    BOT = 1
    SEARCH = 2
    TOURNAMENT = 3
    AWAITED_SEARCH = 4
    """At an all-bot table that the clients of its tournament wait for."""
    UNATTENDED_BOT = 5
    UNATTENDED_SEARCH = 6
    EXPIRY = 7
    PACKING = 8
    PARKING = 9
    """An empty lobby stops counting among its app's live games."""
    ABSENCE = 10
    """A seat has been away for too long."""
    START = 11

    @cached_property
    def queue(self) -> str:
        """Some kinds share one, since every commit pays for each queue that there is."""
        if self in (Work.PACKING, Work.PARKING):
            return Work.EXPIRY.queue
        return Work.DEADLINE.queue if self in (Work.ABSENCE, Work.START) else self.name.lower()


SEARCHES = (Work.SEARCH, Work.AWAITED_SEARCH, Work.UNATTENDED_SEARCH)
WORK_WHILE_CLOCKS_RUN = (Work.DEADLINE, Work.BOT, Work.SEARCH, Work.TOURNAMENT)


class Due(NamedTuple):
    at: int
    work: Work
    seat: int = 0


NEVER = Due(1 << 52, Work.EXPIRY)


def next_due(table: Table) -> Due:
    setup = table.setup
    if setup.tournament_table and table.snapshot.reported < table.milestones:
        return Due(table.snapshot.changed, Work.TOURNAMENT)
    if table.is_over:
        # A tournament's table goes when the tournament does.
        return min(NEVER if setup.tournament_table else _expiry(table), _packing(table))
    if not table.game.deal:
        return min(_expiry(table), *_in_a_lobby(table))
    due = NEVER
    if setup.is_timed:
        due = min(
            filter(None, (deadline(table, n) for n in range(len(table.seats)))), default=NEVER
        )
    # A running clock will change the game, unless a tournament tires of waiting for it.
    if due is NEVER or setup.tournament_table:
        due = min(due, _expiry(table))
    for number in table.to_act():
        if (bot := table.controller(number)) and not (setup.stand_ins and table.stands_still):
            due = min(due, _bot_turn(table, number, bot))
    return due


def deadline(table: Table, number: int) -> Due | None:
    """When a running clock of the seat's will run out."""
    seat, clock = table.seats[number], table.setup.clock
    if seat.is_away:
        at = absence.deadline(table.setup, seat)
        return None if at is None else Due(at, Work.ABSENCE, number)
    if clock and seat.acting_since and table.awaits_client(number):
        return Due(clock.deadline(seat), Work.DEADLINE, number)
    return None


def _in_a_lobby(table: Table) -> tuple[Due, Due]:
    created, delay = table.setup.created, table.setup.start_delay
    should_park = lobby.may_park(table) and not table.snapshot.is_parked
    return (
        NEVER if delay is None else Due(created + delay, Work.START),
        Due(created + PARKING_DELAY, Work.PARKING) if should_park else NEVER,
    )


def _expiry(table: Table) -> Due:
    return Due(table.snapshot.changed + table.setup.retention, Work.EXPIRY)


def _packing(table: Table) -> Due:
    snapshot = table.snapshot
    # A replica of format 1 may still be serving the games of that format, and cannot read a pack.
    if snapshot.packings or table.setup.format < 2:
        return NEVER
    if snapshot.packing_begun:
        return Due(snapshot.packing_begun + PACKING_RETRY, Work.PACKING)
    return Due(snapshot.changed + PACKING_DELAY, Work.PACKING)


def _bot_turn(table: Table, seat: int, level: Level) -> Due:
    is_attended = None in _controllers(table)
    at = end_of_bot_delay(table, seat)
    if not thinks_slowly(table, level):
        return Due(at, Work.BOT if is_attended else Work.UNATTENDED_BOT, seat)
    at -= min(bot_delay(table), THINKING_TIME)
    if is_attended:
        return Due(at, Work.SEARCH, seat)
    is_awaited = table.setup.tournament_table and table.setup.tournament_table.has_clients
    return Due(at, Work.AWAITED_SEARCH if is_awaited else Work.UNATTENDED_SEARCH, seat)


def end_of_bot_delay(table: Table, seat: int) -> int:
    return table.seats[seat].turn_started + bot_delay(table)


def bot_delay(table: Table) -> int:
    levels = _controllers(table)
    has_a_client = None in levels
    if table.snapshot.resigned and not has_a_client:
        return 0
    if table.setup.bot_delay is not None:
        return table.setup.bot_delay
    return THINKING_TIME if has_a_client and Level.STRONG in levels else 0


def _controllers(table: Table) -> set[Level | None]:
    return set(map(table.controller, range(len(table.seats))))
