"""The effects of Bridge in words."""

from collections.abc import Iterable

from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.games.bridge.contract import Contract, Doubling, Strain
from varaq_service.games.screen import by_suit, seat_name


def names(state: pb.State, seats: Iterable[int]) -> str:
    return " and ".join(seat_name(state, seat) for seat in seats)


def contract_in_words(contract: pb.BridgeContract, state: pb.State) -> str:
    strain, doubling = Strain(contract.strain), Doubling(contract.doubling)
    named = Contract(contract.level, strain, doubling, contract.declarer)
    return f"{named} by {seat_name(state, contract.declarer)}"


def outcome_in_words(margin: int) -> str:
    if margin < 0:
        return f"down {-margin}"
    return f"made with {counted(margin, 'overtrick')}" if margin else "made"


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    return _of_the_deal(effect, state) or _of_the_score(effect, state) or _of_cards(effect, state)


def _of_the_deal(effect: pb.Effect, state: pb.State) -> str | None:
    match effect.WhichOneof("kind"):
        case "contract_reached" if effect.contract_reached.HasField("contract"):
            return f"The contract is {contract_in_words(effect.contract_reached.contract, state)}."
        case "contract_reached":
            return "Passed out."
        case "dummy_chosen":
            chosen = effect.dummy_chosen
            other = "closed" if chosen.dummy == "open" else "open"
            return f"The {other} dummy goes to {seat_name(state, 1 - chosen.seat)}."
        case "claim_made":
            return f"The claim is for {counted(effect.claim_made.tricks, 'trick')} in all."
        case "claim_settled":
            return "The claim stands." if effect.claim_settled.accepted else "Play goes on."
    return None


def _of_the_score(effect: pb.Effect, state: pb.State) -> str | None:
    match effect.WhichOneof("kind"):
        case "contract_played":
            played = effect.contract_played
            contract = contract_in_words(played.contract, state)
            return f"{contract}: {outcome_in_words(played.margin)}."
        case "game_won":
            return f"Game to {names(state, effect.game_won.seats)}."
        case "rubber_ended" if effect.rubber_ended.winners:
            return f"Rubber to {names(state, effect.rubber_ended.winners)}."
        case "rubber_ended":
            return "The rubber is left unfinished."
    return None


def _of_cards(effect: pb.Effect, state: pb.State) -> str | None:
    """The cards that appear with no move to name them."""
    moved, shown = effect.cards_moved, effect.cards_shown
    if moved.source.name == "closed" and not state.rules.bridge.owner_sees_closed_dummy:
        return f"The closed dummy plays {moved.cards[0]}."
    if not shown.cards:
        return None
    if not shown.place.HasField("seat"):
        return f"The {shown.place.name} dummy: {by_suit(shown.cards)}"
    what = "Hand laid down" if shown.place.name == "hand" else "Turned up"
    return f"{what} by {seat_name(state, shown.place.seat)}: {by_suit(shown.cards)}"
