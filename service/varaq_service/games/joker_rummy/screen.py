"""Joker rummy in the terminal."""

from varaq import v1 as pb
from varaq_service.cards.words import counted, listed
from varaq_service.games.screen import own_hand, pile, row, rows, seat_name

_DISCARDS_SHOWN = 8


def screen(state: pb.State) -> list[str]:
    rummy, last_round = state.joker_rummy, state.rules.joker_rummy.max_rounds
    stock = counted(pile(state, "stock").hidden, "card")
    return [
        *rows("Cards held", (_holding(state, seat) for seat in range(len(state.seats)))),
        *(row("" if n else "Melds", _meld_line(meld)) for n, meld in enumerate(rummy.melds)),
        row("Stock", f"{stock}, in round {rummy.round} of {last_round}"),
        row("Discard", _discards(list(pile(state, "discard").cards))),
        *own_hand(state),
        *([row("Your turn", _advice(state))] if state.legal_moves else []),
    ]


def _holding(state: pb.State, number: int) -> str:
    hand, seat = pile(state, "hand", number), state.joker_rummy.seats[number]
    owes = seat.breaches * state.rules.joker_rummy.breach_penalty
    note = f" (open, owes {owes})" if owes else " (open)" * seat.opened
    return f"{seat_name(state, number)}: {hand.hidden + len(hand.cards)}{note}"


def _meld_line(meld: pb.JokerRummyMeld) -> str:
    note = f"   (swap {listed(meld.swaps, 'or')})" if meld.swaps else ""
    return f"{meld.name:<4}{' '.join(meld.cards)}{'   (complete)' if meld.complete else note}"


def _discards(cards: list[str]) -> str:
    if len(cards) <= 1:
        return "".join(cards)
    top, *beneath = reversed(cards)
    more = " …" * (len(beneath) > _DISCARDS_SHOWN)
    return f"{top}   (on {' '.join(beneath[:_DISCARDS_SHOWN])}{more})"


def _advice(state: pb.State) -> str:
    rummy, options = state.joker_rummy, state.rules.joker_rummy
    if rummy.must_draw:
        return "draw"
    if rummy.round == 1:
        return "discard: nothing is laid in the first round"
    if rummy.jokers_owed:
        return (
            f"lay {counted(rummy.jokers_owed, 'joker')} or go out, or pay {options.breach_penalty}"
        )
    if rummy.seats[state.seat].opened:
        return "meld, add, swap or join, then discard"
    return f"open with melds worth {options.opening}, or just discard"


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    match effect.WhichOneof("kind"):
        case "cards_moved":
            return _card_drawn(effect.cards_moved, state)
        case "meld_laid":
            return f"{effect.meld_laid.meld} is {' '.join(effect.meld_laid.cards)}"
        case "seat_opened":
            opened = effect.seat_opened
            return f"{seat_name(state, opened.seat)} opened with {opened.points}."
        case "meld_completed":
            return f"{effect.meld_completed.meld} is complete."
        case "joker_kept":
            kept = effect.joker_kept
            return f"{seat_name(state, kept.seat)} kept a joker, which will cost {kept.penalty}."
        case "went_out":
            return f"{seat_name(state, effect.went_out.seat)} went out!"
        case "discards_turned_over":
            count = effect.discards_turned_over.count
            return f"The discards are turned over as a stock of {count}."
    return None


def _card_drawn(moved: pb.CardsMoved, state: pb.State) -> str | None:
    if moved.cards and moved.destination.name == "hand" and moved.source.name != "deck":
        return f"{seat_name(state, moved.destination.seat)} got {moved.cards[0]}"
    return None
