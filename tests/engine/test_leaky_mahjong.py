"""Mahjong has no hand, no stock, and four of most tiles. Its leaks must be found all the same."""

import pytest

from varaq_service.engine import EVERYONE, IllegalMove, Pile
from varaq_service.engine.checks import CheckFailed, check_game
from varaq_service.games.mahjong import turtle
from varaq_service.games.mahjong.rules import PLACES, Details, Mahjong
from varaq_service.games.registry import RULESETS
from varaq_service.games.solitaire.removals import index_of

sound = {name: getattr(Mahjong, name) for name in ("_tiles", "details", "check")}


def covered(game):
    return [
        face for n, face in enumerate(game.board) if turtle.is_hidden(n, game._filled()) and face
    ]


def piles_face_up(game, viewer):
    return [Pile(PLACES[n], (face,) if face else ()) for n, face in enumerate(game.board)]


def laid_out_face_up(game):
    return [(place, face, EVERYONE) for place, face, _ in sound["_tiles"](game)]


def tells_one_covered_suit(game, viewer):
    details = sound["details"](game, viewer)
    is_bamboo = any(face.startswith("B") for face in covered(game)[:1])
    return Details(details.moves_left, details.shuffles_left + is_bamboo, details.free, [])


def compares_faces_first(game, seat, move):
    faces = {game.board[index_of(name)] for name in move.targets if index_of(name) < len(PLACES)}
    if len(faces) == 2 and not any(face.startswith(("F", "S")) for face in faces):
        raise IllegalMove("no_match", "those do not match")
    sound["check"](game, seat, move)


@pytest.mark.parametrize(
    ("method", "leaky", "channel"),
    [
        ("piles", piles_face_up, r"piles\(\)"),
        ("_tiles", laid_out_face_up, "an effect"),
        ("details", tells_one_covered_suit, r"details\(\)"),
        ("check", compares_faces_first, "the refusal of"),
    ],
)
def test_a_leak_of_a_covered_tile_is_found(monkeypatch, method, leaky, channel):
    monkeypatch.setattr(Mahjong, method, leaky)
    with pytest.raises(CheckFailed, match=f"Hidden cards leak through {channel}"):
        check_game(RULESETS["mahjong"], games=1)
