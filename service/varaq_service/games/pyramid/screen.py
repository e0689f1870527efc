"""Pyramid in the terminal."""

from varaq import v1 as pb
from varaq_service.games.pyramid.layout import row_places
from varaq_service.games.solitaire import screen as solitaire
from varaq_service.games.solitaire.removals import place_name

_CELL = 8


def screen(state: pb.State) -> list[str]:
    """A free card has the name of its place beside it."""
    pyramid = state.pyramid
    faces = {pile.name: "".join(pile.cards) for pile in state.piles}
    lines = [
        *solitaire.move_limit(pyramid.moves_left),
        *solitaire.talon(state, pyramid.redeals_left),
        "",
    ]
    for row in range(pyramid.rows):
        names = [place_name(place) for place in row_places(row)]
        cells = [faces[name] + f":{name}" * (name in pyramid.free) for name in names]
        if any(cells):
            lines.append(
                " " * (_CELL // 2) * (pyramid.rows - 1 - row) + solitaire.spaced(cells, _CELL)
            )
    return lines
