"""Puts the use cases together, under the names of the RPCs that they serve."""

from collections.abc import Callable
from typing import Any

from varaq import v1 as pb
from varaq_service.app.auth.access import ApiKeys
from varaq_service.app.auth.quotas import Limits, Quotas
from varaq_service.app.bot_pool import BotPool
from varaq_service.app.games.browsing import Browsing
from varaq_service.app.games.changes import Changes, Dispatcher
from varaq_service.app.games.creation import Creation
from varaq_service.app.games.dealer import Dealer
from varaq_service.app.games.exporting import Exporting
from varaq_service.app.games.gate import Gate
from varaq_service.app.games.jobs import DueWork
from varaq_service.app.games.lobbies import Lobbies
from varaq_service.app.games.managing import Managing
from varaq_service.app.games.playing import Playing
from varaq_service.app.games.rematches import Rematches
from varaq_service.app.games.watching import Watching
from varaq_service.app.live.feeds import Feeds
from varaq_service.app.live.inboxes import Inboxes
from varaq_service.app.results.listing import ResultListing
from varaq_service.app.results.turns import Turns
from varaq_service.app.tournaments.director import Director
from varaq_service.app.tournaments.feeds import TournamentFeeds
from varaq_service.app.tournaments.hosting import Hosting
from varaq_service.app.views.catalogue import catalogue
from varaq_service.store.games import GameStore
from varaq_service.store.redis.link import Link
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
        bot_pool: BotPool,
        api_keys: ApiKeys,
        limits: Limits,
        retention: int,
    ) -> None:
        quotas = Quotas(Usage(link), limits)
        gate = Gate(store, api_keys, quotas)
        self.feeds = Feeds(link, store)
        changes = Changes(store, self.feeds, dispatcher)
        self.inboxes = Inboxes(link)
        dealer = Dealer(store, bot_pool)
        tournaments = TournamentStore(link)
        director = Director(tournaments, store, changes, dealer, dispatcher)
        self.due_work = DueWork(store, changes, bot_pool, director)
        self.tournament_feeds = TournamentFeeds(link, tournaments)
        hosting = Hosting(
            tournaments,
            store,
            director,
            self.tournament_feeds,
            bot_pool,
            quotas,
            api_keys,
            retention,
        )
        lobbies = Lobbies(store, gate, changes, dealer)
        creation = Creation(store, changes, dealer, quotas, api_keys, retention)
        playing = Playing(store, gate, changes, self.feeds, bot_pool)
        watching = Watching(store, gate, self.feeds)
        exporting = Exporting(store, gate, bot_pool)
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
        self.tournament_feeds.close()


async def _list_rulesets(
    request: pb.ListRulesetsRequest, credential: str
) -> pb.ListRulesetsResponse:
    return catalogue()
