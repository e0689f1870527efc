"""Puts the use cases together, under the names of the RPCs that they serve."""

from collections.abc import Callable
from typing import Any

from varaq import v1 as pb
from varaq_service.app.access import ApiKeys
from varaq_service.app.browsing import Browsing
from varaq_service.app.catalogue import catalogue
from varaq_service.app.changes import Changes, Dispatcher
from varaq_service.app.creation import Creation
from varaq_service.app.dealer import Dealer
from varaq_service.app.due_work import DueWork
from varaq_service.app.exporting import Exporting
from varaq_service.app.feeds import Feeds
from varaq_service.app.gate import Gate
from varaq_service.app.inboxes import Inboxes
from varaq_service.app.lobbies import Lobbies
from varaq_service.app.managing import Managing
from varaq_service.app.playing import Playing
from varaq_service.app.quotas import Limits, Quotas
from varaq_service.app.rematches import Rematches
from varaq_service.app.results.listing import ResultListing
from varaq_service.app.thinking import Thinkers
from varaq_service.app.tournaments.bulletins import Bulletins
from varaq_service.app.tournaments.director import Director
from varaq_service.app.tournaments.hosting import Hosting
from varaq_service.app.turns import Turns
from varaq_service.app.watching import Watching
from varaq_service.store.games import GameStore
from varaq_service.store.link import Link
from varaq_service.store.tournaments import TournamentStore
from varaq_service.store.usage import Usage

Handler = Callable[[Any, str], Any]
"""Takes a request and a credential. Gives an awaitable reply, or an async generator of them."""


class Service:
    def __init__(
        self,
        link: Link,
        store: GameStore,
        dispatcher: Dispatcher,
        thinkers: Thinkers,
        api_keys: ApiKeys,
        limits: Limits,
        retention: int,
    ) -> None:
        quotas = Quotas(Usage(link), limits)
        gate = Gate(store, api_keys, quotas)
        self.feeds = Feeds(link, store)
        changes = Changes(store, self.feeds, dispatcher)
        self.inboxes = Inboxes(link)
        dealer = Dealer(store, thinkers)
        tournaments = TournamentStore(link)
        director = Director(tournaments, store, changes, dealer, dispatcher)
        self.due_work = DueWork(store, changes, thinkers, director)
        self.bulletins = Bulletins(link, tournaments)
        hosting = Hosting(
            tournaments, store, director, self.bulletins, thinkers, quotas, api_keys, retention
        )
        lobbies = Lobbies(store, gate, changes, dealer)
        creation = Creation(store, changes, dealer, quotas, api_keys, retention)
        playing = Playing(store, gate, changes, self.feeds, thinkers)
        watching = Watching(store, gate, self.feeds)
        exporting = Exporting(store, gate, thinkers)
        managing = Managing(store, gate, changes)
        self.handlers: dict[str, Handler] = {
            "ListRulesets": _list_rulesets,
            "CreateGame": creation.create_game,
            "GetState": playing.get_state,
            "SubmitMove": playing.submit_move,
            "SuggestMove": playing.suggest_move,
            "StreamEvents": watching.stream_events,
            "ListEvents": watching.list_events,
            "ExportGame": exporting.export_game,
            "IssueToken": managing.issue_token,
            "AbandonGame": managing.abandon_game,
            "DeleteGame": managing.delete_game,
            "JoinGame": lobbies.join_game,
            "StartGame": lobbies.start_game,
            "RematchGame": Rematches(store, gate, changes, creation).rematch_game,
            "ListGames": Browsing(link, store, gate).list_games,
            "StreamTurns": Turns(link, store, gate, self.inboxes).stream_turns,
            "ListResults": ResultListing(store.results, gate, self.inboxes).list_results,
            "CreateTournament": hosting.create_tournament,
            "GetTournament": hosting.get_tournament,
            "ExportTournament": hosting.export_tournament,
            "DeleteTournament": hosting.delete_tournament,
        }

    def end_streams(self) -> None:
        self.feeds.close()
        self.inboxes.close()
        self.bulletins.close()


async def _list_rulesets(
    request: pb.ListRulesetsRequest, credential: str
) -> pb.ListRulesetsResponse:
    return catalogue()
