"""Whose turn has begun or ended, and when a table's clocks run. Nothing here refills one.

A turn's clock stands while its seat is away. The stand-in's delay runs from the turn's start all
the same, or a player could think for ever by leaving and returning.
"""

from collections.abc import Sequence

from varaq_service.cards.game import AnyGame
from varaq_service.table import control
from varaq_service.table.events import Cause
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Seat, Snapshot


def pass_turns(
    setup: Setup,
    snapshot: Snapshot[AnyGame],
    to_act: Sequence[int],
    mover: int | None,
    cause: Cause,
) -> None:
    """After the change that has made the snapshot's version."""
    version, now = snapshot.version, snapshot.changed
    for number, seat in enumerate(snapshot.seats):
        acts, moved = number in to_act, number == mover
        if moved and acts and not seat.bot and snapshot.game.is_mid_turn(number):
            seat.acting_since = version
            if setup.stand_ins:  # each move is paced afresh, but all are on one clock
                seat.clock_lag, seat.turn_started = seat.clock_lag + seat.turn_started - now, now
            continue
        if seat.acting_since and (moved or not acts):
            if setup.clock and not control.controller(snapshot, number):
                setup.clock.stop(seat, clock_time(snapshot, now))
            if moved and not seat.is_away:
                seat.timeouts = seat.timeouts + 1 if cause is Cause.TIMEOUT else 0
            seat.acting_since = seat.turn_started = seat.clock_lag = seat.turn_spent = 0
        if acts and not seat.acting_since:
            seat.acting_since, seat.turn_started = version, now


def clock_time(snapshot: Snapshot[AnyGame], now: int) -> int:
    """The time by which turns are measured."""
    return now if snapshot.still_since is None else snapshot.still_since


def start_and_stop(snapshot: Snapshot[AnyGame], now: int) -> None:
    """Bring the clocks into line with a pause, and with who is away."""
    still_since = snapshot.still_since
    if control.stands_still(snapshot):
        snapshot.still_since = clock_time(snapshot, now)
    elif still_since is not None:
        snapshot.still_since = None
        for seat in snapshot.seats:
            if seat.acting_since:
                seat.turn_started += max(0, now - still_since)
    for seat in snapshot.seats:
        _time_absence(seat, seat.is_away and not snapshot.is_paused, now)


def _time_absence(seat: Seat, counts: bool, now: int) -> None:
    if counts and seat.away_since is None:
        seat.away_since = now
    elif not counts and seat.away_since is not None:
        seat.away_spent += max(0, now - seat.away_since)
        seat.away_since = None


def credit(setup: Setup, snapshot: Snapshot[AnyGame], outage: int, now: int) -> None:
    """Give every running clock back the time in which nobody could play."""
    for seat in snapshot.seats:
        if setup.clock and seat.acting_since and not seat.bot and snapshot.still_since is None:
            setup.clock.credit(seat, outage, now)
        if seat.away_since is not None:
            seat.away_since = min(seat.away_since + outage, max(seat.away_since, now))
