"""The two streams of a game: one that only follows it, and one that makes moves too."""

from collections.abc import AsyncGenerator

from varaq import v1 as pb
from varaq_service.app.auth.permissions import Caller
from varaq_service.app.auth.principal import Principal
from varaq_service.app.auth.quotas import Quotas
from varaq_service.app.games.following import Follower, News
from varaq_service.app.games.playing import Playing
from varaq_service.app.live.feeds import Feeds
from varaq_service.store.games import GameStore


class Streams:
    def __init__(self, store: GameStore, feeds: Feeds, playing: Playing, quotas: Quotas) -> None:
        self._store = store
        self._feeds = feeds
        self._playing = playing
        self._quotas = quotas

    def stream_events(
        self, request: pb.StreamEventsRequest, principal: Principal
    ) -> AsyncGenerator[News]:
        return Follower(self._store, self._feeds, Caller.seated(principal, request), request).news()

    def play(self, request: pb.PlayOpen, principal: Principal) -> "PlayStream":
        caller = Caller.seated(principal, request)
        follower = Follower(self._store, self._feeds, caller, request)
        return PlayStream(follower, caller, self._playing, self._quotas)


class PlayStream:
    def __init__(
        self, follower: Follower, caller: Caller, playing: Playing, quotas: Quotas
    ) -> None:
        self.follower = follower
        self._caller = caller
        self._playing = playing
        self._quotas = quotas

    async def move(self, request: pb.PlayMove) -> pb.PlayAnswer:
        await self._quotas.spend_call(self.follower.app)
        _, version, spelling = await self._playing.make_move(self._caller, request)
        return pb.PlayAnswer(request_id=request.request_id, move=spelling, version=version)
