"""The rules of the tutorial's game."""

import pytest

from examples.crazy_eights.crazy_eights import CRAZY_EIGHTS, Options, SuitCalled
from varaq_service.cards.reader import read, resolve
from varaq_service.engine import PACK, Draw, IllegalMove, Step, Suit, cards


def new_step():
    return Step(lambda: Draw(b"", ""))


def dealt(first, second, starter, stock=""):
    """Seat 1 has dealt, and the stock holds only these cards."""
    game = CRAZY_EIGHTS.new_game(Options(hand_size=len(first.split())), 2)
    game.dealer = 1
    game.start_deal(cards(f"{first} {second} {starter} {stock}"), new_step())
    return game


def play(game, *texts):
    step = new_step()
    for text in texts:
        (seat,) = game.to_act()
        game.play(seat, resolve(read(game.verbs, text), game, seat), step)
    return step.effects


def moves(game):
    return [move.text for move in game.legal_moves(*game.to_act())]


def test_a_card_follows_rank_or_suit_unless_it_is_an_eight():
    game = dealt("7C 2H 8S KD", "2C 3C 4C 5C", "7H", "AS")
    assert moves(game) == ["play 7C", "play 2H", "play 8S"]
    with pytest.raises(IllegalMove, match="must follow hearts, or match the rank of 7H"):
        play(game, "kd")
    with pytest.raises(IllegalMove, match="you cannot draw now"):
        play(game, "draw")


def test_an_eight_calls_the_suit():
    game = dealt("8S KD", "2S 3C", "7H")
    assert play(game, "8s", "clubs")[-1] == SuitCalled(0, Suit.CLUBS)
    assert (game.to_act(), moves(game)) == ([1], ["play 3C"])


def test_the_dealer_calls_for_an_eight_that_is_turned_up():
    game = dealt("KD", "2S", "8H")
    assert (game.to_act(), moves(game)[0]) == ([1], "call clubs")


def test_a_seat_draws_until_it_can_play():
    game = dealt("KD", "2S", "7H", "3C 4H 5H")
    play(game, "draw", "draw")
    assert (game.to_act(), moves(game)) == ([0], ["play 4H"])


def test_going_out_charges_the_others():
    game = dealt("2H 3H", "8S 9H", "7H")
    play(game, "2h", "9h", "3h")
    assert (game.to_act(), game.scores, game.is_over()) == ([], [0, 50], False)
    assert game.places([]) == [1, 2]


def test_a_blocked_deal_charges_everyone():
    game = dealt("KD AC", "2S 6H", "7H")
    play(game, "pass", "6h", "pass")
    assert game.to_act() == [1]
    play(game, "pass")
    assert (game.to_act(), game.scores) == ([], [11, 2])


def test_the_largest_deal_leaves_a_card_to_turn_up():
    game = CRAZY_EIGHTS.new_game(Options(hand_size=8), CRAZY_EIGHTS.players[-1])
    game.start_deal(PACK, new_step())
    assert (len(game.stock), len(game.discard)) == (3, 1)
