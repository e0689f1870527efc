"""The faces of the tiles, and which match."""

from varaq_service.cards.card import PACK, Rank

_SUITED = [f"{suit}{number}" for suit in "BCD" for number in range(1, 10)]
_WINDS = ["EW", "SW", "WW", "NW"]
_DRAGONS = ["RD", "GD", "WD"]
_FLOWERS = ["F1", "F2", "F3", "F4"]
_SEASONS = ["S1", "S2", "S3", "S4"]

TILES = tuple((_SUITED + _WINDS + _DRAGONS) * 4 + _FLOWERS + _SEASONS)
CARD_TILES = tuple(card.value for card in PACK if card.height >= Rank.SIX) * 4

_KINDS = dict.fromkeys(_FLOWERS, "flower") | dict.fromkeys(_SEASONS, "season")


def kind(face: str) -> str:
    """Tiles of one kind match, and there are four of each."""
    return _KINDS.get(face, face)
