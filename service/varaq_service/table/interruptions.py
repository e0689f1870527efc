"""The events that interrupt play. Each makes none if things are already as it would leave them."""

from varaq_service.table import absence
from varaq_service.table.events import AnyEvent, Cause, GamePaused, GameResumed
from varaq_service.table.refusals import StandInsOff
from varaq_service.table.table import Table


def send_away(table: Table, seat: int, now: int) -> AnyEvent | None:
    table.check_under_way()
    table.check_still_playing(seat)
    if not table.setup.stand_ins:
        raise StandInsOff("stand_ins_off", "this game has no stand-ins: resign to leave it")
    if table.seats[seat].is_away:
        return None
    step = table.new_step()
    absence.go_away(table.setup, table.snapshot, seat, now, step)
    return table.record(step, Cause.PLAYER, now)


def bring_back(table: Table, seat: int, now: int) -> AnyEvent | None:
    table.check_under_way()
    table.check_still_playing(seat)
    if not table.seats[seat].is_away:
        return None
    step = table.new_step()
    absence.come_back(table.setup, table.snapshot, seat, now, step)
    return table.record(step, Cause.PLAYER, now)


def set_paused(table: Table, is_paused: bool, now: int) -> AnyEvent | None:
    table.check_under_way()
    if table.snapshot.is_paused == is_paused:
        return None
    table.snapshot.is_paused, table.snapshot.format = is_paused, 2
    for seat in table.to_act():
        table.seats[seat].recalled = table.version + 1
    step = table.new_step()
    step.tell(GamePaused() if is_paused else GameResumed())
    return table.record(step, Cause.OWNER, now)
