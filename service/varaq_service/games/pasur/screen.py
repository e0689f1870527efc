"""Pasur in the terminal."""

from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.games.screen import own_hand, pile, row, seat_name


def screen(state: pb.State) -> list[str]:
    taken = [
        row("" if side else "Taken", f"{_side_name(state, side)}: {_tally(tally)}")
        for side, tally in enumerate(state.pasur.sides)
    ]
    return [
        *taken,
        row("Stock", counted(pile(state, "stock").hidden, "card")),
        row("Table", pile(state, "table").cards),
        *own_hand(state),
    ]


def _side_name(state: pb.State, side: int) -> str:
    seats = [number for number, seat in enumerate(state.seats) if seat.side == side]
    return " and ".join(seat_name(state, seat) for seat in seats)


def _tally(tally: pb.PasurTally) -> str:
    counts = ((tally.card_points, "point"), (tally.clubs, "club"), (tally.surs, "sur"))
    return ", ".join(counted(*count) for count in counts)


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    if effect.HasField("sur_made"):
        return f"Sur for {seat_name(state, effect.sur_made.seat)}!"
    return None
