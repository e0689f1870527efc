from collections import Counter

from tests.support.tables import table_for
from varaq_service.cards.card import PACK
from varaq_service.cards.shuffle import Draw, commitment, seed_from_text, shuffle_key

SEED, SALT = bytes(range(32)), bytes(range(32, 64))


def test_vectors():
    """docs/shuffles.md derives these same values without our code."""
    assert commitment(SEED, SALT).startswith("fdeab9acf3710362bd2658cdc9a29e8f")
    assert shuffle_key(SEED).hex().startswith("5819a2033f29aa4c79d982c2f299f056")
    assert shuffle_key(SEED, ["a", "ب"]).hex().startswith("e9adbba272617bfb59770778be355d80")
    assert seed_from_text("varaq").hex().startswith("63c53d1eb66b0d2eb8ce0bf598dec4d3")
    assert (
        " ".join(Draw(shuffle_key(SEED), "deal 1").shuffled(PACK)[:8]) == "2H QC 6H 3C 9D AS TH 9H"
    )


def test_a_game_deals_as_the_derivation_says():
    dealt = table_for("hearts", seed="varaq").events[0].effects[0].deck
    assert list(dealt) == Draw(shuffle_key(seed_from_text("varaq")), "deal 1").shuffled(PACK)


def test_entropy_cannot_be_moved_between_players():
    keys = {shuffle_key(SEED, texts) for texts in (["ab", ""], ["a", "b"], ["ab"], [])}
    assert len(keys) == 4


def test_every_order_is_as_likely_as_any_other():
    draw = Draw(SEED, "test")
    counts = Counter(tuple(draw.shuffled("abcd")) for _ in range(12_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # the 99.9th percentile, at 23 degrees of freedom


def test_a_large_bound_has_no_bias_towards_small_numbers():
    draw = Draw(SEED, "test")
    low = sum(draw.below(3 << 30) < 1 << 30 for _ in range(3000))
    assert 900 < low < 1100  # a plain remainder would give 1,500
