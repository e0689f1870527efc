"""Mahjong solitaire in the terminal."""

from collections import defaultdict

from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.games.screen import row
from varaq_service.games.solitaire import screen as solitaire

_HALF_TILE = 3
_HEIGHTS = " ²³⁴⁵"


def screen(state: pb.State) -> list[str]:
    mahjong = state.mahjong
    left = f"{len(mahjong.places) - len(mahjong.removed)} left"
    if state.rules.mahjong.shuffles:
        left += f", and {counted(mahjong.shuffles_left, 'shuffle')}"
    key = row("Key", "[ ] is a free tile, with its place beneath; ² to ⁵ are heights")
    return [*solitaire.move_limit(mahjong.moves_left), row("Tiles", left), key, *_board(state)]


def _board(state: pb.State) -> list[str]:
    """From above. The tiles that straddle the two middle rows get a row between them."""
    faces = {pile.name: pile.cards[0] for pile in state.piles if pile.cards}
    rows = defaultdict(list)
    for place in state.mahjong.places:
        if place.name in faces:
            rows[place.y].append(place)
    lines = [""]
    for y in sorted(rows):
        tiles = names = ""
        for place in sorted(rows[y], key=lambda place: place.x):
            start, face = place.x * _HALF_TILE, faces[place.name]
            is_free = place.name in state.mahjong.free
            tile = f"[{face}]" if is_free else f" {face} "
            tiles = tiles.ljust(start) + tile + _HEIGHTS[place.layer]
            names = names.ljust(start) + place.name.rjust(3) * is_free
        lines += [tiles.rstrip(), names.rstrip()]
    return lines


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    if not effect.HasField("tiles_shuffled"):
        return solitaire.narrate(effect, state)
    if effect.tiles_shuffled.winnable:
        return "The tiles are shuffled."
    return "The tiles are shuffled, but no order of them could be cleared from these places."
