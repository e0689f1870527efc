from itertools import pairwise

from varaq import v1 as pb


def bots_pauses(events):
    """The milliseconds before each of the bots' moves."""
    return [
        event.time.ToMilliseconds() - before.time.ToMilliseconds()
        for before, event in pairwise(events)
        if event.cause == pb.CAUSE_BOT
    ]
