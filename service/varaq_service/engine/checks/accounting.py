"""No card is lost or doubled, and effects account for every pile and every point."""

from collections import Counter, defaultdict

from varaq_service.cards.effects import CardsMoved, CardsShown, DealStarted, Effect, PointsScored
from varaq_service.cards.piles import DECK, OFF_THE_TABLE, Pile, Place
from varaq_service.cards.words import counted
from varaq_service.engine.checks.failure import Fault
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.engine.checks.wording import pile_at, some, who

Ledger = defaultdict[Place, Counter[str]]
"""Where the effects say that the cards are."""


def check_cards(play: Playthrough) -> None:
    ledger: Ledger = defaultdict(Counter)
    for index, event in enumerate(play.events):
        play.cursor = index
        for effect in event.effects:
            _enter(effect, ledger, play)
        filled = {at for at, cards in ledger.items() if cards and at.name not in OFF_THE_TABLE}
        for viewer, view in play.moments[index].views.items():
            _check_places(view.piles, filled, viewer)
            for pile in play.changed_piles(index, viewer):
                _check_pile(pile, view.piles, ledger, viewer)


def _enter(effect: Effect, ledger: Ledger, play: Playthrough) -> None:
    if isinstance(effect, DealStarted):
        _check_deck(Counter(effect.deck), Counter(play.packs[effect.deal]))
        ledger.clear()
        ledger[DECK].update(effect.deck)
    elif isinstance(effect, CardsMoved):
        cards = Counter(effect.cards)
        _check_held(cards, effect.source, ledger, "moves {} from {}")
        ledger[effect.source] -= cards
        ledger[effect.destination] += cards
    elif isinstance(effect, CardsShown):
        _check_held(Counter(effect.cards), effect.place, ledger, "shows {} in {}")


def _check_deck(deck: Counter[str], pack: Counter[str]) -> None:
    if lost := pack - deck:
        raise Fault(f"A card is lost: shuffle() leaves {some(lost)} of pack() out of the deck.")
    if spare := deck - pack:
        raise Fault(f"A card is doubled: shuffle() gives more {some(spare)} than pack() has.")


def _check_held(cards: Counter[str], place: Place, ledger: Ledger, does: str) -> None:
    if absent := cards - ledger[place]:
        card = next(iter(absent))
        elsewhere = [pile_at(at) for at, held in ledger.items() if at != place and held[card]]
        raise Fault(
            f"An effect {does.format(card, pile_at(place))}, but by the effects before it that "
            f"card is {f'in {elsewhere[0]}' if elsewhere else 'nowhere else'}. Either it is "
            "doubled, or it moved without a step.moved()."
        )


def _check_places(piles: list[Pile], filled: set[Place], viewer: int | None) -> None:
    places = {pile.place for pile in piles}
    if len(places) < len(piles):
        ((twice, _),) = Counter(pile.place for pile in piles).most_common(1)
        raise Fault(f"piles() gives {who(viewer)} {pile_at(twice)} twice.")
    if unlisted := filled - places:
        raise Fault(
            f"Effects moved cards to {min(map(pile_at, unlisted))}, which piles() does not give "
            f"{who(viewer)}. A pile that is face down is listed too, with its count as `hidden`."
        )


def _size(pile: Pile) -> int:
    return pile.hidden + len(pile.cards)


def _check_pile(pile: Pile, piles: list[Pile], ledger: Ledger, viewer: int | None) -> None:
    told = ledger[pile.place]
    if _size(pile) != told.total():
        surplus = sum(_size(each) - ledger[each.place].total() for each in piles)
        verdict = "A card is doubled" if surplus > 0 else "A card is lost"
        raise Fault(
            f"{verdict if surplus else 'Cards moved without a step.moved()'}: as {who(viewer)} "
            f"sees it, {pile_at(pile.place)} has {counted(_size(pile), 'card')}, but the effects "
            f"leave {told.total()} there."
        )
    if strangers := [card for card, count in Counter(pile.cards).items() if count > told[card]]:
        raise Fault(
            f"As {who(viewer)} sees it, {pile_at(pile.place)} has {some(strangers)}, which no "
            "effect put there. Either that is doubled, or step.moved() was told of other cards."
        )


def check_scores(play: Playthrough) -> None:
    scores = list(play.variant.new_game().scores)
    for index, event in enumerate(play.events):
        play.cursor = index
        for effect in event.effects:
            if isinstance(effect, PointsScored):
                _check_wording(effect)
                for seat in effect.seats:
                    scores[seat] += effect.points
        if scores != (actual := list(play.moments[index].scores)):
            raise Fault(
                f"The scores are {actual}, but the effects add up to {scores}. Change a score "
                "only through award()."
            )


def _check_wording(scored: PointsScored) -> None:
    if not scored.reason.isidentifier() or not scored.description:
        raise Fault(
            f"Points are awarded with the reason {scored.reason!r} and the description "
            f"{scored.description!r}. They need a key, such as 'going_out', and then some words."
        )
