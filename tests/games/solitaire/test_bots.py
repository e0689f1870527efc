import pytest

from benchmarks.solitaire import VARIANTS, Variant, games_won, wilson_interval
from tests.games.solitaire.positions import GAMES, moves, piles
from varaq_service.table.bots import hint_question
from varaq_service.table.offline import OfflineTable
from varaq_service.table.snapshot import Level


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
@pytest.mark.parametrize("seed", range(2))
def test_hints_end_the_game_without_coming_back_to_a_layout(variant, seed):
    offline, seen = OfflineTable(*variant.new_game(seed, winnable=False)), set()
    while not offline.table.is_over:
        hint = hint_question(offline.table, 0).answer()
        assert hint in [*moves(offline), "resign"]
        # Drawing on to a card passes layouts that the pass before it may have had.
        if hint not in ("draw", "redeal"):
            layout = tuple(piles(offline).items())
            assert layout not in seen
            seen.add(layout)
        offline.move(0, hint)
        assert offline.table.version < 600


@pytest.mark.parametrize("game", GAMES)
def test_the_easy_bot_wins_some(game):
    assert games_won(Variant(game, {}), Level.EASY, games=10, winnable=True) >= 2


def test_the_interval_is_wilsons():
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
