"""Spider in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.spider import rules


def details(seen: rules.Details) -> pb.SpiderDetails:
    return pb.SpiderDetails(
        moves_left=seen.moves_left, deals_left=seen.deals_left, runs_completed=seen.runs_completed
    )
