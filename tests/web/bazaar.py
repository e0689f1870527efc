"""A plug-in that is awkward to draw: odd cards and piles, markup, and a built-in game's names."""

from itertools import combinations
from typing import Literal

from varaq_service.engine import (
    DECK,
    NOBODY,
    Effect,
    Game,
    IllegalMove,
    InvalidRequest,
    Move,
    Pile,
    Place,
    Ruleset,
    Struct,
    Verb,
    hand_of,
    hand_piles,
    take,
)

MARKUP = "<img src=x onerror=alert(1)>"
HAND = ("saffron_threads", "B2", "tea", "<b>rug</b>", "QS")
MARKET, CARAVAN = Place("night_market"), Place("t1")


class Options(Struct, frozen=True):
    packs: int = 1
    """<img src=x onerror=alert(1)>"""
    season: Literal["dry_season", "rains"] | None = None
    tax: float = 0.5


class GoodsSold(Effect, frozen=True):
    seat: int
    goods: tuple[str, ...]
    cry: str


def sale(*goods, how=""):
    return Move(" ".join(["sell", *goods, how]).strip(), goods, "hand", "stall")


MOVES = [
    sale("saffron_threads"),
    sale("B2", how="cheaply"),
    sale("B2", how="dearly"),
    *(sale(*pair) for pair in combinations(("tea", "<b>rug</b>", "lamp"), 2)),
    Move("buy lamp", ("lamp",)),
    Move("deal"),
    *(Move(f"bid {coins}") for coins in range(1, 7)),
]
FORBIDDEN = sale("QS")


def verb(name):
    spelled = {move.text.lower(): move for move in [*MOVES, FORBIDDEN]}
    return Verb(name, name, lambda words: spelled.get(" ".join([name, *words])), required=True)


class Bazaar(Game[Options, dict], kw_only=True):
    verbs = tuple(map(verb, ("sell", "buy", "deal", "bid")))

    hands: list[list[str]] = []
    stalls: list[list[str]] = []
    market: list[str] = []
    caravan: list[str] = []
    turns: int = 0

    def pack(self):
        return [*HAND * self.players, "lamp", *(f"R{number}" for number in range(1, 21))]

    def shuffle(self, draw):
        return self.pack()

    def start_deal(self, deck, step):
        self.caravan = list(deck)
        self.hands = [take(len(HAND), self.caravan) for _ in self.scores]
        self.stalls, self.market = [[] for _ in self.scores], take(13, self.caravan)
        for seat, hand in enumerate(self.hands):
            step.moved(hand, DECK, hand_of(seat), (seat,))
        step.moved(self.market, DECK, MARKET)
        step.moved(self.caravan, DECK, CARAVAN, NOBODY)

    def to_act(self):
        return [self.turns % self.players] if self.turns < 6 * self.players else []

    def legal_moves(self, seat):
        def is_possible(move):
            return set(move.cards) <= set(self.hands[seat] if move.source else self.market)

        return list(filter(is_possible, MOVES))

    def check(self, seat, move):
        if move not in self.legal_moves(seat):
            raise IllegalMove("follow_suit", f"nobody wants it {MARKUP}")

    def play(self, seat, move, step):
        self.turns += 1
        if move.verb == "buy":
            self.market.remove("lamp")
            self.hands[seat].append("lamp")
            step.moved(move.cards, MARKET, hand_of(seat))
        elif move.verb == "sell":
            self.hands[seat] = [card for card in self.hands[seat] if card not in move.cards]
            self.stalls[seat] += move.cards
            step.moved(move.cards, hand_of(seat), Place("stall", seat))
            step.tell(GoodsSold(seat, move.cards, MARKUP))
            self.award([seat], 1, "clubs", "a fair price", step)

    def piles(self, viewer):
        stalls = [Pile(Place("stall", seat), tuple(each)) for seat, each in enumerate(self.stalls)]
        shared = [Pile(CARAVAN, hidden=len(self.caravan)), Pile(MARKET, tuple(self.market))]
        return [*hand_piles(self.hands, viewer), *stalls, *shared]

    def details(self, viewer):
        return {"town_cry": MARKUP, "is_open": True, "prices": {"green_tea": [1, 2.5]}}

    def is_over(self):
        return True


def new_game(options, players):
    if options.packs != 1:
        raise InvalidRequest("rules.custom.options.packs", "the caravan carries one")
    return Bazaar(options=options, scores=[0] * (players or 2))


BAZAAR = Ruleset(
    name="pasur",
    title="The <i>grand</i> bazaar of the seven cities",
    summary=f"Sell your goods. {MARKUP}",
    players=range(1, 9),
    options=Options,
    new_game=new_game,
    forms=(Bazaar,),
    effects=(GoodsSold,),
)
