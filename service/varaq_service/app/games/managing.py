"""What a game's owner does: replace tokens, abandon and delete."""

from varaq import v1 as pb
from varaq_service.app.auth import access
from varaq_service.app.games.changes import Changes, Decision
from varaq_service.app.games.gate import Gate
from varaq_service.app.requests import request_for
from varaq_service.app.views.state import state_message
from varaq_service.store.games import GameStore
from varaq_service.table.events import Cause
from varaq_service.table.result import Ending
from varaq_service.table.table import Table


class Managing:
    def __init__(self, store: GameStore, gate: Gate, changes: Changes) -> None:
        self._store = store
        self._gate = gate
        self._changes = changes

    async def issue_token(
        self, request: pb.IssueTokenRequest, credential: str
    ) -> pb.IssueTokenResponse:
        caller = self._gate.manager(request.game_id, credential)
        seat = request.seat if request.HasField("seat") else None
        once = request_for(caller.scope, request.request_id, "issue_token", seat)

        async def decide(table: Table) -> Decision:
            caller.require_owner()
            access.check_independent(table, "have new tokens")
            if seat is None:
                table.snapshot.spectator_generation += 1
                return Decision(None, table.snapshot.spectator_generation)
            caller.check_may_act_as(table, seat)
            table.seats[seat].token_generation += 1
            return Decision(None, table.seats[seat].token_generation)

        await self._gate.count(caller)
        stored, receipt = await self._changes.make(caller.game_id, decide, caller, once)
        if seat is not None and stored.table.seats[seat].is_guest:
            caller.check_may_act_as(stored.table, seat)  # it may have repeated the API key's call
        token = access.token(stored.table.setup, access.role_of(seat), receipt.number)
        return pb.IssueTokenResponse(token=token)

    async def abandon_game(
        self, request: pb.AbandonGameRequest, credential: str
    ) -> pb.AbandonGameResponse:
        caller = self._gate.manager(request.game_id, credential)
        once = request_for(caller.scope, request.request_id, "abandon")

        async def decide(table: Table) -> Decision:
            caller.check_may_stop(table)
            return await self._changes.abandon(table, Cause.OWNER)

        await self._gate.count(caller)
        stored, _ = await self._changes.make(caller.game_id, decide, caller, once)
        state = state_message(stored.table, caller.viewer, self._store.now())
        return pb.AbandonGameResponse(state=state)

    async def delete_game(
        self, request: pb.DeleteGameRequest, credential: str
    ) -> pb.DeleteGameResponse:
        caller = self._gate.manager(request.game_id, credential)

        def check(table: Table) -> None:
            caller.admit(table)
            caller.check_may_stop(table)
            access.check_independent(table, "be deleted alone: delete the tournament")

        await self._gate.count(caller)
        await self._changes.remove(caller.game_id, Ending.DELETED, check)
        return pb.DeleteGameResponse()
