"""What the four solitaires share: endings and undo."""

from collections import defaultdict
from random import Random

import pytest

from tests.games.solitaire.positions import GAMES, moves, piles, score, with_columns
from tests.support.tables import effects_of, refusal_of, state_of, table_for
from varaq_service.app.views.events import event_message
from varaq_service.cards.card import cards
from varaq_service.cards.piles import OFF_THE_TABLE
from varaq_service.games.solitaire.game import MoveUndone
from varaq_service.table import codec
from varaq_service.table.bots import hint_question
from varaq_service.table.snapshot import Level

BUSY = [
    ("klondike", {"draw": 3}),
    ("spider", {}),
    ("pyramid", {}),
    ("mahjong", {"shuffles": 2, "winnable": False}),
]


def test_with_no_move_left_resigning_is_the_one_legal_move_and_loses():
    offline = with_columns("klondike", {}, {"t1": "2C | 9H", "t2": "TS"})
    offline.table.game.talon.stock = []
    offline.move(0, "move t1 t2")
    state = state_of(offline.table, 0)
    assert (state.legal_moves, state.extra_moves) == (["resign"], ["undo", "resign"])
    offline.move(0, "resign")
    assert offline.table.seats[0].place == 2


def test_the_game_is_lost_after_5000_moves_undos_included_and_its_snapshot_never_grows():
    offline, sizes = table_for("klondike"), []
    for _ in range(1250):
        for move in (None, None, "undo", None):
            assert not offline.table.is_over
            offline.move(0, move or moves(offline)[-1])
        sizes.append(len(codec.encode(offline.table.snapshot)))
    assert (offline.table.version, offline.table.seats[0].place) == (5001, 2)
    assert max(sizes[-100:]) <= max(sizes[:100]) + 16  # counters take a byte or two more


def test_the_last_move_allowed_can_win():
    offline = table_for("pyramid")
    game = offline.table.game
    game.pyramid, game.moves_left = [*cards("KS"), *[None] * 27], 1
    offline.move(0, "remove p1")
    assert offline.table.seats[0].place == 1


@pytest.mark.parametrize("game", GAMES)
def test_undo_can_be_switched_off(game):
    offline = table_for(game, {"undo": False})
    offline.move(0, moves(offline)[0])
    assert refusal_of(offline, 0, "undo").rule == "no_undo"


class Animation:
    """A client that knows no rules, and moves cards only as the effects say."""

    def __init__(self):
        self.piles, self.score = defaultdict(list), 0

    def show(self, event):
        for effect in event_message(event, 0).effects:
            self.score += effect.points_scored.points
            for name in effect.move_undone.turned_down:
                self.piles[name][-1] = "##"
            if effect.HasField("cards_shown"):
                self.piles[effect.cards_shown.place.name][-1:] = effect.cards_shown.cards
            if effect.HasField("cards_moved"):
                moved = effect.cards_moved
                count = moved.hidden + len(moved.cards)
                del self.piles[moved.source.name][-count:]
                face_up = moved.cards and moved.destination.name != "stock"
                self.piles[moved.destination.name] += moved.cards if face_up else ["##"] * count

    def picture(self):
        on_table = [name for name, pile in self.piles.items() if pile and name not in OFF_THE_TABLE]
        return {name: " ".join(self.piles[name]) for name in on_table}, self.score


@pytest.mark.parametrize(("game", "options"), BUSY)
def test_undo_goes_back_to_the_deal_and_its_effects_animate_each_step(game, options):
    offline, animation, chance, earlier = table_for(game, options), Animation(), Random(game), []

    def make(move):
        animation.show(event := offline.move(0, move))
        assert animation.picture() == (piles(offline), score(offline))
        return event

    animation.show(offline.events[0])
    while len(earlier) < 60 and moves(offline) != ["resign"]:
        hint = hint_question(offline.table, 0, Level.EASY).answer()
        move = hint if hint != "resign" and chance.random() < 0.7 else moves(offline)[-1]
        earlier.append((move, animation.picture(), moves(offline)))
        make(move)
    assert {"redeal", "deal", "shuffle"} & {move for move, _, _ in earlier}
    for move, picture, legal in reversed(earlier):
        assert effects_of(make("undo"), MoveUndone)[0].move == move
        assert (animation.picture(), moves(offline)) == (picture, legal)
    assert refusal_of(offline, 0, "undo").rule == "nothing_to_undo"
