"""The bidding system: what it bids, how it reads calls, and what the API says of them."""

from random import Random

import pytest

from tests.games.bridge.positions import A_SUIT_EACH, FLAT, dealt, form, hand, make
from tests.support.tables import state_of, table_for
from varaq_service.cards.card import PACK
from varaq_service.games.bridge.auction import Auction
from varaq_service.games.bridge.bot import bidding, part_scores
from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.masks import mask_of
from varaq_service.games.bridge.bot.system.meaning import ARTIFICIAL
from varaq_service.games.bridge.bot.system.notation import Table
from varaq_service.games.bridge.contract import Bid

SHORT_CALLS = {"p": "pass", "x": "double", "xx": "redouble"}
FREAK = "A2.AKQ54.AKT965."

# The auction so far, the hand, and its call.
CALLS = {
    "strong hands do not sell out": [
        ("1D 3C p p", FREAK, "3H"),
        ("1D 2C p 3C", FREAK, "3H"),
        ("1D 2C p 5C", FREAK, "5H"),
        ("1S 3H p p", "AKQJT82.6.KQ.A93", "4S"),
        ("1D", "AKQJ32.4.A3.K985", "1S"),
        ("1D", "KQJT2.4.A3.AK985", "1S"),
        ("2D", "8.AKQT9.K2.KQ742", "2H"),
        ("2S", "Q.Q.AKJ8752.AJT4", "3D"),
        ("1S p 1NT", "AKT.AKQ983.863.J", "2H"),
        ("1H p 3H", "AKJ432.2.AQ3.K32", "3S"),
        ("1H p 2NT", "AKJ432.2.AQ3.K32", "3S"),
        ("3H p 4H", "AKJ432.2.AQ3.K32", "4S"),
        ("1D 2D", "962.KQ3.AJ5.QJ42", "x"),
        ("1H 2NT", "A962.KQ3.AJ5.432", "4H"),
    ],
    "hands with the points for game keep bidding": [
        ("1C 1D 1H p 1S p", "54.AKQJT.75.AJ53", "2D"),
        ("2H 2S p", "KQ93.J6.AJT7.T96", "3H"),
        ("1H p 1S p 2C p", "AKQJ84.95.52.872", "3S"),
        ("1S p 1NT p 3NT p", "2.K86532.T3.KT62", "4H"),
        ("1S x 3S", "K.KJT865.J76.T54", "4H"),
        ("1H 2NT", "J5.AQ9853.AJ6.A8", "4H"),
    ],
    "a stranger's conventions": [
        ("1H p 1S p 4D p", "AQ432.32.K32.432", "4S"),
        ("1NT p 2C p 2S p 4C p", "AK32.K32.Q32.A32", "4S"),
        ("1S p 2C p 2NT p 4C p", "AK432.K32.Q32.J2", "4H"),
        ("1NT p 5NT p", "KQ32.KQ2.QJ2.Q32", "6NT"),
        ("1NT p 4D p", "AK32.K32.Q32.A32", "4H"),
        ("2NT p 4D p", "AK32.KQ2.AQ2.K32", "4H"),
        ("2H 3H p", "K432.432.Q32.432", "3S"),
    ],
    "weak or flat hands stay low": [
        ("2C 2S", "32.432.5432.5432", "p"),
        ("1D p 1NT 2H p p x p", "AKQ5.QT85.Q963.J", "3D"),
    ],
    "openings": [
        ("", "K432.Q32.J32.A32", "p"),
        ("", "AK432.K32.Q32.32", "1S"),
        ("", "AK32.K432.Q32.32", "1D"),
        ("", "AK32.K32.Q32.432", "1C"),
        ("", "AK32.K32.Q32.A32", "1NT"),
        ("", "AK32.KQ2.AQ2.K32", "2NT"),
        ("", "AKQ32.AKQ.AQ2.32", "2C"),
        ("", FREAK, "2C"),
        ("", "32.KQJ432.432.32", "2H"),
        ("", "2.32.KQJ5432.432", "3D"),
        ("2C p", "5432.432.432.432", "2D"),
        ("2C p 2D p", FREAK, "3D"),
    ],
    "replies and rebids": [
        ("1S p", "432.5432.J32.Q32", "p"),
        ("1S p", "Q32.K432.Q32.432", "2S"),
        ("1S p", "Q32.KQ32.A32.432", "3S"),
        ("1S p", "Q432.KQ32.A32.K2", "2NT"),
        ("1S p 2NT p", "AK432.K432.Q32.2", "3C"),
        ("1S p", "32.K432.Q432.K32", "1NT"),
        ("1D p", "K432.Q432.Q32.32", "1H"),
        ("1C p 1H p", "K32.K32.Q32.AJ32", "1NT"),
        ("1C p 1H p", "K2.K432.Q32.AJ32", "2H"),
        ("1C p 1S p", "2.AK32.K32.AKJ32", "2H"),
        ("1S p 2S p", "AKQ32.AK2.K32.32", "4S"),
        ("1S p 2S p 3C p", "Q54.K654.J54.654", "3S"),
        ("1S p 2S p 3C p", "Q54.K654.54.KJ54", "4S"),
        ("1S p 4C p", "AK432.K32.32.Q32", "4S"),
    ],
    "stayman and transfers": [
        ("1NT p", "K32.Q32.AJ32.432", "3NT"),
        ("1NT p", "K432.Q2.AJ32.432", "2C"),
        ("1NT p 2C p", "AK32.K32.Q32.A32", "2S"),
        ("1NT p 2C p 2S p", "Q654.AQ4.K654.54", "4S"),
        ("1NT p 2C p 2H p 3NT p", "AK32.K432.Q2.A32", "4S"),
        ("1NT p 2NT p", "AK32.K32.Q32.K32", "p"),
        ("1NT p 2NT p", "AK32.K32.K32.A32", "3NT"),
        ("1NT p", "65432.32.432.432", "2H"),
        ("1NT p 2H p", "K2.AK32.Q432.A32", "2S"),
        ("1NT p 2D x", "AK32.K2.Q432.A32", "2H"),
        ("1NT p 2H p 2S p", "65432.32.432.432", "p"),
        ("1NT p 2H p 2S p", "AQ432.K2.Q32.432", "3NT"),
        ("1NT p 2H p 2S p 3NT p", "K65.AQ4.AK54.654", "4S"),
        ("2NT p 3D p", "AK32.KQ2.AQ2.K32", "3H"),
        ("1C 1NT p 2D p", "AK32.K2.Q432.A32", "2H"),
    ],
    "fourth suit and new minor": [
        ("1D p 1S p 2C p", "AKJ32.432.K2.Q32", "2H"),
        ("1D p 1S p 2C p 2H p", "Q54.5.AQ654.AJ54", "2S"),
        ("1D p 1S p 2C p 2H p", "5.KJ5.AQ654.KJ54", "2NT"),
        ("1D p 1S p 1NT p", "AKJ32.432.K2.Q32", "2C"),
        ("1D p 1S p 1NT p 2C p", "Q54.K65.AQ54.J54", "2S"),
        ("1D p 1S p 1NT p 2C p", "Q4.K65.AQ54.J654", "2NT"),
        ("1D p 1S p 1NT p 2C p 2S p", "AKJ32.432.K2.Q32", "4S"),
    ],
    "slams": [
        ("1S p 3S p", "AKQ432.AK2.KQ2.2", "4NT"),
        ("1S p 3S p", "AKJ32.KQ2.32.A32", "4C"),
        ("1S p 3S p 4C p", "Q54.A54.KJ54.J54", "4S"),
        ("1S p 4NT p", "AK432.A32.Q32.32", "5H"),
        ("1S p 4NT p 5H p 5S p", "AK432.A32.Q32.32", "p"),
        ("1S p 3S p 4NT p 5D p", "AKQ432.AK2.KQ2.2", "6S"),
        ("1S p 3S p 4NT p 5C p", "AKQ432.AK2.KQ2.2", "5S"),
        ("1S p 3S p 4NT p 5D p 5NT p", "Q54.A54.KJ54.J54", "6D"),
        ("1NT p 4C p", "AK32.K32.Q32.A32", "4S"),
        ("1NT p", "AQ2.KQ2.KJ32.J32", "4NT"),
        ("1NT p 4NT p", "AK32.K32.K32.A32", "6NT"),
        ("1NT p 4NT p", "AK32.K32.Q32.K32", "p"),
    ],
    "two suits": [
        ("1D", "KQ432.AJ432.2.32", "2D"),
        ("1D 2D p", "765.65.7654.7654", "2S"),
        ("1D 2D p", "65.65.87654.7654", "2H"),
        ("1D 2D x", "765.65.7654.7654", "2S"),
        ("1H", "KQ432.2.32.AJ432", "2H"),
        ("1H 2H p", "5.7654.K654.Q654", "2NT"),
        ("1H 2H p 2NT p", "KQ432.2.32.AJ432", "3C"),
        ("1S", "2.32.KQ432.AJ432", "2NT"),
        ("1S 2NT p", "7654.7654.765.65", "3D"),
    ],
    "competing and reopening": [
        ("1H", "AQJ32.32.K32.432", "1S"),
        ("1H 1S p", "K54.654.AQ54.K54", "2H"),
        ("1H", "AQ32.2.K432.KJ32", "x"),
        ("1H x p", "5432.432.432.432", "1S"),
        ("1H x xx", "5432.432.432.432", "1S"),
        ("1D 1S", "432.KQ32.K32.J32", "x"),
        ("1D 2C p p", FREAK, "3H"),
        ("1D 2C p p", "AQ32.K432.KJ32.2", "x"),
        ("1D 2C p p x p", "54.Q65.654.KQJ54", "p"),
        ("1H p p", "K432.2.K432.QJ32", "x"),
        ("1H p p", "K32.AQ2.Q432.J32", "1NT"),
        ("1H p 2H p p", "K432.2.K432.QJ32", "x"),
        ("1S 2H 2S 3H", "AK5432.2.K32.Q32", "3S"),
        ("1S 2H 2S 3H", "AK432.32.K32.Q32", "p"),
        ("1D 1S 2D 2S 3S p", "54.K65.Q765.Q654", "4D"),
        ("7S", "A32.A32.KQ2.K432", "x"),
    ],
}


def call_of(text):
    return SHORT_CALLS.get(text, f"bid {text}")


def auction_of(calls):
    return Auction((0, 1, 2, 3), 7, tuple(map(call_of, calls.split())))


@pytest.mark.parametrize("cases", CALLS.values(), ids=CALLS)
def test_the_system_as_its_page_gives_it(cases):
    made = [
        (calls, held, bidding.call(hand(held), auction_of(calls)).text) for calls, held, _ in cases
    ]
    assert made == [(calls, held, call_of(call)) for calls, held, call in cases]


@pytest.mark.parametrize(("held", "call"), [("AKJ6.A76.8.7", "1S"), ("AK6.A7.K8.Q7", "1NT")])
def test_nine_cards_are_bid_as_their_like_among_thirteen(held, call):
    assert bidding.call(hand(held), Auction((0, 1, 2, 3), 6)).text == call_of(call)


def auctions(count, strays):
    """Yields the system at the end of each. A call is made at random with the chance `strays`."""
    chance = Random(1)
    for _ in range(count):
        deck = chance.sample(PACK, 52)
        hands = [Hand(mask_of(deck[seat::4])) for seat in range(4)]
        system = bidding.system_at(auction_of(""))
        while not (auction := system.situation.auction).is_over:
            legal, call = auction.legal_calls(), system.call(hands[auction.turn])
            assert call in legal, auction.calls
            if part_scores.is_asked(system) and system.situation.standing.level < 6:
                assert call.text != "pass" or system.situation.partner.latest.counts, auction.calls
            system = system.after(
                (chance.choice(legal[:8]) if chance.random() < strays else call).text
            )
        yield system


def test_it_has_a_legal_call_and_answers_conventions_whatever_the_others_bid():
    assert len(list(auctions(150, strays=0.3))) == 150


def test_it_never_leaves_partner_in_an_artificial_bid():
    artificial = 0
    for system in auctions(300, strays=0):
        bids = [each for each in system.situation.shown if isinstance(each.call, Bid)]
        artificial += any(each.kind in ARTIFICIAL for each in bids)
        # The answer to Blackwood may happen to name the trumps.
        assert not bids or bids[-1].kind not in ARTIFICIAL or bids[-1].counts, (
            system.situation.auction
        )
    assert artificial > 30


@pytest.mark.parametrize(
    "row", ["1C | natrual", "1C | natural | balancd", "1C | natural | | best C"]
)
def test_a_misspelt_row_is_refused(row):
    with pytest.raises(ValueError, match=r"natrual|balancd|best C"):
        Table([f"after\n{row}"])


def told(moves, hands=FLAT, viewer=0, options=None):
    return state_of(dealt(hands, moves, options).table, viewer).bridge


def test_the_api_says_what_each_call_shows():
    bridge = told("1N p 2D 7C")
    assert [call.meaning.text for call in bridge.auction] == [
        "Strong no trump: 15-17 high-card points, balanced",
        "Natural",
        "Transfer: 5+ hearts, forcing",
        "Not in the system",
    ]
    opening, _, transfer, _ = (call.meaning for call in bridge.auction)
    assert (opening.min_points, opening.max_points, opening.balanced) == (15, 17, True)
    assert (transfer.kind, transfer.forcing, transfer.HasField("max_points")) == ("transfer", 1, 0)
    assert [(each.suit, each.min) for each in transfer.lengths] == [("H", 5)]


def test_the_api_says_what_the_next_call_would_show():
    offered = {f"{each.level}{each.strain}": each for each in told("1D").system_calls}
    assert offered["2D"].meaning.text == (
        "Michaels, showing two suits: 8+ points, 5+ spades, 5+ hearts, forcing"
    )
    assert {each.seat for each in offered.values()} == {1}
    assert "1C" not in offered
    assert not told("1D p p p").system_calls


def test_no_call_is_said_to_show_what_its_bidder_has_denied():
    offered = told("1N p 2D p").system_calls
    assert [f"{each.level}{each.strain}" for each in offered] == ["2H", "3H", "4NT"]
    assert told("1N p 2D p 2N").auction[-1].meaning.kind == "unknown"


def test_a_call_shows_no_fewer_cards_than_its_bidder_already_has():
    assert told("1S p 2C p 3D").auction[-1].meaning.lengths[0].min == 5
    assert told("1S p 3S p 4S").auction[-1].meaning.text == "To play: 13+ points, 5+ spades"


def test_meanings_are_the_same_whatever_the_cards_and_whoever_looks():
    views = [told("1S p 4N p 5H p", *seen) for seen in ((FLAT, 0), (A_SUIT_EACH, 1), (FLAT, None))]
    assert views[0].auction[4].meaning.text == "Aces: 2"
    for view in views[1:]:
        assert (view.auction, view.system_calls) == (views[0].auction, views[0].system_calls)


def test_the_other_forms_have_their_own_lengths_or_no_meanings():
    short = state_of(table_after("1S", "SHORT").table, 0).bridge
    assert [(each.suit, each.min) for each in short.auction[0].meaning.lengths] == [("S", 4)]
    alone = state_of(table_after("1S", "CHINESE").table, 0).bridge
    assert not alone.auction[0].HasField("meaning")
    assert not alone.system_calls


def table_after(moves, name):
    offline = table_for("bridge", form(name))
    make(offline, moves)
    return offline


def test_the_longest_auction_is_read():
    bids = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]
    calls = "p p p " + " ".join(f"{bid} p p x p p xx p p" for bid in bids) + " p"
    assert len(bidding.system_at(auction_of(calls)).situation.shown) == 319
