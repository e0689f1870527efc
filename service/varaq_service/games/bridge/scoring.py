"""The score table: what rubber and duplicate scoring have in common, and honours."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from varaq_service.cards.card import Card, Rank
from varaq_service.cards.words import counted
from varaq_service.games.bridge.contract import Contract, Doubling, Strain

GAME = 100
"""The trick points that make a game."""
GAME_LEVELS = dict(zip(Strain, (5, 5, 4, 4, 3), strict=True))
"""The level that makes them in one undoubled contract."""

_FACTORS = {Doubling.UNDOUBLED: 1, Doubling.DOUBLED: 2, Doubling.REDOUBLED: 4}
_SLAMS = {6: ("small_slam", 500, 750), 7: ("grand_slam", 1000, 1500)}


class Item(NamedTuple):
    """Points for one reason."""

    points: int
    reason: str
    description: str


def _trick_value(strain: Strain) -> int:
    return 20 if strain in (Strain.CLUBS, Strain.DIAMONDS) else 30


def trick_points(contract: Contract) -> Item:
    """For the tricks bid and made."""
    plain = contract.level * _trick_value(contract.strain) + 10 * (contract.strain.trump is None)
    return Item(plain * _FACTORS[contract.doubling], "contract", f"making {contract}")


def bonuses(contract: Contract, overtricks: int, vulnerable: bool) -> Iterator[Item]:
    """What else a made contract earns, apart from a game or part-score."""
    factor = _FACTORS[contract.doubling]
    if overtricks:
        doubled_value = factor * (100 if vulnerable else 50)
        each = doubled_value if factor > 1 else _trick_value(contract.strain)
        yield Item(overtricks * each, "overtricks", counted(overtricks, "overtrick"))
    if factor > 1:
        yield Item(25 * factor, "insult", f"making a {contract.doubling.name.lower()} contract")
    if contract.level in _SLAMS:
        reason, plain, raised = _SLAMS[contract.level]
        yield Item(raised if vulnerable else plain, reason, f"a {reason.replace('_', ' ')}")


def penalty(contract: Contract, undertricks: int, vulnerable: bool) -> Item:
    """What the defenders earn."""
    if contract.doubling is Doubling.UNDOUBLED:
        points = undertricks * (100 if vulnerable else 50)
    else:
        first_ones = [200] if vulnerable else [100, 200, 200]
        doubled = sum((first_ones + [300] * undertricks)[:undertricks])
        points = doubled * _FACTORS[contract.doubling] // 2
    return Item(points, "undertricks", counted(undertricks, "undertrick"))


def honours(hand: Sequence[Card], strain: Strain) -> Item | None:
    """What one hand earns for having been dealt these cards."""
    if strain.trump is None:
        aces = sum(card.rank is Rank.ACE for card in hand)
        return Item(150, "honours", "four aces in one hand") if aces == 4 else None
    held = sum(card.suit is strain.trump and card.height >= Rank.TEN for card in hand)
    if held == 5:
        return Item(150, "honours", "all five trump honours in one hand")
    return Item(100, "honours", "four trump honours in one hand") if held == 4 else None
