"""Tournaments in Redis. Like a game, one is a set-up, a snapshot and a log, so the same scripts
store it."""

from dataclasses import dataclass

from varaq_service.store import keys, scripts
from varaq_service.store.change import Change, Receipt, Request
from varaq_service.store.due_work import Booking
from varaq_service.store.redis.link import Link
from varaq_service.table import codec
from varaq_service.tournaments.plan import Plan
from varaq_service.tournaments.progress import Progress, Report

_MOST_CACHED = 64
_REPORTS_AT_A_TIME = 200


@dataclass(frozen=True, eq=False)
class StoredTournament:
    plan: Plan
    progress: Progress
    commit: bytes


class TournamentStore:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._cache: dict[str, StoredTournament] = {}

    def now(self) -> int:
        return self._link.now()

    async def load(self, tournament_id: str) -> StoredTournament | None:
        """The tournament as Redis has it now."""
        known = self._cache.get(tournament_id)
        commit, plan, progress, *_ = await self._link.run(
            keys.shard_of(tournament_id),
            scripts.LOAD,
            keys.to_load(keys.tournament_keys(tournament_id)),
            (known.commit if known else b"", b"", "", 0),
        )
        if commit is None:
            self._cache.pop(tournament_id, None)
            return None
        if known and progress is None:
            return known
        plan = known.plan if known else codec.decode(Plan, plan)
        return self._keep(StoredTournament(plan, codec.decode(Progress, progress), commit))

    async def reports(self, plan: Plan, first_round: int, last_round: int) -> list[bytes]:
        """The encoded reports of rounds that are over. Fewer if the tournament has gone."""
        shard, log = keys.shard_of(plan.tournament_id), keys.tournament_keys(plan.tournament_id).log
        # The log opens with an empty entry, where a game has its first event.
        start, stop = (1 + plan.movement.tables * n for n in (first_round - 1, last_round))
        reports: list[bytes] = []
        for first in range(start, stop, _REPORTS_AT_A_TIME):
            last = min(first + _REPORTS_AT_A_TIME, stop) - 1
            reports += (await self._link.run(shard, scripts.RANGE, [log], (first, last)))[0]
        return reports

    async def create(
        self, plan: Plan, progress: Progress, request: Request | None, booking: Booking
    ) -> Receipt:
        """The receipt of this tournament, or of the one that its request has made before."""
        receipt = Receipt.of_creation(request, plan.tournament_id)
        change = Change(
            id=plan.tournament_id,
            app=plan.app,
            previous=None,
            setup=codec.encode(plan, plan.stored_format),
            snapshot=codec.encode(progress),
            event=b"",
            request=request,
            receipt=receipt,
            booking=booking,
        )
        return (await change.store(self._link)).earlier or receipt

    async def commit(
        self, before: StoredTournament, progress: Progress, report: Report | None, booking: Booking
    ) -> StoredTournament | None:
        """Store a change. None if the tournament has changed since `before`."""
        change = Change(
            id=before.plan.tournament_id,
            app=before.plan.app,
            previous=before.commit,
            snapshot=codec.encode(progress),
            event=codec.encode(report) if report else None,
            is_over=progress.is_finished,
            booking=booking,
            frees_memory=progress.is_deleted,
        )
        if not (await change.store(self._link)).is_stored:
            return None
        return self._keep(StoredTournament(before.plan, progress, change.commit))

    async def delete(self, plan: Plan) -> None:
        while stored := await self.load(plan.tournament_id):
            await Change(
                id=plan.tournament_id,
                app=plan.app,
                previous=stored.commit,
                snapshot=None,
                frees_memory=True,
            ).store(self._link)

    def _keep(self, stored: StoredTournament) -> StoredTournament:
        self._cache.pop(stored.plan.tournament_id, None)
        self._cache[stored.plan.tournament_id] = stored
        if len(self._cache) > _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return stored
