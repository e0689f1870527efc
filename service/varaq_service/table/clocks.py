"""A seat's time: first the turn's, then its bank's."""

from varaq_service.table.setup import Clock
from varaq_service.table.snapshot import Seat


def deadline(clock: Clock, seat: Seat) -> int:
    return seat.turn_started + clock.turn + clock.bank - seat.bank_spent


def time_left(clock: Clock, seat: Seat, now: int) -> int:
    return min(clock.turn, max(0, seat.turn_started + clock.turn - now))


def bank_left(clock: Clock, seat: Seat, now: int) -> int:
    overtime = max(0, now - seat.turn_started - clock.turn) if seat.acting_since else 0
    return max(0, clock.bank - seat.bank_spent - overtime)


def stop(clock: Clock, seat: Seat, now: int) -> None:
    """Charge the turn that ends now to the seat's bank."""
    seat.bank_spent = clock.bank - bank_left(clock, seat, now)
