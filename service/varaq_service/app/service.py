"""Puts the use cases together, under the names of the RPCs that they serve."""

from collections.abc import Callable
from typing import Any

from varaq import v1 as pb
from varaq_service.app.access import ApiKeys
from varaq_service.app.catalogue import catalogue
from varaq_service.app.changes import Changes, Dispatcher
from varaq_service.app.creation import Creation
from varaq_service.app.feeds import Feeds
from varaq_service.app.gate import Gate
from varaq_service.app.managing import Managing
from varaq_service.app.playing import Playing
from varaq_service.app.quotas import Limits, Quotas
from varaq_service.app.thinking import Thinkers
from varaq_service.app.turns import Turns
from varaq_service.app.watching import Watching
from varaq_service.store.games import GameStore
from varaq_service.store.link import Link
from varaq_service.store.usage import Usage

Handler = Callable[[Any, str], Any]
"""Takes a request and a credential. Gives an awaitable reply, or an async generator of them."""


class Service:
    def __init__(
        self,
        link: Link,
        dispatcher: Dispatcher,
        thinkers: Thinkers,
        api_keys: ApiKeys,
        limits: Limits,
        retention: int,
    ) -> None:
        store = GameStore(link)
        quotas = Quotas(Usage(link), limits)
        gate = Gate(store, api_keys, quotas)
        self.feeds = Feeds(link, store)
        changes = Changes(store, self.feeds, dispatcher)
        self.turns = Turns(store, changes, thinkers)
        creation = Creation(store, changes, thinkers, quotas, api_keys, retention)
        playing = Playing(store, gate, changes, self.feeds, thinkers)
        watching = Watching(store, gate, self.feeds)
        managing = Managing(store, gate, changes)
        self.handlers: dict[str, Handler] = {
            "ListRulesets": _list_rulesets,
            "CreateGame": creation.create_game,
            "GetState": playing.get_state,
            "SubmitMove": playing.submit_move,
            "SuggestMove": playing.suggest_move,
            "StreamEvents": watching.stream_events,
            "ListEvents": watching.list_events,
            "ExportGame": watching.export_game,
            "IssueToken": managing.issue_token,
            "AbandonGame": managing.abandon_game,
            "DeleteGame": managing.delete_game,
        }


async def _list_rulesets(
    request: pb.ListRulesetsRequest, credential: str
) -> pb.ListRulesetsResponse:
    return catalogue()
