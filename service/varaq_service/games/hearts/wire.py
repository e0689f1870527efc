"""Hearts in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.hearts import rules
from varaq_service.games.messages import trick_messages


def details(seen: rules.Details) -> pb.HeartsDetails:
    return pb.HeartsDetails(
        direction=pb.HeartsPassing.ValueType(seen.direction),
        passing=seen.passing,
        passed=seen.passed,
        received=seen.received,
        hearts_broken=seen.hearts_broken,
        tricks=trick_messages(seen.tricks),
        points=seen.points,
    )
