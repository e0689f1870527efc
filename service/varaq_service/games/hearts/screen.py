"""Hearts in the terminal."""

from varaq import v1 as pb
from varaq_service.games.hearts import rules
from varaq_service.games.screen import own_hand, row, seat_name, trick_row


def screen(state: pb.State) -> list[str]:
    hearts = state.hearts
    if hearts.passing:
        direction = rules.Passing(hearts.direction).name.lower()
        return [row("Passing", f"three cards {direction}"), *own_hand(state)]
    taken = (f"{seat_name(state, seat)}: {points}" for seat, points in enumerate(hearts.points))
    received = [row("Received", hearts.received)] if hearts.received and not hearts.tricks else []
    return [row("This deal", ", ".join(taken)), *received, trick_row(state), *own_hand(state)]


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    return "Hearts are broken." if effect.HasField("hearts_broken") else None
