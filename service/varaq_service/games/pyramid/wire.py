"""Pyramid in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.pyramid import rules


def details(seen: rules.Details) -> pb.PyramidDetails:
    return pb.PyramidDetails(
        moves_left=seen.moves_left, redeals_left=seen.redeals_left, rows=seen.rows, free=seen.free
    )
