"""The CPU time that joker rummy needs to list, read and choose moves: `python -m benchmarks.rummy`.

`--search SECONDS` also climbs from each hard hand towards a slower one.
"""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random

import typer

from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.cards import reader
from varaq_service.cards.card import PACK, SUITS, Card, aces_low, cards
from varaq_service.cards.refusals import Refusal
from varaq_service.cards.sight import Bot, sight_of
from varaq_service.games.joker_rummy import rules
from varaq_service.games.joker_rummy.bot.easy import easy
from varaq_service.games.joker_rummy.bot.strong import strong
from varaq_service.games.joker_rummy.melds import meld_from
from varaq_service.games.joker_rummy.memory import Memory
from varaq_service.games.joker_rummy.openings import openings
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable

JOKERS = " JK JK JK"
UNOPENED = {
    "one suit": "AH 3H 4H 5H 6H 7H 8H 9H TH JH QH KH",
    "one suit, with twins": "3H 5H 6H 6H 7H 8H 9H TH JH JH QH KH",
    "high cards": "AH 6H 7H 8H 9H TH JH QH KH KD AS AS",
    "low cards": "AH 2H 3H 4H 5H 6H 7H 8H 9H 3C 9C 9C",
    "two suits": "2H 3H 4H 5H 6H 7H 2S 3S 4S 5S 6S 7S",
    "four suits": "4C 5C 6C 4D 5D 6D 4H 5H 6H 4S 5S 6S",
    "triplets": "5H 5H 5H 6H 6H 6H 7H 7H 7H 8H 8H 8H",
}
# An opening takes three cards at least, so an opened hand has twelve at most.
OPENED = "3H 4H 5H 6H 7H 8H 9H TH JH"
THRESHOLDS = range(0, 150, 3)
HOSTILE = {
    "170 cards": "meld " + "5H " * 169,
    "46 melds": "5H 6H 7H / " * 45 + "5H 6H 7H",
    "256 slashes": "/ " * 256,
    "512 jokers": "🃏" * 512,
}


def milliseconds(work: Callable[[], object], tries: int = 3) -> float:
    """The least CPU time of a few tries, each with cold caches."""
    times = []
    for _ in range(tries):
        openings.cache_clear()
        reader.read.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def position(hand: list[Card], opening: int, opened: bool = False) -> rules.JokerRummy:
    """Seat 0 has drawn, at a table with 48 runs that can all be extended and joined."""
    game = rules.new_game(rules.Options(opening=opening), 11)
    # The table has used up the packs, so the other cards are extras, which all have seen.
    game.hands = [aces_low(hand), *(cards("2C 7D") for _ in range(10))]
    game.stock, game.discards = cards("KS"), cards("KS") * 11
    game.opened, game.breaches = [opened] * 11, [0] * 11
    game.turn, game.turns_taken, game.has_drawn = 0, 21, True
    game.memory = Memory(dict.fromkeys(range(1, 11), (Card.C2, Card.D7)), (Card.SK,))
    for suit in SUITS * 3:
        for ranks in ("234", "567", "89T", "JQK"):
            game.board.lay(meld_from(tuple(Card(rank + suit) for rank in ranks)), 0)
    return game


def listing(game: rules.JokerRummy, seat: int = 0, tries: int = 3) -> float:
    return milliseconds(lambda: (game.legal_moves(seat), game.lists_every_move(seat)), tries)


def choosing(
    bot: Bot[rules.Options, rules.Details], game: rules.JokerRummy, seat: int = 0, tries: int = 3
) -> float:
    return milliseconds(lambda: bot(sight_of(game, seat), Random(0)), tries)


def reading(game: rules.JokerRummy, text: str) -> float:
    def read() -> None:
        with suppress(Refusal):
            reader.resolve(reader.read(game.verbs, text), game, 0)

    return milliseconds(read)


def climb(hand: list[Card], opening: int, seconds: float) -> tuple[list[Card], int]:
    chance, deadline = Random(0), time.process_time() + seconds
    slowest = listing(position(hand, opening))
    while time.process_time() < deadline:
        other, threshold = list(hand), max(0, opening + chance.randint(-4, 4))
        other[chance.randrange(12)] = chance.choice([card for card in PACK if hand.count(card) < 3])
        if (taken := listing(position(other, threshold))) > slowest:
            hand, opening, slowest = other, threshold, taken
    return hand, opening


def ordinary_play(deals: int) -> None:
    listings, choices = [], []
    for number in range(deals):
        request = pb.CreateGameRequest(seed=f"benchmark {number}", max_deals=1)
        request.rules.joker_rummy.SetInParent()
        offline = OfflineTable(*new_game(request, "game"))
        game = offline.table.game
        assert isinstance(game, rules.JokerRummy)
        while (seat := game.turn) is not None:
            if not game.must_draw:
                listings.append(listing(game, seat, tries=1))
            choices.append(choosing(easy, game, seat, tries=1))
            offline.move(seat, bot_question(offline.table, seat).answer())
    for name, times in (("listing after a draw", listings), ("the easy bot's move", choices)):
        median, rare = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"Ordinary play, {name}: median {median:.2f} ms, 99th percentile {rare:.2f} ms")


def report(name: str, game: rules.JokerRummy) -> None:
    moves = len(game.legal_moves(0))
    bots = f"easy takes {choosing(easy, game):.1f} ms, strong {choosing(strong, game, tries=1):.0f}"
    print(f"{name}: {moves} moves in {listing(game):.1f} ms; {bots}")


def main(deals: int = 30, search: float = 0) -> None:
    ordinary_play(deals)
    for name, naturals in UNOPENED.items():
        hand = cards(naturals + JOKERS)
        _, opening = max((listing(position(hand, each)), each) for each in THRESHOLDS)
        report(f"{name.capitalize()}, opening={opening}", position(hand, opening))
        if search:
            hand, opening = climb(hand, opening, search)
            report(f"  {' '.join(aces_low(hand))}, opening={opening}", position(hand, opening))
    report("Opened, at a full table", position(cards(OPENED + JOKERS), 0, opened=True))
    worst = position(cards(UNOPENED["one suit"] + JOKERS), 51)
    for name, text in HOSTILE.items():
        print(f"Refusing {name}, with the one-suit hand: {reading(worst, text):.2f} ms")


if __name__ == "__main__":
    typer.run(main)
