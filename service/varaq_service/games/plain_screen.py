"""The screen and narration of a game that has none of its own, or is not installed here."""

from collections.abc import Iterator

import varaq
from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.games.screen import pile, printable, row, seat_name

_TOP_CARDS_SHOWN = 14


def plain_screen(state: pb.State) -> list[str]:
    """The details, then every pile, with the viewer's hand last."""
    details = varaq.as_dict(state.custom)
    hand = pile(state, "hand", state.seat) if state.HasField("seat") else None
    lines = [row(_label(name), _in_words(value)) for name, value in details.items()]
    lines += [_pile_row(each, state) for each in state.piles if each != hand]
    if hand is not None and hand in state.piles:
        lines.append(row("Your hand", [*_hidden(hand), *map(printable, hand.cards)]))
    return lines


def plain_narration(effect: pb.Effect, state: pb.State) -> str | None:
    if not effect.HasField("custom"):
        return None
    fields = varaq.as_dict(effect.custom.fields)
    told = _label(effect.custom.name)
    if type(seat := fields.get("seat")) is int and 0 <= seat < len(state.seats):
        del fields["seat"]
        told += f" ({seat_name(state, seat)})"
    return f"{told}: {_pairs(fields)}" if fields else f"{told}."


def _pile_row(shown: pb.Pile, state: pb.State) -> str:
    cards = [printable(card) for card in shown.cards]
    if len(shown.played_by) == len(cards):
        players = (seat_name(state, seat) for seat in shown.played_by)
        cards = [f"{card} ({player})" for card, player in zip(cards, players, strict=True)]
    if (beneath := len(cards) - _TOP_CARDS_SHOWN) > 0 and not shown.HasField("seat"):
        cards[:beneath] = [f"({beneath} more)"]
    content = " ".join([*_hidden(shown), *cards]) or "-"
    owner = f"{seat_name(state, shown.seat)}: " if shown.HasField("seat") else ""
    return row(_label(shown.name), owner + content)


def _hidden(shown: pb.Pile) -> Iterator[str]:
    if shown.hidden:
        yield f"({shown.hidden} hidden)" if shown.cards else counted(shown.hidden, "card")


def _label(name: str) -> str:
    return printable(name).replace("_", " ").capitalize()


def _pairs(fields: dict[str, object]) -> str:
    return ", ".join(f"{_label(name).lower()} {_in_words(value)}" for name, value in fields.items())


def _in_words(value: object) -> str:
    match value:
        case None | "" | []:
            return "-"
        case bool():
            return "yes" if value else "no"
        case dict():
            return f"({_pairs(value)})"
        case list():
            return " ".join(
                f"[{_in_words(item)}]" if isinstance(item, list) else _in_words(item)
                for item in value
            )
    return printable(str(value))
