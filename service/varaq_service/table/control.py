"""Who plays a seat: its client, or a bot. A seat that a bot plays need not be a bot's."""

from varaq_service.cards.game import AnyGame
from varaq_service.table.snapshot import Level, Snapshot

STAND_IN = Level.EASY


def controller(snapshot: Snapshot[AnyGame], seat: int) -> Level | None:
    """The bot that makes the seat's moves now, or None if its client does."""
    chair = snapshot.seats[seat]
    return STAND_IN if chair.is_away else chair.bot


def lasting_bot(snapshot: Snapshot[AnyGame], seat: int) -> Level | None:
    """The bot that has the seat for good: from the start, or since its player resigned."""
    return snapshot.seats[seat].bot


def own_bot(snapshot: Snapshot[AnyGame], seat: int) -> Level | None:
    """The bot that the seat was given to, or None if it is a client's."""
    return None if seat in snapshot.resigned else snapshot.seats[seat].bot


def hand_over_to_a_bot(snapshot: Snapshot[AnyGame], resigner: int) -> None:
    snapshot.seats[resigner].bot = Level.EASY


def are_all_away(snapshot: Snapshot[AnyGame]) -> bool:
    """Whether there are clients still in the game, and each of them is away."""
    return {seat.is_away for seat in snapshot.seats if not seat.bot} == {True}


def stands_still(snapshot: Snapshot[AnyGame]) -> bool:
    """Whether bots and turns' clocks must wait."""
    return snapshot.is_paused or are_all_away(snapshot)
