"""The queues of games' due work, the most urgent first."""

from varaq_service.app.due_work import Queue
from varaq_service.table.due import Work


def _queue(work: Work, workers: int | None, *gives_way_to: Work) -> tuple[Work, Queue]:
    return work, Queue(work.queue, workers, tuple(other.queue for other in gives_way_to))


# All-bot games get few workers, because they never pause: with many, they would fill the event loop
# and delay people's calls. Expiry gives way to nothing, since the others can be overdue for ever.
# Its workers also pack finished games.
QUEUES = dict(
    [
        _queue(Work.DEADLINE, 32),
        _queue(Work.BOT, 32, Work.DEADLINE),
        _queue(Work.SEARCH, None, Work.DEADLINE),
        _queue(Work.TOURNAMENT, 64),
        _queue(Work.AWAITED_SEARCH, None, Work.DEADLINE),
        _queue(Work.UNATTENDED_BOT, 2, Work.DEADLINE, Work.BOT),
        _queue(Work.UNATTENDED_SEARCH, None, Work.DEADLINE, Work.SEARCH, Work.AWAITED_SEARCH),
        _queue(Work.EXPIRY, 4),
    ]
)
