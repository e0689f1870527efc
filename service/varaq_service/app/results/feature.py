"""What the results feature adds to the service."""

from varaq_service.app.auth.principal import Needs
from varaq_service.app.feature import Feature, Parts, Rpc
from varaq_service.app.live.inboxes import Inboxes
from varaq_service.app.results.listing import ResultListing
from varaq_service.app.results.turns import Turns


def build(parts: Parts) -> Feature:
    inboxes = Inboxes(parts.hub)
    listing = ResultListing(parts.games.results, inboxes)
    turns = Turns(parts.link, parts.games, inboxes)
    return Feature(
        rpcs={
            "ListResults": Rpc(listing.list_results, Needs.API_KEY),
            "StreamTurns": Rpc(turns.stream_turns, Needs.API_KEY),
        }
    )
