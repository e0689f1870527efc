import pytest

from tests.games.joker_rummy.positions import play, position
from tests.support.tables import refusal_of, state_of

HAND = "9C TC JC TD TH TS 4H JK 6S"
TABLE = "5H 6H 7H / 5S JK 7S / 8H 9H TH"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("meld ts th td/9c 10c jc", "meld 9C TC JC / TD TH TS"),
        ("TS, JK, TD", "meld JK TD TS"),
        ("jk 9♣ 10♣", "meld JK 9C TC"),
        ("9c tc 🃏", "meld 9C TC JK"),
        ("add 4h M1", "add 4H m1 low"),
        ("4h m1", "add 4H m1 low"),
        ("jk m1 HIGH", "add JK m1 high"),
        ("6s m2", "swap 6S m2"),
        ("m1 m۳", "join m1 m3"),
        ("jk", "discard JK"),
    ],
)
def test_short_and_loose_forms(text, move):
    assert play(position(HAND, TABLE), text).move == move


@pytest.mark.parametrize("pile", ["stock", "discard"])
def test_a_pile_alone_is_a_draw(pile):
    assert play(position(HAND, drawn=False), pile).move == f"draw {pile}"


@pytest.mark.parametrize(
    ("drawn", "text", "candidates"),
    [
        (False, "draw", "draw discard,draw stock"),
        (True, "add jk m1", "add JK m1 high,add JK m1 low"),
        (True, "ts m2", "add TS m2,swap TS m2"),
    ],
)
def test_an_ambiguous_short_form_names_its_candidates(drawn, text, candidates):
    refusal = refusal_of(position(HAND, "5H 6H 7H / TC TD JK", drawn=drawn), 0, text)
    assert (refusal.reason, refusal.facts["candidates"]) == ("AMBIGUOUS_MOVE", candidates)


@pytest.mark.parametrize(
    "text",
    ["meld", "meld 9c tc jc /", "add 4h", "add 4h m1 up", "join m1", "discard 4h 6s", "/ " * 256],
)
def test_what_is_no_move(text):
    assert refusal_of(position(HAND, TABLE), 0, text).reason == "UNREADABLE_MOVE"


def test_a_card_cannot_be_in_two_melds():
    refusal = refusal_of(position(HAND), 0, "meld 9C TC JC / TC TD TH")
    assert (refusal.rule, refusal.facts) == ("card_not_held", {"cards": "TC"})


def test_choices_need_no_parsing():
    def parts(offline):
        return {
            choice.move: (choice.cards, getattr(choice, "from"), choice.to, choice.targets)
            for choice in state_of(offline.table, 0).choices
        }

    opened = parts(position(HAND, TABLE))
    assert opened["add 4H m1 low"] == (["4H"], "hand", "m1", ["low"])
    assert opened["swap 6S m2"] == (["6S"], "hand", "m2", ["JK"])
    assert opened["join m1 m3"] == ([], "m3", "m1", [])
    assert opened["discard 4H"] == (["4H"], "hand", "discard", [])
    assert parts(position(HAND, drawn=False))["draw stock"] == ([], "stock", "hand", [])
    cards, *_, targets = parts(position(HAND, opened=False))["meld 9C TC JC / TD TH TS"]
    assert (" ".join(cards), targets) == ("9C TC JC TD TH TS", ["9C TC JC", "TD TH TS"])


@pytest.mark.parametrize(
    ("hand", "opened", "more"),
    [
        ("9C TC JC TD TH TS 2D", True, True),
        ("9C TC JC TD TH TS", True, False),
        ("9C TC JC TD TH 2D 4S", True, False),
        ("9C TC JC TD TH TS 2D", False, False),
        ("5C 6C 7C 8C 9C TC JC QC KC JK JK", False, True),
    ],
)
def test_more_legal_moves_says_whether_any_is_unlisted(hand, opened, more):
    assert state_of(position(hand, opened=opened).table, 0).more_legal_moves == more


def test_fifty_openings_are_listed_and_the_others_are_legal():
    offline = position("5C 6C 7C 8C 9C TC JC QC KC JK JK", opened=False)
    listed = [text for text in state_of(offline.table, 0).legal_moves if text.startswith("meld")]
    unlisted = "meld 8C JK TC JK QC KC"
    assert len(listed) == 50
    assert unlisted not in listed
    assert play(offline, unlisted.removeprefix("meld ")).move == unlisted
