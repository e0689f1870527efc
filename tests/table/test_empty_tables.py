"""Being the last to go away wins no pot."""

import pytest
from msgspec import structs

from tests.support.tables import record_of, table_for
from varaq_service.app.games.verify import Departure, verify
from varaq_service.table.due import bot_delay
from varaq_service.table.events import Cause
from varaq_service.table.snapshot import Status

EASY, STRONG = {"bot": "BOT_LEVEL_EASY"}, {"bot": "BOT_LEVEL_STRONG"}
TIMEOUT, PLAYER = Cause.TIMEOUT, Cause.PLAYER


def play(offline, *causes):
    for cause in causes:
        seat = offline.table.to_act()[0]
        offline.move(seat, offline.table.game.legal_moves(seat)[0].text, cause=cause)


def outcome(offline):
    verify(record_of(offline.table, offline.events))
    return offline.table.snapshot.status, [seat.payout for seat in offline.table.seats]


def test_a_table_where_all_resign_is_abandoned():
    offline = table_for("hearts", ante=10)
    for seat in range(4):
        offline.move(seat, "resign")
    assert outcome(offline) == (Status.ABANDONED, [0] * 4)


@pytest.mark.parametrize(
    ("seats", "turns", "cause", "payouts"),
    [
        ([{}, {}], [TIMEOUT, TIMEOUT], TIMEOUT, [0, 0]),
        ([{}, {}], [TIMEOUT, PLAYER], TIMEOUT, [0, 20]),
        ([{}, {}], [TIMEOUT, TIMEOUT, TIMEOUT, PLAYER], TIMEOUT, [0, 20]),
        ([{}, {}], [TIMEOUT, TIMEOUT], PLAYER, [0, 20]),
        ([{}, {}], [], TIMEOUT, [0, 20]),
        ([{}, EASY], [TIMEOUT, None], TIMEOUT, [0, 20]),
        ([{}, {}, {}, EASY], [TIMEOUT, TIMEOUT, PLAYER, None], TIMEOUT, [0] * 4),
        ([{}] * 4, [TIMEOUT, TIMEOUT, TIMEOUT, PLAYER], TIMEOUT, [0, 20, 0, 20]),
        ([{}, EASY] * 2, [TIMEOUT, None, TIMEOUT, None], TIMEOUT, [0, 20, 0, 20]),
    ],
)
def test_a_loss_on_time_needs_an_opponent_who_is_there(seats, turns, cause, payouts):
    offline = table_for("pasur", seats=seats, ante=10, first_dealer=len(seats) - 1)
    play(offline, *turns)
    offline.move(0, "resign", cause=cause)
    assert outcome(offline) == (Status.FINISHED if any(payouts) else Status.ABANDONED, payouts)


def test_a_solitaire_that_is_resigned_has_finished():
    offline = table_for("klondike")
    offline.move(0, "resign", cause=TIMEOUT)
    assert outcome(offline)[0] is Status.FINISHED


def test_a_game_of_format_1_keeps_the_rules_that_it_began_under():
    offline = table_for("pasur", ante=10, first_dealer=1)
    offline.table.setup = structs.replace(offline.table.setup, format=1, labels={"k": "v" * 9999})
    play(offline, TIMEOUT, TIMEOUT)
    offline.move(0, "resign", cause=TIMEOUT)
    assert outcome(offline) == (Status.FINISHED, [0, 20])
    record = record_of(offline.table, offline.events)
    record.format = 2
    with pytest.raises(Departure):
        verify(record)


def test_bots_stop_waiting_once_no_client_is_left():
    offline = table_for("hearts", seats=[{}, {}, EASY, EASY], bot_delay="5s")
    delays = []
    for seat in (0, 1):
        offline.move(seat, "resign")
        delays.append(bot_delay(offline.table))
    assert delays == [5000, 0]
    offline.play_out()
    assert outcome(offline)[0] is Status.FINISHED


@pytest.mark.parametrize(
    ("fields", "delay"),
    [
        ({"seats": [{}, STRONG]}, 1000),
        ({"seats": [{}, STRONG], "bot_delay": "0s"}, 0),
        ({"seats": [{}, STRONG], "bot_delay": "0.2s"}, 200),
        ({"seats": [{}, EASY]}, 0),
        ({"seats": [EASY, STRONG]}, 0),
    ],
)
def test_a_strong_bot_takes_a_second_among_clients_unless_told_otherwise(fields, delay):
    assert bot_delay(table_for("pasur", **fields).table) == delay
