"""The built-in games pass the checks of `varaq check-game`, on fewer and shorter games."""

from tests.conformance.variants import USUAL, every_game, every_variant, short_game
from varaq_service.engine.checks.hash_order import check_hash_order
from varaq_service.engine.checks.suite import PATIENCE, check_playthrough, played


@every_variant
def test_it_passes_with_hidden_cards_put_to_the_test(variant):
    piles_tested_for_leaks = check_playthrough(short_game(variant))
    assert piles_tested_for_leaks


@every_game
def test_a_game_ends_by_its_own_rules(variant):
    assert len(played(variant, str(variant)).decks) < 100


def test_no_game_depends_on_the_order_of_a_set():
    obstacle = check_hash_order([short_game(variant) for variant in USUAL], 100, PATIENCE)
    assert obstacle is None
