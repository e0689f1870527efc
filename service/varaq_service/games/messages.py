"""Translations to protobuf that several games' views share."""

from collections.abc import Iterable

from varaq import v1 as pb
from varaq_service.cards.tricks import PastTrick


def trick_messages(tricks: Iterable[PastTrick]) -> list[pb.Trick]:
    return [
        pb.Trick(cards=trick.cards, played_by=trick.played_by, winner=trick.winner)
        for trick in tricks
    ]
