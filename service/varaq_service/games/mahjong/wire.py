"""Mahjong solitaire in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.mahjong import rules
from varaq_service.games.mahjong.turtle import SPOTS

_TURTLE = pb.MahjongDetails(
    places=[
        pb.MahjongPlace(name=place.name, x=spot.x, y=spot.y, layer=spot.layer)
        for place, spot in zip(rules.PLACES, SPOTS, strict=True)
    ]
)


def details(seen: rules.Details) -> pb.MahjongDetails:
    message = pb.MahjongDetails(
        moves_left=seen.moves_left,
        shuffles_left=seen.shuffles_left,
        free=seen.free,
        removed=seen.removed,
    )
    message.MergeFrom(_TURTLE)
    return message
