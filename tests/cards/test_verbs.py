import pytest

from varaq_service.cards.reader import read
from varaq_service.engine import (
    PACK,
    Card,
    IllegalMove,
    Move,
    UnreadableMove,
    check_listed,
    verbs_for,
)

TEN, CALL, DRAW = Move("play TH", (Card.HT,)), Move("call hearts"), Move("draw")
VERBS = verbs_for(TEN, CALL, Move("call spades"), DRAW)


@pytest.mark.parametrize(
    ("text", "move"),
    [("PLAY 10♥", TEN), ("play ht", TEN), ("call ♥", CALL), ("Call Hearts", CALL), ("draw", DRAW)],
)
def test_any_spelling_is_read(text, move):
    assert read(VERBS, text).exact == move


def test_the_verb_may_be_left_out():
    assert read(VERBS, "10h").guesses == (TEN,)
    assert read(VERBS, "hearts").guesses == (CALL,)


@pytest.mark.parametrize("text", ["play", "play 9h", "call clubs", "draw th"])
def test_nothing_else_is_a_move(text):
    with pytest.raises(UnreadableMove):
        read(VERBS, text)


def test_two_moves_of_one_spelling_are_refused():
    with pytest.raises(ValueError, match="'call hearts' and 'call H' would be read as one move"):
        verbs_for(CALL, Move("call H"))


def test_an_unlisted_move_is_refused_with_a_few_that_are_listed():
    check_listed(DRAW, [TEN, DRAW])
    with pytest.raises(IllegalMove, match="you cannot draw now: try 'play TH' or 'call hearts'"):
        check_listed(DRAW, [TEN, CALL])
    with pytest.raises(IllegalMove, match=r"or 'play 8C'$"):
        check_listed(DRAW, [Move(f"play {card}") for card in PACK])
