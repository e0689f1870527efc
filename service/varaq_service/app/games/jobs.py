"""Does a game's due work: a bot's turn, a clock that has run out, or an expiry."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from varaq_service.app.bot_pool import BotPool
from varaq_service.app.due_work import LAST_ATTEMPT, Job
from varaq_service.app.feature import Supervisor
from varaq_service.app.games.changes import Changes, Decide, Decision
from varaq_service.app.refusals import NotFound
from varaq_service.cards.move import RESIGN
from varaq_service.cards.refusals import Refusal
from varaq_service.store.cache import Stored
from varaq_service.store.games import GameStore
from varaq_service.table.bots import bot_question
from varaq_service.table.due import (
    SEARCHES,
    Due,
    Work,
    end_of_bot_delay,
    next_due,
)
from varaq_service.table.events import Cause
from varaq_service.table.refusals import GameOver, StaleVersion
from varaq_service.table.result import Ending
from varaq_service.table.table import Table
from varaq_service.telemetry import metrics
from varaq_service.telemetry.logs import log

# A bot that crashes or hangs must not stall its table for ever.
FIRST_LEGAL_MOVE_ATTEMPT = 3
# Each reply from Redis nudges our idea of its time.
_CLOCK_SLACK = 5


class _NotYet(Refusal):
    """A later commit has replaced the work, or an outage has put it off."""

    def __init__(self, due: Due) -> None:
        super().__init__("not_yet", "")
        self.due = due


class GameJobs:
    def __init__(
        self,
        store: GameStore,
        changes: Changes,
        bot_pool: BotPool,
        supervisors: Sequence[Supervisor],
    ) -> None:
        self._store = store
        self._changes = changes
        self._bot_pool = bot_pool
        self._supervisors = supervisors

    async def take(self, job: Job) -> int | None:
        """Do the work or, if it is not due after all, say when it will be."""
        game_id = job.lease.subject
        stored = self._store.cached(game_id) if job.just_committed else None
        stored = stored or (await self._store.load(game_id)).stored
        if stored is None:
            return None
        now = max(self._store.now(), job.lease.taken)
        try:
            due = _due_by(stored.table, now)
            metrics.DUE_LAG_SECONDS.labels(due.work.queue).observe((now - due.at) / 1000)
            # Any of these means that someone else moved first, and left new due work.
            with suppress(StaleVersion, GameOver, NotFound):
                await self._do(stored, due, job)
        except _NotYet as early:
            return early.due.at
        return None

    async def _do(self, stored: Stored, due: Due, job: Job) -> None:
        table, game_id = stored.table, job.lease.subject
        for supervise in self._supervisors:
            if await supervise(stored, due):
                return
        if due.work is Work.EXPIRY and table.setup.tournament_table:
            await self._abandon(table)
        elif due.work is Work.EXPIRY:
            await self._changes.remove(game_id, Ending.EXPIRED, partial(_check_unchanged, table))
        elif job.lease.attempt >= LAST_ATTEMPT:
            await self._abandon(table)
            metrics.STUCK_GAMES.inc()
            log.error("abandoned a game whose due work kept failing", game_id=game_id)
        else:
            await self._changes.make(game_id, await self._move(table, due, job))

    async def _move(self, seen: Table, due: Due, job: Job) -> Decide:
        cause = Cause.TIMEOUT if due.work is Work.DEADLINE else Cause.BOT
        clock = seen.setup.clock
        if clock and cause is Cause.TIMEOUT and clock.is_last_chance(seen.seats[due.seat]):
            move = RESIGN.text
        elif job.lease.attempt >= FIRST_LEGAL_MOVE_ATTEMPT:
            move = seen.game.legal_moves(due.seat)[0].text
        else:
            question = bot_question(seen, due.seat)
            move = await self._bot_pool.run(question.answer, question.slow)
        if due.work in SEARCHES:
            job.free_the_worker()
            if (early := end_of_bot_delay(seen, due.seat) - self._store.now()) > 0:
                await asyncio.sleep((early + _CLOCK_SLACK) / 1000)

        async def decide(table: Table) -> Decision:
            if cause is Cause.TIMEOUT:
                # An outage may have come to light since, and given the seat its time back.
                _due_by(table, max(due.at, self._store.now()))
            return await self._changes.move(table, due.seat, move, cause, seen.version)

        return decide

    async def _abandon(self, stuck: Table) -> None:
        async def abandon(table: Table) -> Decision:
            _check_unchanged(stuck, table)
            return await self._changes.abandon(table, Cause.SERVICE)

        await self._changes.make(stuck.setup.game_id, abandon)


def _due_by(table: Table, now: int) -> Due:
    if (due := next_due(table)).at > now:
        raise _NotYet(due)
    return due


def _check_unchanged(seen: Table, table: Table) -> None:
    if table.version != seen.version:
        raise StaleVersion(seen.version, table.version)
