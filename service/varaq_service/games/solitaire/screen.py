"""The parts of a terminal screen, and the narration, that solitaires share."""

from collections.abc import Iterable
from itertools import zip_longest

from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.games.screen import pile, row

FACE_DOWN = "##"
_WASTE_SHOWN = 3
_FEW_MOVES = 200


def spaced(cells: Iterable[str], width: int) -> str:
    return "".join(cell.ljust(width) for cell in cells).rstrip()


def columns(state: pb.State) -> list[str]:
    """Side by side under their names, each with its top card lowest."""
    stacks = [
        [each.name, *[FACE_DOWN] * each.hidden, *each.cards]
        for each in state.piles
        if each.name[1:].isdecimal()
    ]
    return ["", *(spaced(line, 6) for line in zip_longest(*stacks, fillvalue=""))]


def talon(state: pb.State, redeals_left: int | None) -> list[str]:
    stock = counted(pile(state, "stock").hidden, "card")
    if redeals_left is not None:
        stock += f", {counted(redeals_left, 'redeal')} left"
    waste = list(pile(state, "waste").cards)
    shown = [*waste[-_WASTE_SHOWN:-1], *(f"[{top}]" for top in waste[-1:])]
    beneath = [f"({len(waste) - len(shown)} more)"] if len(waste) > len(shown) else []
    return [row("Stock", stock), row("Waste", beneath + shown)]


def move_limit(moves_left: int) -> list[str]:
    return [row("Moves left", str(moves_left))] if moves_left <= _FEW_MOVES else []


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    match effect.WhichOneof("kind"):
        case "move_undone":
            return f"Took back: {effect.move_undone.move}"
        case "waste_turned_over":
            return "The waste is turned over."
        case "cards_shown":
            shown = effect.cards_shown
            return f"{shown.place.name} shows {' '.join(shown.cards)}"
    return None
