"""A strong painted poker player. It tries each bid or card in deals that fit what it has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from varaq_service.cards.card import Card, Suit
from varaq_service.cards.move import Move
from varaq_service.cards.search import ChoiceT, Model, best_choice
from varaq_service.cards.sight import Sight
from varaq_service.games.painted_poker.bot.bidding import aim_of, finish_bidding
from varaq_service.games.painted_poker.bot.memory import Memory
from varaq_service.games.painted_poker.bot.playout import next_card, play_out
from varaq_service.games.painted_poker.bot.position import Position
from varaq_service.games.painted_poker.rules import TRUMP, Details, Options

View = Sight[Options, Details]

BIDS_TRIED = 4
PLAYOUTS_A_CHOICE = 100
MOST_PLAYOUTS = 800
HEAD_START = 0.1
# In the dark any card may set trumps. Nearly all are like this one, but for their suit.
USUAL_TRUMP_CARD = Card.S8


def strong(sight: View, chance: Random) -> Move:
    if len(sight.legal_moves) == 1:
        return sight.legal_moves[0]
    [trump_card] = sight.cards(TRUMP) or [USUAL_TRUMP_CARD]
    memory = Memory(sight, trump_card)
    return (_bid if sight.details.bidding else _play)(sight, memory, chance)


def _bid(sight: View, memory: Memory, chance: Random) -> Move:
    size, is_dark = sight.details.hand_size, sight.details.is_dark

    def begin(position: Position, bid: int) -> None:
        bids = [*sight.details.bids]
        bids[sight.seat] = bid
        finish_bidding(position, bids, sight.options.dealer_hook, is_dark)

    aim = aim_of(memory.position, sight.seat, size, is_dark)
    moves = {int(move.targets[0]): move for move in sight.legal_moves}
    bids = sorted(moves, key=lambda bid: abs(bid - aim))[: BIDS_TRIED + size // 9]
    return moves[_Trial(memory, begin).best(bids, chance)]


def _play(sight: View, memory: Memory, chance: Random) -> Move:
    def begin(position: Position, play: tuple[int, Suit | None, Move]) -> None:
        position.play(play[0])
        position.call(play[1])

    # One of each set of equal moves. The usual one comes first.
    plays: dict[object, tuple[int, Suit | None, Move]] = {}
    now = memory.position
    usual = now.ranking.card[next_card(now)]
    for move in sorted(sight.legal_moves, key=lambda move: move.cards[0] is not usual):
        card = now.ranking.mask_of(move.cards, now.hands[sight.seat])
        called = Suit(move.targets[0]) if move.targets else None
        plays.setdefault((now.lowest_equal(card), called), (card, called, move))
    return _Trial(memory, begin).best([*plays.values()], chance)[2]


@dataclass
class _Trial(Model[list[int], ChoiceT]):
    memory: Memory
    begin: Callable[[Position, ChoiceT], None]

    def best(self, choices: Sequence[ChoiceT], chance: Random) -> ChoiceT:
        playouts = min(MOST_PLAYOUTS, PLAYOUTS_A_CHOICE * len(choices))
        return best_choice(self, choices, playouts, chance, head_start=HEAD_START)

    def sample(self, chance: Random) -> list[int]:
        return self.memory.deal(chance)

    def playout(self, world: list[int], choice: ChoiceT, chance: Random) -> float:
        """The seat's score less the others' average."""
        position = self.memory.holding(world)
        self.begin(position, choice)
        scores = play_out(position)
        own = scores[self.memory.seat]
        return own - (sum(scores) - own) / (len(scores) - 1)
