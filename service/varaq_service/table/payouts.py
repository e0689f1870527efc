"""Divides the pot."""

from collections.abc import Collection, Sequence
from fractions import Fraction


def payouts(
    pot: int,
    shares: Sequence[int],
    places: Sequence[int],
    sides: Sequence[int],
    resigned: Collection[int],
) -> list[int]:
    """Each seat's winnings, in whole points that add up to the pot."""
    seats = range(len(places))

    def share_of(seat: int) -> Fraction:
        tied = [other for other in seats if places[other] == places[seat]]
        first = places[seat] - 1
        spanned = shares[first : first + len({sides[other] for other in tied})]
        return Fraction(sum(spanned), len(tied))

    paid = [seat for seat in seats if seat not in resigned] or seats
    weights = [share_of(seat) if seat in paid else Fraction(0) for seat in seats]
    if not any(weights):
        weights = [Fraction(seat in paid) for seat in seats]
    exact = [pot * weight / sum(weights) for weight in weights]
    whole = [int(amount) for amount in exact]
    short_changed = [seat for seat in seats if whole[seat] < exact[seat]]
    for seat in short_changed[: pot - sum(whole)]:
        whole[seat] += 1
    return whole
