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

    def charge_so_far(self, seat: Seat, now: int) -> None:
        """Charge the bank for a turn that goes on, and may be ended by a stand-in."""
        self.stop(seat, now)
        seat.turn_started = max(seat.turn_started, now - self.turn)

    def credit(self, seat: Seat, time: int, now: int) -> None:
        """Give back time in which the seat could not move: at most, all of this turn so far."""
        seat.turn_started = min(seat.turn_started + time, max(seat.turn_started, now))

    def deadline(self, seat: Seat) -> int:
        return seat.turn_started + self.turn + self.bank - seat.bank_spent

    def time_left(self, seat: Seat, now: int) -> int:
        return min(self.turn, max(0, seat.turn_started + self.turn - now))

    def bank_left(self, seat: Seat, now: int) -> int:
        overtime = max(0, now - seat.turn_started - self.turn) if seat.acting_since else 0
        return max(0, self.bank - seat.bank_spent - overtime)

    def is_last_chance(self, seat: Seat) -> bool:
        """Whether letting this turn run out resigns the seat, in a game without stand-ins."""
        return seat.timeouts + 1 >= self.max_timeouts
