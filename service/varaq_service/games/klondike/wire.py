"""Klondike in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.klondike import rules


def details(seen: rules.Details) -> pb.KlondikeDetails:
    return pb.KlondikeDetails(moves_left=seen.moves_left, redeals_left=seen.redeals_left)
