"""Every game, through random moves, timeouts, absences, pauses and outages."""

import random
from contextlib import suppress

import pytest

from tests.conformance.variants import copy_of, every_game
from tests.support.tables import open_table, record_of, state_of, table_for
from varaq import v1 as pb
from varaq_service.app.games.verify import Departure, verify
from varaq_service.cards.refusals import Refusal
from varaq_service.table import absence, interruptions
from varaq_service.table.bots import bot_question
from varaq_service.table.due import Work, next_due
from varaq_service.table.events import Cause
from varaq_service.table.snapshot import Status
from varaq_service.table.timing import clock_time

STEPS = 120
MOST_MOVES_TO_THE_END = 150


class Evening:
    """A table, and the service's part in it."""

    def __init__(self, variant, seed):
        chance = self.chance = random.Random(f"{variant} {seed}")
        request = variant.request(max_deals=1, stand_ins=True, ante=chance.choice([0, 7, 7]))
        request.bot_delay.FromSeconds(chance.choice([0, 2, 40]))
        if seed % 4:
            request.clock.turn.FromSeconds(chance.choice([0, 20]))
            request.clock.bank.FromSeconds(30)
            request.clock.max_timeouts = chance.choice([1, 2])
        for seat in request.seats[1:]:
            seat.bot = chance.choice([0, 0, pb.BOT_LEVEL_RANDOM])
        self.offline, self.now = open_table(request), 0
        self.table = self.offline.table
        self.clients = [number for number, seat in enumerate(request.seats) if not seat.bot]
        self.away_for = dict.fromkeys(self.clients, 0)

    def note(self, event):
        self.offline.events += [event] if event else []

    def move(self):
        if seats := [seat for seat in self.clients if self.table.may_move(seat)]:
            seat = self.chance.choice(seats)
            extra = [each for each in self.table.extra_moves(seat) if each.text != "resign"]
            some = extra if extra and self.chance.random() < 0.2 else self.table.legal_moves(seat)
            move = self.chance.choice(some).text
            self.offline.move(seat, move, self.now, Cause.PLAYER)
            assert not self.table.seats[seat].is_away

    def leave(self):
        with suppress(Refusal):
            self.note(
                interruptions.send_away(self.table, self.chance.choice(self.clients), self.now)
            )

    def come_back(self):
        with suppress(Refusal):
            self.note(
                interruptions.bring_back(self.table, self.chance.choice(self.clients), self.now)
            )

    def pause(self):
        self.note(interruptions.set_paused(self.table, self.chance.random() < 0.3, self.now))

    def outage(self):
        length = self.chance.randrange(2000, 900_000)
        self.now += length
        self.table.credit_clocks(length, self.now)

    def wait(self):
        due = next_due(self.table)
        until = self.now + self.chance.choice([1000, 15_000, 120_000])
        self.pass_time(min(until, max(due.at, self.now)))
        if due.at <= self.now:
            self.do(due)

    def pass_time(self, until):
        for seat in self.clients:
            if self.table.seats[seat].is_away and not self.table.snapshot.is_paused:
                self.away_for[seat] += until - self.now
        self.now = until

    def do(self, due):
        table, seat = self.table, due.seat
        assert not table.snapshot.is_paused
        if due.work is not Work.ABSENCE:
            assert not table.stands_still
            cause = Cause.TIMEOUT if due.work is Work.DEADLINE else Cause.BOT
            assert (cause is Cause.TIMEOUT) == table.awaits_client(seat)
            self.offline.move(seat, bot_question(table, seat).answer(), self.now, cause)
            return
        assert table.setup.ante
        assert self.away_for[seat] == absence.LONGEST_ABSENCE
        if absence.has_every_side_gone(table.snapshot):
            self.note(table.abandon(Cause.TIMEOUT, self.now))
        else:
            self.offline.move(seat, "resign", self.now, Cause.TIMEOUT)

    def clocks(self):
        """For each client: its bank, its turn if it has one, and what is left of that."""
        clock, now = self.table.setup.clock, clock_time(self.table.snapshot, self.now)
        seats = {n: self.table.seats[n] for n in self.clients if clock}
        return {
            n: (
                clock.bank_left(seat, now),
                seat.moves if seat.acting_since else None,
                clock.turn - seat.turn_spent if seat.is_away else clock.time_left(seat, now),
            )
            for n, seat in seats.items()
            if not seat.bot
        }

    def step(self):
        acts = [self.move] * 3 + [self.wait] * 4 + [self.leave, self.come_back, self.come_back]
        act = self.chance.choice([*acts, self.pause, self.outage])
        before, was_still = self.clocks(), self.table.stands_still
        act()
        for seat, (bank, turn, time) in self.clocks().items():
            old_bank, old_turn, old_time = before[seat]
            assert bank <= old_bank
            goes_on = turn == old_turn or self.table.game.is_mid_turn(seat)
            if None not in (turn, old_turn) and goes_on:
                assert time <= old_time
                if act not in (self.wait, self.move) or (was_still and act == self.wait):
                    assert (bank, time) == (old_bank, old_time)

    def check_that_no_bot_could_move_out_of_turn(self):
        table = self.table
        for seat in table.game.to_act():
            if table.stands_still or not table.controller(seat):
                with pytest.raises(Refusal):
                    copy_of(table).read(seat, table.game.legal_moves(seat)[0].text, Cause.BOT)

    def finish(self):
        """Whatever has gone before, those who are left can play on to the end, or resign."""
        self.note(interruptions.set_paused(self.table, False, self.now))
        staying = [seat for seat in self.clients if not self.table.lasting_bot(seat)]
        for seat in staying:
            self.note(interruptions.bring_back(self.table, seat, self.now))
        for _ in range(MOST_MOVES_TO_THE_END):
            if not self.table.is_over:
                seat = self.table.to_act()[0]
                assert self.table.lasting_bot(seat) or state_of(self.table, seat).legal_moves
                self.offline.move(seat, bot_question(self.table, seat).answer(), self.now)
        for seat in staying:
            if not self.table.is_over:
                self.offline.move(seat, "resign", self.now)
        self.offline.play_out()


@every_game
@pytest.mark.parametrize("seed", range(8))
def test_the_pot_is_kept_no_clock_gains_and_the_game_can_end(variant, seed):
    evening = Evening(variant, seed)
    table = evening.table
    for _ in range(STEPS):
        if not table.is_over:
            evening.check_that_no_bot_could_move_out_of_turn()
            evening.step()
    if not table.is_over:
        evening.finish()
    pot = table.setup.ante * len(table.seats) if table.snapshot.status is Status.FINISHED else 0
    assert sum(seat.payout for seat in table.seats) == pot
    if table.setup.ante:
        assert max(evening.away_for.values()) <= absence.LONGEST_ABSENCE
    verify(record_of(table, evening.offline.events))


def test_leaving_and_returning_cannot_put_a_turn_off_for_ever():
    table = table_for("pasur", standIns=True, botDelay="5s", clock={"turn": "10s"}).table
    seat = table.to_act()[0]
    for now in (1000, 4000):
        interruptions.send_away(table, seat, now)
        assert next_due(table) == (5000, Work.BOT, seat)
        interruptions.bring_back(table, seat, now + 900)
    assert next_due(table) == (11_800, Work.DEADLINE, seat)


@pytest.mark.parametrize(
    ("away", "cause"), [([0, 1], Cause.TIMEOUT), ([0], Cause.BOT), ([], Cause.TIMEOUT)]
)
def test_a_resignation_that_the_service_would_not_make_does_not_verify(away, cause):
    offline = table_for("pasur", standIns=True, ante=5)
    offline.events += [interruptions.send_away(offline.table, seat, 0) for seat in away]
    offline.move(0, "resign", cause=cause)
    with pytest.raises(Departure):
        verify(record_of(offline.table, offline.events))
