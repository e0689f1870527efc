"""Reading and refusing moves, for a game that can write all of its moves out beforehand."""

from collections import defaultdict
from collections.abc import Sequence

from varaq_service.cards.card import SUITS
from varaq_service.cards.move import Move, Verb, Words
from varaq_service.cards.notation import read_card, words_of
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.words import listed

_SUIT_LETTERS = {suit.name.lower(): suit.lower() for suit in SUITS}
_MOST_NAMED = 8


def verbs_for(*moves: Move) -> tuple[Verb, ...]:
    """The verbs that read exactly these moves, with cards and suits in any of their spellings."""
    by_verb: dict[str, dict[Words, Move]] = defaultdict(dict)
    for move in moves:
        name, *words = words_of(move.text)
        if (other := by_verb[name].setdefault(_plain(tuple(words)), move)) != move:
            raise ValueError(f"{other.text!r} and {move.text!r} would be read as one move")
    return tuple(_verb(name, spelt) for name, spelt in by_verb.items())


def check_listed(move: Move, legal: Sequence[Move]) -> None:
    """Refuse a move that is not among the legal ones, and name some that are."""
    texts = [each.text for each in legal]
    if move.text not in texts:
        named = texts[:_MOST_NAMED]
        message = f"you cannot {move.text} now: try {listed([repr(text) for text in named], 'or')}"
        raise IllegalMove("not_now", message, moves=",".join(named))


def _verb(name: str, spelt: dict[Words, Move]) -> Verb:
    example = next(iter(spelt.values())).text
    return Verb(name, example, lambda words: spelt.get(_plain(words)), required=not any(spelt))


def _plain(words: Words) -> Words:
    return tuple(read_card(word) or _SUIT_LETTERS.get(word, word) for word in words)
