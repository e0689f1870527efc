"""Every state and event can be sent and shown, and the game's record verifies."""

from varaq_service.app.auth.permissions import Viewer
from varaq_service.app.games.verify import Departure, verify
from varaq_service.app.views.events import event_message
from varaq_service.app.views.records import record_without_events
from varaq_service.app.views.state import state_message
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.playthrough import Playthrough

_POSITIONS = 6


def check_presentation(play: Playthrough) -> None:
    ruleset, last = play.variant.ruleset, len(play.moves)
    for index in sorted({*play.in_play(_POSITIONS), *play.landmarks, last}):
        table = play.table_at(index)
        for viewer in (*table.to_act()[:1], None):
            state = state_message(table, Viewer(viewer), 0, with_choices=True)
            ruleset.screen(state)
            for effect in event_message(play.events[index], viewer).effects:
                ruleset.narrate(effect, state)
    finished = play.table_at(last, play.quick_setup)
    record = record_without_events(finished, Viewer(is_owner=True))
    record.events.extend(event_message(event, "all") for event in play.events)
    try:
        verify(record)
    except Departure as departure:
        raise Fault(f"The game's record does not verify, at {departure}.") from None
