from tests.support.tables import state_of, table_for
from varaq_service.table.due import Due, Work, next_due
from varaq_service.table.events import Cause

CLOCK = {"turn": "10s", "bank": "20s", "max_timeouts": 2}
EASY = {"bot": "BOT_LEVEL_EASY"}


def play(offline, now, cause=None):
    seat = offline.table.to_act()[0]
    offline.move(seat, offline.table.game.legal_moves(seat)[0].text, now, cause)


def times(offline, now):
    seat = state_of(offline.table, now=now).seats[0]
    return seat.time_left.seconds if seat.HasField("time_left") else None, seat.bank_left.seconds


def test_a_turn_is_spent_before_the_bank_and_only_the_bank_stays_spent():
    offline = table_for("pasur", clock=CLOCK, first_dealer=1)
    assert [times(offline, now) for now in (4000, 15_000, 99_000)] == [(6, 20), (0, 15), (0, 0)]
    assert next_due(offline.table) == Due(30_000, Work.DEADLINE, 0)
    play(offline, 15_000)
    assert times(offline, 19_000) == (None, 15)
    play(offline, 20_000)
    assert times(offline, 20_000) == (10, 15)
    assert next_due(offline.table) == Due(45_000, Work.DEADLINE, 0)


def test_another_seats_pass_does_not_restart_a_clock():
    offline = table_for("hearts", clock=CLOCK)
    play(offline, 9000)
    assert next_due(offline.table) == Due(30_000, Work.DEADLINE, 1)


def test_only_timeouts_in_a_row_count():
    offline = table_for("pasur", clock=CLOCK, first_dealer=1)
    chances = []
    for cause in (Cause.TIMEOUT, Cause.PLAYER, Cause.TIMEOUT):
        play(offline, 0, cause)
        play(offline, 0)
        chances.append(offline.table.setup.clock.is_last_chance(offline.table.seats[0]))
    assert chances == [True, False, True]


def test_the_next_thing_due_is_the_earliest():
    def due(**fields):
        return next_due(table_for("pasur", first_dealer=1, retention="60s", **fields).table)

    assert due() == Due(60_000, Work.EXPIRY)
    assert due(clock={"turn": "90s"}) == Due(90_000, Work.DEADLINE)
    assert due(clock={"turn": "90s"}, lobby=True) == Due(60_000, Work.EXPIRY)
    assert due(seats=[EASY, {}], bot_delay="2s") == Due(2000, Work.BOT, 0)
    assert due(seats=[EASY, EASY], clock=CLOCK) == Due(0, Work.UNATTENDED_BOT, 0)
