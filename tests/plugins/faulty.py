"""A plug-in that goes wrong where its option says, once a card has been played."""

import sys
from dataclasses import replace

from tests.plugins.high_card import HIGH_CARD, Details, HighCard, Options, TrickWon
from varaq_service.engine import Effect, Pile, Place


class FaultyOptions(Options, frozen=True):
    fault: str = ""


class Unlisted(Effect, frozen=True):
    pass


class Faulty(HighCard, kw_only=True):
    options: FaultyOptions

    def play(self, seat, move, step):
        super().play(seat, move, step)
        match self.options.fault:
            case "play":
                raise KeyError("in play")
            case "exit":
                sys.exit(3)
            case "hang":
                while True:
                    pass
            case "unencodable position":
                self.best = [object()]
            case "undecodable position":
                self.stock = ["no card"]
            case "undecodable effect":
                step.tell(TrickWon("no seat", move.cards[0]))
            case "unlisted effect":
                step.tell(Unlisted())
            case "no legal move":
                self.hands[1] = []

    def piles(self, viewer):
        if self.table and viewer == 1 and self.options.fault == "piles":
            return [Pile(Place("hand", 1 // 0))]
        return super().piles(viewer)

    def details(self, viewer):
        if self.table and self.options.fault == "details":
            return Details(float("nan"), None, (), self.options.pace)
        return super().details(viewer)


def new_game(options, players):
    if options.fault == "new_game":
        raise KeyError("in new_game")
    return Faulty(options=options, scores=[0, 0])


def failing_bot(sight, chance):
    raise KeyError("in the bot")


FAULTY = replace(
    HIGH_CARD,
    name="faulty",
    options=FaultyOptions,
    new_game=new_game,
    forms=(Faulty,),
    strong_bot=failing_bot,
)
