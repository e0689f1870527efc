"""Lets callers in to games."""

from dataclasses import replace
from typing import Literal, Protocol

from varaq_service.app.auth.access import ApiKeys, Caller, identify
from varaq_service.app.auth.quotas import Quotas
from varaq_service.app.refusals import NotFound
from varaq_service.store.cache import Stored
from varaq_service.store.games import GameStore


class SeatedRequest(Protocol):
    game_id: str
    seat: int

    def HasField(self, name: Literal["seat"], /) -> bool: ...


class Gate:
    def __init__(self, store: GameStore, api_keys: ApiKeys, quotas: Quotas) -> None:
        self._store = store
        self._api_keys = api_keys
        self._quotas = quotas

    def caller(self, game_id: str, credential: str) -> Caller:
        return identify(self._api_keys, credential, game_id)

    def manager(self, game_id: str, credential: str) -> Caller:
        return replace(self.caller(game_id, credential), only_manages=True)

    def seated_caller(self, request: SeatedRequest, credential: str) -> Caller:
        seat = request.seat if request.HasField("seat") else None
        return identify(self._api_keys, credential, request.game_id, seat)

    async def app(self, credential: str) -> str:
        """The app whose API key this is."""
        app = self._api_keys.require_app(credential)
        await self._quotas.spend_call(app)
        return app

    async def enter(self, caller: Caller) -> Stored:
        """The game as Redis has it now, for a caller whose credential holds."""
        stored, _, _ = await self._store.load(caller.game_id)
        if stored is None:
            raise NotFound
        caller.admit(stored.table)
        await self._quotas.spend_call(stored.table.setup.app)
        return stored

    async def count(self, caller: Caller) -> None:
        """Count a call that will change the game, and so is admitted as it commits."""
        if self._quotas.counts_calls:
            await self.enter(caller)
