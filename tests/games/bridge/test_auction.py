import pytest

from tests.games.bridge.positions import DUPLICATE, FLAT, dealt, form, make
from tests.support.tables import effects_of, refusal_of, state_of, table_for
from varaq import v1 as pb
from varaq_service.games.bridge.effects import ContractReached


@pytest.mark.parametrize(
    ("calls", "contract", "declarer"),
    [
        ("1S p p p", "1S", 0),
        ("p p p 1N p p p", "1NT", 3),
        ("1H p 1S p 4S p p p", "4S", 2),
        ("1S 2S p 3S p p p", "3S", 1),
        ("1C x p p p", "1C doubled", 0),
        ("1C p p x p p xx p p p", "1C redoubled", 0),
        ("1C x xx 1D p p p", "1D", 3),
    ],
)
def test_the_contract_and_its_declarer(calls, contract, declarer):
    offline = dealt(FLAT, calls)
    (reached,) = effects_of(offline.events[-1], ContractReached)
    assert (str(reached.contract), reached.contract.declarer) == (contract, declarer)
    assert offline.table.to_act() == [(declarer + 1) % 4]


def test_four_passes_count_as_a_deal_with_no_score():
    state = state_of(dealt(FLAT, "p p p p").table)
    assert (state.deal, state.dealer, [seat.score for seat in state.seats]) == (2, 1, [0] * 4)
    assert not state.bridge.results[0].HasField("contract")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("p", "pass"),
        ("X", "double"),
        ("dbl", "double"),
        ("1n", "bid 1NT"),
        ("3nt", "bid 3NT"),
        ("bid 3 no trumps", "bid 3NT"),
        ("4♠", "bid 4S"),
        ("۴ ♥️", "bid 4H"),
        ("2 clubs", "bid 2C"),
        ("2d", "bid 2D"),
    ],
)
def test_calls_are_read_as_players_write_them(typed, move):
    assert dealt(FLAT, "1C").move(1, typed).move == move


def test_the_same_words_are_a_bid_and_later_a_card():
    events = make(dealt(), "2S x xx p p p 2S")
    assert [events[n].move for n in (0, 2, -1)] == ["bid 2S", "redouble", "play 2S"]


@pytest.mark.parametrize(
    ("calls", "move", "rule", "message"),
    [
        ("2H", "2D", "insufficient_bid", "a bid must be higher than 2H"),
        ("2H", "2H", "insufficient_bid", "a bid must be higher than 2H"),
        ("", "bid 8C", "no_such_level", "bids run from level 1 to level 7"),
        ("", "x", "nothing_to_double", "you may double only an opponent's bid"),
        ("1S p", "x", "nothing_to_double", "you may double only an opponent's bid"),
        ("1S x p", "x", "already_doubled", "1S is already doubled"),
        ("1S p", "xx", "nothing_to_redouble", "you may redouble only an opponent's double"),
        ("1S x p", "xx", "nothing_to_redouble", "you may redouble only an opponent's double"),
        ("1S x xx p", "xx", "already_redoubled", "1S is already redoubled"),
        ("", "AS", "call_expected", "the auction is not over: make a call"),
        ("1S p p p", "p", "card_expected", "the contract is being played: play a card"),
    ],
)
def test_refusals_explain_the_rule(calls, move, rule, message):
    offline = dealt(FLAT, calls)
    refusal = refusal_of(offline, offline.table.to_act()[0], move)
    assert (refusal.rule, refusal.message) == (rule, message)


def test_choices_make_a_bidding_box():
    choices = state_of(dealt(FLAT, "7H").table, 1).choices
    assert [(choice.verb, *choice.targets) for choice in choices] == [
        ("pass",),
        ("double",),
        ("bid", "7", "S"),
        ("bid", "7", "NT"),
        ("resign",),
    ]


def test_the_details_give_the_auction_in_parts():
    bridge = state_of(dealt(FLAT, "3N x p p p", {**DUPLICATE, "firstBoard": 2}).table).bridge
    assert [(call.seat, call.verb, call.level, call.strain) for call in bridge.auction[:2]] == [
        (1, "bid", 3, "NT"),
        (2, "double", 0, ""),
    ]
    assert bridge.contract == pb.BridgeContract(
        level=3, strain="NT", doubling=pb.BRIDGE_DOUBLING_DOUBLED, declarer=1
    )
    assert (bridge.board, bridge.tricks_needed) == (2, 9)
    assert [place.seat for place in bridge.rotation] == [2, 3, 0, 1]


@pytest.mark.parametrize(
    ("calls", "contract", "declarer"),
    [("1S p", "1S", 0), ("p 1S p", "1S", 1), ("1S 2S p", "2S", 1), ("1S x p", "1S doubled", 0)],
)
def test_with_two_players_one_pass_ends_the_auction(calls, contract, declarer):
    reached = dealt(FLAT, calls, form("CHINESE")).table.game.contract
    assert (str(reached), reached.declarer) == (contract, declarer)


def test_with_two_players_two_passes_end_the_deal():
    assert dealt(FLAT, "p", form("CHINESE")).table.game.deal == 1
    assert dealt(FLAT, "p p", form("CHINESE")).table.game.deal == 2


def test_any_seat_can_draw_the_first_deal():
    dealers = {table_for("bridge", seed=str(seed)).table.game.dealer for seed in range(30)}
    assert dealers == {0, 1, 2, 3}
