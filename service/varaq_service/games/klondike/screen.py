"""Klondike in the terminal."""

from varaq import v1 as pb
from varaq_service.games.klondike.building import FOUNDATIONS
from varaq_service.games.screen import pile, row
from varaq_service.games.solitaire import screen as solitaire


def screen(state: pb.State) -> list[str]:
    klondike = state.klondike
    tops = (f"{name} {['--', *pile(state, name).cards][-1]}" for name in FOUNDATIONS.values())
    return [
        *solitaire.move_limit(klondike.moves_left),
        row("Foundations", "   ".join(tops)),
        *solitaire.talon(
            state, klondike.redeals_left if klondike.HasField("redeals_left") else None
        ),
        *solitaire.columns(state),
    ]
