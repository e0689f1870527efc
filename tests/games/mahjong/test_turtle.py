"""The geometry that clients are sent, against a drawing."""

import re
from collections import Counter

from tests.support.tables import state_of, table_for
from varaq_service.games.mahjong import turtle

# Each tile's top left corner, with two characters across and one line down to half a tile.
# F is a free tile, o one that shows its face and is not free, and x one that is wholly covered.
LAYERS = [
    """
|    F   o   o   o   o   o   o   o   o   o   o   F
|
|            F   x   x   x   x   x   x   F
|
|        F   o   x   x   x   x   x   x   o   F
|
|    o   o   o   x   x   x   x   x   x   o   o   o
|F                                                   o   F
|    o   o   o   x   x   x   x   x   x   o   o   o
|
|        F   o   x   x   x   x   x   x   o   F
|
|            F   x   x   x   x   x   x   F
|
|    F   o   o   o   o   o   o   o   o   o   o   F
""",
    """
|
|
|                F   o   o   o   o   F
|
|                F   x   x   x   x   F
|
|                F   x   x   x   x   F
|
|                F   x   x   x   x   F
|
|                F   x   x   x   x   F
|
|                F   o   o   o   o   F
""",
    """
|
|
|
|
|                    F   o   o   F
|
|                    F   x   x   F
|
|                    F   x   x   F
|
|                    F   o   o   F
""",
    "\n|" * 6
    + """
|                        o   o
|
|                        o   o
""",
    "\n|" * 7
    + """
|                          F
""",
]
DRAWN = {
    (layer, y, mark.start() // 2): mark[0]
    for layer, drawing in enumerate(LAYERS)
    for y, line in enumerate(drawing.strip().splitlines())
    for mark in re.finditer(r"\w", line[1:])
}


def test_the_turtle_is_as_drawn():
    state = state_of(table_for("mahjong").table, 0)
    hidden = {pile.name for pile in state.piles if pile.hidden and not pile.cards}
    marks = dict.fromkeys(state.mahjong.free, "F") | dict.fromkeys(hidden, "x")
    places = state.mahjong.places
    assert {(at.layer, at.y, at.x): marks.get(at.name, "o") for at in places} == DRAWN
    assert [(at.layer, at.y, at.x) for at in places] == list(DRAWN)
    assert [at.name for at in places] == [f"p{number}" for number in range(1, 145)]
    assert Counter(at.layer for at in places) == {0: 87, 1: 36, 2: 16, 3: 4, 4: 1}


def freed_by(*spots):
    def free_without(gone):
        filled = turtle.bits(n for n, spot in enumerate(turtle.SPOTS) if spot not in gone)
        return {turtle.SPOTS[place] for place in turtle.free_places(filled)}

    return free_without(spots) - free_without(())


def test_a_straddling_tile_holds_both_rows_and_the_top_one_holds_four():
    assert freed_by((0, 7, 0)) == {(0, 6, 2), (0, 8, 2)}
    assert freed_by((0, 7, 28)) == {(0, 7, 26)}
    assert freed_by((0, 7, 28), (0, 7, 26)) == {(0, 6, 24), (0, 8, 24)}
    assert freed_by((4, 7, 13)) == {(3, 6, 12), (3, 6, 14), (3, 8, 12), (3, 8, 14)}


def test_an_uncovered_tile_is_still_held_by_its_neighbours():
    assert freed_by((1, 2, 8)) == {(1, 2, 10)}
    assert freed_by((1, 2, 8), (0, 2, 6)) == {(1, 2, 10), (0, 2, 8)}
