"""The calls of an auction in the API's messages, each with what it shows.

Only the auction comes in here, so no meaning can depend on a card.
"""

from dataclasses import replace
from functools import lru_cache

from varaq import v1 as pb
from varaq_service.cards.card import SUITS
from varaq_service.games.bridge.auction import Auction
from varaq_service.games.bridge.bot.bidding import System, system_at
from varaq_service.games.bridge.bot.hand import ALL_POINTS, LONGEST_SUIT
from varaq_service.games.bridge.bot.system.meaning import Force, Kind, Meaning
from varaq_service.games.bridge.bot.system.wording import in_words
from varaq_service.games.bridge.moves import BIDS

REMEMBERED = 2048
"""Every card that is played sends the auction again."""


@lru_cache(REMEMBERED)
def calls_of(auction: Auction) -> bytes:
    """A serialised `BridgeDetails` with `auction` and `system_calls` alone."""
    made = [_call(auction.caller(number), text) for number, text in enumerate(auction.calls)]
    offered = []
    if len(auction.callers) == 4:
        system = system_at(Auction(auction.callers, auction.top_level))
        for call, text in zip(made, auction.calls, strict=True):
            _write(_shown(system, text), auction, call.meaning)
            system = system.after(text)
        known = set() if auction.is_over else {each.move for each in system.meanings}
        for move in filter(known.__contains__, auction.legal_calls()):
            offered.append(_call(auction.turn, move.text))
            _write(_shown(system, move.text), auction, offered[-1].meaning)
    return pb.BridgeDetails(auction=made, system_calls=offered).SerializeToString()


def _call(seat: int, text: str) -> pb.BridgeCall:
    if bid := BIDS.get(text):
        return pb.BridgeCall(seat=seat, verb="bid", level=bid.level, strain=bid.strain)
    return pb.BridgeCall(seat=seat, verb=text)


def _shown(system: System, text: str) -> Meaning:
    """Where a call speaks of a suit, it promises no fewer cards than the bidder has shown."""
    shown, before = system.shown_by(text), system.situation.me
    if shown.kind is Kind.UNKNOWN:
        return Meaning(shown.call, Kind.UNKNOWN)  # the bots' guess is no promise
    least = {
        suit: min(max(length, before.lengths[suit]), shown.most.get(suit, LONGEST_SUIT))
        for suit, length in shown.least.items()
    }
    return replace(shown, least=least)


def _write(shown: Meaning, auction: Auction, message: pb.BridgeMeaning) -> None:
    # The short form is bid as if each suit had one card more.
    fewer = int(auction.top_level < 7)
    least = {suit: length - fewer for suit, length in shown.least.items() if length > fewer}
    most = {suit: max(0, length - fewer) for suit, length in shown.most.items()}
    message.MergeFrom(
        pb.BridgeMeaning(
            kind=shown.kind,
            text=in_words(replace(shown, least=least, most=most)),
            min_points=shown.low,
            max_points=shown.high if shown.high < ALL_POINTS else None,
            high_cards_only=shown.high_cards_only,
            lengths=[
                pb.BridgeLength(suit=suit, min=least.get(suit, 0), max=most.get(suit))
                for suit in reversed(SUITS)
                if suit in least or suit in most
            ],
            balanced=shown.balanced,
            stoppers=shown.stoppers,
            counts=shown.counts,
            forcing=shown.force is not Force.NONE,
            forcing_to_game=shown.force is Force.GAME,
        )
    )
