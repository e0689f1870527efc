import pytest

from benchmarks.bots import margin_with_interval
from varaq_service.games.registry import RULESETS

CONTESTS = [name for name, ruleset in RULESETS.items() if ruleset.players[0] > 1]


@pytest.mark.parametrize("game", CONTESTS)
def test_easy_clearly_beats_random(game):
    mean, spread = margin_with_interval(game, seeds=16)
    assert mean > spread
