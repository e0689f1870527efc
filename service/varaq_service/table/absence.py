"""Players who go away, and the stand-ins that play for them until they return."""

from varaq_service.cards.game import AnyGame, Step
from varaq_service.table import control, timing
from varaq_service.table.events import SeatReturned, SeatWentAway
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Seat, Snapshot

# With something at stake, a player may not leave the whole game to a bot.
LONGEST_ABSENCE = 5 * 60 * 1000


def go_away(setup: Setup, snapshot: Snapshot[AnyGame], number: int, now: int, step: Step) -> None:
    seat = snapshot.seats[number]
    if setup.clock and seat.acting_since:
        setup.clock.hold(seat, timing.clock_time(snapshot, now))
    seat.is_away = True
    step.tell(SeatWentAway(number))


def come_back(setup: Setup, snapshot: Snapshot[AnyGame], number: int, now: int, step: Step) -> None:
    seat = snapshot.seats[number]
    if setup.clock and seat.acting_since:
        setup.clock.release(seat, timing.clock_time(snapshot, now))
    seat.is_away, seat.recalled = False, snapshot.version + 1
    timing.start_and_stop(snapshot, now)
    step.tell(SeatReturned(number))


def deadline(setup: Setup, seat: Seat) -> int | None:
    """When the seat will have been away for too long."""
    if seat.away_since is None or not setup.limits_absence:
        return None
    return seat.away_since + LONGEST_ABSENCE - seat.away_spent


def has_every_side_gone(snapshot: Snapshot[AnyGame]) -> bool:
    """Nobody should then win for having been the last to go."""
    sides = {snapshot.game.side(n) for n, seat in enumerate(snapshot.seats) if seat.is_away}
    return len(sides) > 1 and control.are_all_away(snapshot)
