"""A table before its first deal. Each step here ends with `Table.gather`, which makes the event."""

from collections.abc import Callable, Sequence
from functools import partial

from varaq_service.cards.shuffle import shuffle_key
from varaq_service.table.events import SeatJoined
from varaq_service.table.refusals import GameOver, TableFull
from varaq_service.table.snapshot import Level
from varaq_service.table.table import Table


def seat_for_a_guest(table: Table, wanted: int | None) -> int:
    """Give an invited player a free seat that is not meant for someone else."""
    if table.is_over:
        raise GameOver
    seats = table.seats
    free = [number for number, seat in enumerate(seats) if seat.free and not seat.is_reserved]
    if wanted is not None and seats[wanted].is_reserved:
        message = f"seat {wanted} is kept for another player"
        raise TableFull("seat_reserved", message, free=[str(n) for n in free])
    if not free and any(seat.free for seat in seats):
        raise TableFull("seat_reserved", "every free seat is kept for another player")
    if not free:
        raise TableFull("table_full", "every seat is taken")
    if wanted is None:
        wanted = min(free, key=lambda n: bool(seats[n].name))
    elif wanted not in free:
        raise TableFull("seat_taken", f"seat {wanted} is taken", free=[str(n) for n in free])
    seats[wanted].is_guest = True
    # Whoever was sent the seat's first token must not see the guest's cards.
    seats[wanted].token_generation += 1
    return wanted


def join(table: Table, number: int, name: str, entropy: str) -> SeatJoined:
    seat = table.seats[number]
    seat.free, seat.name, seat.entropy = False, name or seat.name, entropy
    return SeatJoined(number, seat.name, entropy=entropy)


def fill_with_bots(table: Table, level: Level) -> list[SeatJoined]:
    joined = []
    for number, seat in enumerate(table.seats):
        if seat.free:
            seat.free, seat.bot, seat.name, seat.player_id = False, level, "", ""
            seat.is_guest = False
            seat.token_generation += 1  # nobody may see a bot's cards
            joined.append(SeatJoined(number, "", level))
    return joined


def first_shuffle(table: Table) -> Callable[[], Sequence[str]] | None:
    """Once no seat is free: fix the key of all shuffles, and give the job that makes deck 1."""
    if any(seat.free for seat in table.seats):
        return None
    setup, snapshot = table.setup, table.snapshot
    if setup.mixes_entropy:
        snapshot.shuffle_key = shuffle_key(setup.seed, [seat.entropy for seat in table.seats])
    for seat in table.seats:
        seat.entropy = ""  # the log has it, and a snapshot is written on every move
    return partial(setup.deck, table.game, 1, snapshot.shuffle_key)
