"""Pasur in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.pasur import rules


def details(seen: rules.Details) -> pb.PasurDetails:
    sides = [
        pb.PasurTally(surs=side.surs, clubs=side.clubs, card_points=side.card_points)
        for side in seen.sides
    ]
    return pb.PasurDetails(sides=sides, last_taker=seen.last_taker, surs_count=seen.surs_count)
