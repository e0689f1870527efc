"""Cards that are shuffled in mid-deal do not give their new order away."""

from collections import Counter

from varaq_service.cards.effects import CardsMoved
from varaq_service.cards.piles import Place
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.engine.checks.secrecy.audience import sees, starts_a_deal
from varaq_service.engine.checks.wording import pile_at, who
from varaq_service.table.events import AnyEvent

_MOST_TRIED = 4


def check_reshuffles(play: Playthrough) -> None:
    """Everyone knew the cards, so only making the move with other luck shows what is secret."""
    suspects = [
        (index, viewer, place)
        for index, event in enumerate(play.events)
        if not starts_a_deal(event) and play.moments[index].to_act
        for viewer, place in _turned_down_in_view(play, index)[:1]
    ]
    for index, viewer, place in suspects[:_MOST_TRIED]:
        offline = play.resumed_at(index - 1, play.quick_setup)
        offline.table.snapshot.shuffle_key = b"other luck"
        play.cursor = index
        events = play.events[index], offline.move(*play.moves[index - 1])
        one, other = (_seen_going(event, viewer, place) for event in events)
        if one != other and Counter(one) == Counter(other):
            raise Fault(
                f"Hidden cards leak through an effect: step.moved() lets {who(viewer)} see the "
                f"order in which shuffled cards go face down to {pile_at(place)}. Give it "
                "seen_by=NOBODY."
            )


def _turned_down_in_view(play: Playthrough, index: int) -> list[tuple[int | None, Place]]:
    event = play.events[index]
    moved = [effect for effect in event.effects if isinstance(effect, CardsMoved)]
    arrivals = Counter(effect.destination for effect in moved for _ in effect.cards)
    return [
        (viewer, pile.place)
        for place, count in arrivals.items()
        if count > 1
        for viewer, view in play.moments[index].views.items()
        for pile in view.piles
        if pile.place == place and not pile.cards and pile.hidden > 1
        if len(_seen_going(event, viewer, place)) > 1
    ]


def _seen_going(event: AnyEvent, viewer: int | None, place: Place) -> list[str]:
    return [
        card
        for effect in event.effects
        if isinstance(effect, CardsMoved) and effect.destination == place and sees(viewer, effect)
        for card in effect.cards
    ]
