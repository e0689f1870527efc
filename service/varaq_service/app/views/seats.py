"""A table's seats, as pieces of a `State`."""

from functools import lru_cache

from varaq import v1 as pb
from varaq_service.app.auth.permissions import Viewer
from varaq_service.app.views.pieces import REMEMBERED
from varaq_service.table.clock import Clock
from varaq_service.table.snapshot import Seat, Status
from varaq_service.table.table import Table
from varaq_service.table.timing import clock_time


def seat_messages(table: Table, viewer: Viewer) -> list[pb.Seat]:
    """Without their clocks."""
    pieces = with_player_ids(seat_pieces(table, now=None), table, viewer)
    return list(pb.State.FromString(b"".join(pieces)).seats)


def seat_pieces(table: Table, now: int | None) -> list[bytes]:
    """As anyone may see them."""
    game, snapshot, clock = table.game, table.snapshot, table.setup.clock
    is_lobby, stand_ins, pieces = snapshot.status is Status.WAITING, table.setup.stand_ins, []
    for number, seat in enumerate(snapshot.seats):
        bot = table.lasting_bot(number)
        piece = _seat_piece(
            seat.name,
            game.side(number),
            game.scores[number],
            bot or 0,
            (seat.free, is_lobby and seat.is_reserved),
            (seat.place, seat.payout, number in snapshot.resigned),
            seat.is_away if stand_ins and not bot else None,
        )
        if clock and now is not None and not bot:
            piece = _with_clock(
                piece, *_time_of(seat, clock, clock_time(snapshot, now)), seat.timeouts
            )
        pieces.append(piece)
    return pieces


def _time_of(seat: Seat, clock: Clock, now: int) -> tuple[int, int | None]:
    """What is left of its bank, and of its turn if that is its player's."""
    is_its_turn = seat.acting_since and not seat.is_away
    return clock.bank_left(seat, now), clock.time_left(seat, now) if is_its_turn else None


def with_player_ids(pieces: list[bytes], table: Table, viewer: Viewer) -> list[bytes]:
    """The owner sees every seat's, and a seat its own."""
    seats = table.snapshot.seats
    if viewer.is_owner:
        return [_with_id(piece, seat.player_id) for piece, seat in zip(pieces, seats, strict=True)]
    if viewer.seat is not None and (player_id := seats[viewer.seat].player_id):
        pieces = pieces.copy()
        pieces[viewer.seat] = _with_id(pieces[viewer.seat], player_id)
    return pieces


@lru_cache(maxsize=REMEMBERED, typed=True)
def _seat_piece(
    name: str,
    side: int,
    score: int,
    bot: pb.BotLevel.ValueType,
    vacancy: tuple[bool, bool],
    outcome: tuple[int, int, bool],
    away: bool | None,
) -> bytes:
    state = pb.State()
    seat = state.seats.add(name=name, side=side, score=score, bot=bot, away=away)
    seat.free, seat.reserved = vacancy
    seat.place, seat.payout, seat.resigned = outcome
    return state.SerializeToString()


@lru_cache(maxsize=REMEMBERED)
def _with_clock(piece: bytes, bank_left: int, time_left: int | None, timeouts: int) -> bytes:
    state = pb.State.FromString(piece)
    state.seats[0].timeouts = timeouts
    state.seats[0].bank_left.FromMilliseconds(bank_left)
    if time_left is not None:
        state.seats[0].time_left.FromMilliseconds(time_left)
    return state.SerializeToString()


@lru_cache(maxsize=REMEMBERED)
def _with_id(piece: bytes, player_id: str) -> bytes:
    state = pb.State.FromString(piece)
    state.seats[0].player_id = player_id
    return state.SerializeToString()
