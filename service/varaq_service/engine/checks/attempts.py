"""Moves that a player might try, legal or not, and what the game says to them."""

from collections import defaultdict
from itertools import chain, islice, zip_longest
from random import Random

from msgspec import Struct

from varaq_service.cards import reader
from varaq_service.cards.game import AnyGame
from varaq_service.cards.move import RESIGN, UNDO, Move
from varaq_service.cards.refusals import Refusal
from varaq_service.engine.checks.playthrough import Playthrough


class Refused(Struct):
    message: str
    facts: dict[str, str]
    rule: str


class Attempts:
    """Made from the moves that were legal at some time, so a game's notation need not be known."""

    def __init__(self, play: Playthrough) -> None:
        self._cards = sorted(set(play.decks[0]))
        texts = {verb.example for verb in play.variant.new_game().verbs}
        for index in play.sample(60):
            for view in play.moments[index].views.values():
                texts.update(move.text for move in view.legal_moves + view.extra_moves)
        by_verb = defaultdict(list)
        for text in sorted(texts - {"resign"}):
            by_verb[text.partition(" ")[0]].append(text)
        self._by_verb = list(by_verb.values())

    def some(self, count: int, chance: Random) -> list[str]:
        """Of every verb, and half of them with other cards named."""
        picks = (chance.sample(texts, min(count, len(texts))) for texts in self._by_verb)
        texts = list(islice(filter(None, chain(*zip_longest(*picks))), count))
        return list(dict.fromkeys(self._varied(text, chance) for text in texts))

    def _varied(self, text: str, chance: Random) -> str:
        words = text.split()
        cards = [number for number, word in enumerate(words) if word in self._cards]
        if cards and chance.random() < 0.5:
            words[chance.choice(cards)] = chance.choice(self._cards)
        return " ".join(words)


def answers_to(game: AnyGame, seat: int, text: str) -> dict[str, Refused | None]:
    """For each move that the text could mean, why the game refuses it, if it does."""
    try:
        reading = reader.read(game.verbs, text)
    except Refusal:
        return {}
    meant = [reading.exact] if reading.exact else reading.guesses
    return {move.text: _refusal(game, seat, move) for move in meant if move not in (RESIGN, UNDO)}


def _refusal(game: AnyGame, seat: int, move: Move) -> Refused | None:
    try:
        game.check(seat, move)
    except Refusal as refusal:
        return Refused(refusal.message, refusal.facts, refusal.rule)
    return None
