"""What `play(bot)` decides, with no I/O. The blocking and async games both follow it."""

from collections.abc import Iterator
from contextlib import contextmanager

from varaq import v1 as pb
from varaq.errors import GameOver, GamePaused, NotYourTurn, StaleVersion

_VERSIONS_LOST = ("rewound", "version_ahead")


def seat_of(state: pb.State) -> int:
    if not state.HasField("seat"):
        raise ValueError("playing needs a seat token, or the owner's credential with a seat")
    return state.seat


def is_away_after(version: int, seat: int, update: pb.PlayResponse) -> bool:
    """Events count too, since a quick stand-in leaves the seat no turn to be sent a state on."""
    if update.HasField("state"):
        return update.state.version > version and update.state.seats[seat].away
    return any(
        effect.HasField("seat_went_away") and effect.seat_went_away.seat == seat
        for event in update.events
        if event.version > version
        for effect in event.effects
    )


@contextmanager
def unless_overtaken() -> Iterator[None]:
    """Drops a request that a clock, a stand-in or the owner got ahead of. An update tells more."""
    try:
        yield
    except (StaleVersion, GameOver, GamePaused, NotYourTurn) as refusal:
        if refusal.rule in _VERSIONS_LOST:
            raise


@contextmanager
def until_rewound() -> Iterator[None]:
    """Ends the block if the store has lost versions, which no stream can resume from."""
    try:
        yield
    except StaleVersion as refusal:
        if refusal.rule not in _VERSIONS_LOST:
            raise
