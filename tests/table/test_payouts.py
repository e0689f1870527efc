import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.tables import refusal_of, table_for
from varaq_service.table.payouts import payouts

ALONE, PARTNERS = [0, 1, 2, 3], [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("pot", "shares", "places", "sides", "resigned", "paid"),
    [
        (40, [100], [2, 1, 3, 4], ALONE, [], [0, 40, 0, 0]),
        (100, [50, 30, 20], [3, 1, 1, 4], ALONE, [], [20, 40, 40, 0]),
        (20, [100], [4, 1, 1, 1], ALONE, [], [0, 7, 7, 6]),
        (20, [50, 50], [1, 2, 2, 2], ALONE, [], [10, 4, 3, 3]),
        (100, [70, 30], [1, 2, 1, 2], PARTNERS, [], [35, 15, 35, 15]),
        (100, [70, 30], [1, 1, 1, 1], PARTNERS, [], [25, 25, 25, 25]),
        (90, [40, 30, 20, 10], [1, 2, 3, 4], ALONE, [3], [40, 30, 20, 0]),
        (8, [100], [4, 3, 2, 1], ALONE, [0, 1, 2, 3], [0, 0, 0, 8]),
    ],
)
def test_the_pot(pot, shares, places, sides, resigned, paid):
    assert payouts(pot, shares, places, sides, resigned) == paid


@given(
    pot=st.integers(0, 10**9),
    cuts=st.lists(st.integers(0, 100), min_size=3, max_size=3).map(sorted),
    scores=st.lists(st.integers(0, 3), min_size=4, max_size=4),
    resigned=st.sets(st.integers(0, 3), max_size=3),
)
def test_payouts_add_up_and_resigners_get_nothing(pot, cuts, scores, resigned):
    shares = [high - low for low, high in zip([0, *cuts], [*cuts, 100], strict=True)]
    places = [1 + sum(other > score for other in scores) for score in scores]
    paid = payouts(pot, shares, places, ALONE, resigned)
    assert sum(paid) == pot
    assert min(paid) >= 0
    assert not any(paid[seat] for seat in resigned)


def test_an_earlier_resigner_is_placed_lower():
    offline = table_for("hearts", max_deals=1)
    offline.move(2, "resign")
    offline.move(0, "RESIGN")
    offline.play_out()
    assert [offline.table.seats[seat].place for seat in (2, 0)] == [4, 3]


def test_with_two_sides_resigning_ends_the_game_for_the_partner_too():
    offline = table_for("pasur", players=4, ante=5)
    offline.table.game.scores = [40, 0, 40, 0]
    offline.move(2, "resign")
    assert [(seat.place, seat.payout) for seat in offline.table.seats] == [(2, 0), (1, 10)] * 2
    assert refusal_of(offline, 1, "resign").reason == "GAME_OVER"
