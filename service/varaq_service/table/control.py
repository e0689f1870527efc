"""Who plays a seat: its client, or a bot. A seat that a bot plays need not be a bot's."""

from varaq_service.cards.game import AnyGame
from varaq_service.table.snapshot import Level, Snapshot


def controller(snapshot: Snapshot[AnyGame], seat: int) -> Level | None:
    """The bot that makes the seat's moves now, or None if its client does."""
    return snapshot.seats[seat].bot


def own_bot(snapshot: Snapshot[AnyGame], seat: int) -> Level | None:
    """The bot that the seat was given to, or None if it is a client's."""
    return None if seat in snapshot.resigned else snapshot.seats[seat].bot


def hand_over_to_a_bot(snapshot: Snapshot[AnyGame], resigner: int) -> None:
    snapshot.seats[resigner].bot = Level.EASY
