"""Tables with no server behind them."""

import pytest
from google.protobuf.json_format import ParseDict

from varaq import v1 as pb
from varaq_service.app.auth.permissions import Viewer
from varaq_service.app.games.new_game import new_game
from varaq_service.app.views.events import event_message
from varaq_service.app.views.records import entropy_in, record_without_events
from varaq_service.app.views.state import state_message
from varaq_service.cards.refusals import Refusal
from varaq_service.table.offline import OfflineTable


def request(game, options=None, players=0, **fields):
    document = {"rules": {game: options or {}}, "seats": [{}] * players, **fields}
    return ParseDict(document, pb.CreateGameRequest())


def open_table(creation):
    return OfflineTable(*new_game(creation, "game"))


def table_for(game, options=None, players=0, **fields):
    return open_table(request(game, options, players, **{"seed": "test", **fields}))


def state_of(table, seat=None, now=0):
    return state_message(table, Viewer(seat), now, with_choices=True)


def refusal_of(offline, seat, text):
    """The refusal that a move meets."""
    with pytest.raises(Refusal) as refused:
        offline.move(seat, text)
    return refused.value


def effects_of(event, kind):
    return [effect for effect in event.effects if isinstance(effect, kind)]


def record_of(table, events):
    record = record_without_events(table, Viewer(is_owner=True))
    record.events.extend(event_message(event, "all") for event in events)
    record.entropy.extend(entropy_in(record))
    return record
