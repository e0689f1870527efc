"""`piles` and `seen_by` agree on who may see each card."""

from collections import Counter, defaultdict
from typing import NamedTuple

from varaq_service.cards.effects import CardsMoved, CardsShown
from varaq_service.cards.piles import Pile, Place
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.moments import as_json
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.engine.checks.secrecy.audience import effects_of_the_deal, sees, starts_a_deal
from varaq_service.engine.checks.wording import pile_at, some, who
from varaq_service.table.events import AnyEvent

Eyes = int | None
Cards = Counter[str]

_IF_MEANT = "If it is meant to see them, say so first with step.tell(CardsShown(place, cards))."


class Glimpse(NamedTuple):
    """Cards that an effect let a viewer see for the first time."""

    effect: CardsMoved | CardsShown
    viewer: Eyes
    cards: Cards
    unseen_by_all: bool


class Sightings:
    """By viewer and place, the cards that effects have shown to be there."""

    def __init__(self, viewers: list[Eyes]) -> None:
        self.known = {viewer: defaultdict[Place, Cards](Counter) for viewer in viewers}

    def follow(self, effect: CardsMoved | CardsShown) -> list[Glimpse]:
        cards = Counter(effect.cards)
        origin = effect.source if isinstance(effect, CardsMoved) else effect.place
        is_secret = not any(
            card in places[origin] for places in self.known.values() for card in cards
        )
        glimpses = []
        for viewer, places in self.known.items():
            if sees(viewer, effect) and (new := cards - places[origin]):
                glimpses.append(Glimpse(effect, viewer, new, is_secret))
            if isinstance(effect, CardsMoved):
                places[origin] -= cards
                if sees(viewer, effect):
                    places[effect.destination] += cards
            elif sees(viewer, effect):
                places[origin] |= cards
        return glimpses


def check_agreement(play: Playthrough) -> None:
    viewers = list(play.moments[0].views)
    sightings = Sightings(viewers)
    for index, event in enumerate(play.events):
        play.cursor = index
        if not play.moments[index].to_act:
            return  # a game that is over has no secrets
        if starts_a_deal(event):
            sightings = Sightings(viewers)
        effects = [e for e in effects_of_the_deal(event) if isinstance(e, CardsMoved | CardsShown)]
        glimpses = [glimpse for effect in effects for glimpse in sightings.follow(effect)]
        for viewer in viewers:
            for pile in play.changed_piles(index, viewer):
                _check_pile(pile, sightings.known[viewer][pile.place], viewer)
        if glimpses:
            _check_glimpses(play, glimpses, sightings)


def _check_pile(pile: Pile, known: Cards, viewer: Eyes) -> None:
    if unknown := [card for card, count in Counter(pile.cards).items() if count > known[card]]:
        raise Fault(
            f"Hidden cards leak through piles(): it shows {who(viewer)} {some(unknown)} in "
            f"{pile_at(pile.place)}, but no effect has let that viewer see them there. Hide them "
            "in piles(). If they are meant to be seen, widen `seen_by` where they move, or "
            "step.tell(CardsShown(place, cards)) when they are turned up."
        )


def _check_glimpses(play: Playthrough, glimpses: list[Glimpse], sightings: Sightings) -> None:
    views, event = play.moments[play.cursor].views, play.events[play.cursor]
    piles = {viewer: {pile.place: pile for pile in view.piles} for viewer, view in views.items()}
    for glimpse in glimpses:
        effect, viewer = glimpse.effect, glimpse.viewer
        place = effect.destination if isinstance(effect, CardsMoved) else effect.place
        pile = piles[viewer].get(place)
        # A card that has already moved on, as to a trick that was then won, is not judged here.
        staying = glimpse.cards & sightings.known[viewer][place]
        if not (covered := staying - Counter(pile.cards if pile else ())):
            continue
        if _is_an_up_card(effect, place, views[None].details):
            continue
        if isinstance(effect, CardsShown):
            _check_showing(glimpse, covered, glimpses, piles)
        elif pile:
            _check_move_to_a_pile(glimpse, covered, pile)
        else:
            _check_move_off_the_table(glimpse, place, _concealed(event, glimpses))


def _is_an_up_card(effect: CardsMoved | CardsShown, place: Place, public_details: bytes) -> bool:
    """One card, such as a trump, that is turned for all to see and then named in the details."""
    is_turned = len(effect.cards) == 1 and effect.seen_by is None and place.seat is None
    return is_turned and as_json(effect.cards[0]) in public_details


def _concealed(event: AnyEvent, glimpses: list[Glimpse]) -> set[str]:
    """The words of a move that others do not get, unless it makes several seats show cards."""
    sources = {each.effect.source for each in glimpses if isinstance(each.effect, CardsMoved)}
    if event.public_move is None or len({source.seat for source in sources} - {None}) > 1:
        return set()
    return set(event.move.split()) - set(event.public_move.split())


def _check_showing(
    glimpse: Glimpse, covered: Cards, glimpses: list[Glimpse], piles: dict[Eyes, dict[Place, Pile]]
) -> None:
    """Cards may be shown for a moment. But not those that are turned up for one seat to keep."""
    assert isinstance(glimpse.effect, CardsShown)
    place = glimpse.effect.place
    for other in glimpses:
        pile = piles[other.viewer].get(place)
        if other.effect is glimpse.effect and pile and covered & other.cards & Counter(pile.cards):
            raise Fault(
                f"Hidden cards leak through an effect: CardsShown lets {who(glimpse.viewer)} see "
                f"{some(covered)} in {pile_at(place)}, which piles() turns up for "
                f"{who(other.viewer)} and hides from {who(glimpse.viewer)}. Its `seen_by` is too "
                "wide: the default is everyone."
            )


def _check_move_to_a_pile(glimpse: Glimpse, covered: Cards, pile: Pile) -> None:
    # Several cards played at once to a pile that shows only its top were still played face up.
    if glimpse.unseen_by_all or not pile.cards:
        raise _too_wide(glimpse, covered, f"{pile_at(pile.place)}, where piles() hides them")


def _check_move_off_the_table(glimpse: Glimpse, place: Place, concealed: set[str]) -> None:
    """There is no pile here to disagree with, but other things can."""
    if glimpse.effect.seen_by is not None:
        return
    if named := glimpse.cards & Counter(concealed):
        raise _too_wide(glimpse, named, f"{pile_at(place)}, though as_others_see() hides them")
    if glimpse.unseen_by_all:
        raise _too_wide(glimpse, glimpse.cards, f"{pile_at(place)}, never having been face up")


def _too_wide(glimpse: Glimpse, cards: Cards, destination: str) -> Fault:
    return Fault(
        f"Hidden cards leak through an effect: step.moved() lets {who(glimpse.viewer)} see "
        f"{some(cards)} go to {destination}. Its `seen_by` is too wide: the default is everyone. "
        f"{_IF_MEANT}"
    )
