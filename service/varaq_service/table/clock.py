"""A game's time limits. A seat spends its turn's time first, and then its bank."""

from msgspec import Struct

from varaq_service.table.snapshot import Seat


class Clock(Struct, frozen=True):
    turn: int
    bank: int
    max_timeouts: int

    def stop(self, seat: Seat, now: int) -> None:
        """Charge the turn that ends now to the seat's bank."""
        seat.bank_spent = self.bank - self.bank_left(seat, now)

    def hold(self, seat: Seat, now: int) -> None:
        """Stop it in mid-turn, and charge the bank so far, since a stand-in may end the turn."""
        seat.turn_spent = self.turn - self.time_left(seat, now)
        self.stop(seat, now)

    def release(self, seat: Seat, now: int) -> None:
        seat.clock_lag = now - seat.turn_spent - seat.turn_started

    def credit(self, seat: Seat, time: int, now: int) -> None:
        """Give back time in which the seat could not move: at most, all of this turn so far."""
        seat.turn_started += min(time, max(0, now - _started(seat)))

    def deadline(self, seat: Seat) -> int:
        return _started(seat) + self.turn + self.bank - seat.bank_spent

    def time_left(self, seat: Seat, now: int) -> int:
        return min(self.turn, max(0, _started(seat) + self.turn - now))

    def bank_left(self, seat: Seat, now: int) -> int:
        is_running = seat.acting_since and not seat.is_away
        overtime = max(0, now - _started(seat) - self.turn) if is_running else 0
        return max(0, self.bank - seat.bank_spent - overtime)

    def is_last_chance(self, seat: Seat) -> bool:
        """Whether letting this turn run out resigns the seat, in a game without stand-ins."""
        return seat.timeouts + 1 >= self.max_timeouts


def _started(seat: Seat) -> int:
    return seat.turn_started + seat.clock_lag
