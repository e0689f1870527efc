"""How the moves of joker rummy are written and read."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from varaq_service.cards.card import Card, Cards, cards
from varaq_service.cards.move import Move, Verb, Words
from varaq_service.cards.notation import read_card, read_cards
from varaq_service.cards.piles import STOCK, Place
from varaq_service.games.joker_rummy.melds import HIGH, JOKER, LOW, are_of_one_rank, naturals

DISCARD = Place("discard")
DRAW_STOCK, DRAW_DISCARD = (
    Move(f"draw {pile.name}", (), pile.name, "hand", stem="draw") for pile in (STOCK, DISCARD)
)

_DRAWS = {(): Move("draw"), (STOCK.name,): DRAW_STOCK, (DISCARD.name,): DRAW_DISCARD}
_MELD_NAME = re.compile(r"m\d{1,4}")


def discard_of(thrown: Sequence[Card]) -> Move:
    return Move(f"discard {' '.join(thrown)}", tuple(thrown), "hand", DISCARD.name)


def meld_of(group: Cards) -> Move:
    text = " ".join(group)
    return Move(f"meld {text}", group, "hand", "", (text,))


def melds_of(groups: Iterable[Cards]) -> Move:
    # Every name is two characters long, so this is also the order of their texts.
    ordered = sorted(groups)
    texts = tuple(map(" ".join, ordered))
    return Move(f"meld {' / '.join(texts)}", tuple(chain(*ordered)), "hand", "", texts)


def groups_in(move: Move) -> list[Cards]:
    return [tuple(cards(text)) for text in move.targets]


def add_of(card: Card, meld: str, end: str) -> Move:
    stem = f"add {card} {meld}"
    if not end:
        return Move(stem, (card,), "hand", meld)
    return Move(f"{stem} {end}", (card,), "hand", meld, (end,), stem)


def end_of(move: Move) -> str:
    return move.targets[0] if move.targets else ""


def swap_of(card: Card, meld: str) -> Move:
    return Move(f"swap {card} {meld}", (card,), "hand", meld, (JOKER,))


def join_of(lower: str, upper: str) -> Move:
    return Move(f"join {lower} {upper}", (), upper, lower)


def _read_discard(words: Words) -> Move | None:
    thrown = read_cards(words)
    return discard_of(thrown) if len(thrown) == 1 or (thrown and not naturals(thrown)) else None


def _read_meld(words: Words) -> Move | None:
    groups = [read_cards(tuple(part.split())) for part in " ".join(words).split("/")]
    if not all(groups):
        return None
    return melds_of(tuple(sorted(group)) if are_of_one_rank(group) else group for group in groups)


def _card_for_meld(words: Words) -> Card | None:
    return read_card(words[0]) if len(words) == 2 and _MELD_NAME.fullmatch(words[1]) else None


def _read_add(words: Words) -> Move | None:
    card, end = _card_for_meld(words[:2]), " ".join(words[2:])
    return add_of(card, words[1], end) if card and end in ("", LOW, HIGH) else None


def _read_swap(words: Words) -> Move | None:
    card = _card_for_meld(words)
    return swap_of(card, words[1]) if card else None


def _read_join(words: Words) -> Move | None:
    return join_of(*words) if len(words) == 2 and all(map(_MELD_NAME.fullmatch, words)) else None


VERBS = (
    Verb("draw", "draw stock", _DRAWS.get),
    Verb("discard", "discard 7H", _read_discard),
    Verb("meld", "meld 9C TC JC / TD TH TS", _read_meld),
    Verb("add", "add 8C m1 low", _read_add),
    Verb("swap", "swap 5C m3", _read_swap),
    Verb("join", "join m1 m4", _read_join),
)
