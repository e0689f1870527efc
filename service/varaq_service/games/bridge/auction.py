"""The auction, for four players or two."""

from msgspec import Struct

from varaq_service.cards.move import Move
from varaq_service.cards.refusals import IllegalMove
from varaq_service.games.bridge.contract import Contract, Doubling
from varaq_service.games.bridge.moves import BID_MOVES, BIDS, DOUBLE, PASS, REDOUBLE

_DOUBLINGS = {DOUBLE.text: Doubling.DOUBLED, REDOUBLE.text: Doubling.REDOUBLED}


class Auction(Struct, frozen=True, array_like=True):
    callers: tuple[int, ...] = ()
    """The seats in calling order, from the dealer. The two sides alternate."""
    top_level: int = 7
    calls: tuple[str, ...] = ()
    """The moves' texts."""

    def caller(self, number: int) -> int:
        return self.callers[number % len(self.callers)]

    @property
    def turn(self) -> int:
        return self.caller(len(self.calls))

    def are_partners(self, seat: int, other: int) -> bool:
        return self.callers.index(seat) % 2 == self.callers.index(other) % 2

    def after(self, call: str) -> "Auction":
        return Auction(self.callers, self.top_level, (*self.calls, call))

    @property
    def is_over(self) -> bool:
        """Whether everyone has called, and all have passed since the last other call."""
        others = len(self.callers) - 1
        return len(self.calls) > others and set(self.calls[-others:]) == {PASS.text}

    def standing(self) -> Contract | None:
        """What the contract would be if everyone passed now."""
        bids = [(number, BIDS[call]) for number, call in enumerate(self.calls) if call in BIDS]
        if not bids:
            return None
        last, (level, strain) = bids[-1]
        first = next(n for n, bid in bids if bid.strain is strain and n % 2 == last % 2)
        doublings = (_DOUBLINGS.get(call, Doubling.UNDOUBLED) for call in self.calls[last:])
        return Contract(level, strain, max(doublings), self.caller(first))

    def legal_calls(self) -> list[Move]:
        standing = self.standing()
        floor = standing.bid.height if standing else 0
        bids = [
            move
            for bid, move in BID_MOVES.items()
            if 1 <= bid.level <= self.top_level and bid.height > floor
        ]
        doubles = [call for call in (DOUBLE, REDOUBLE) if not self._fault_in(call, standing)]
        return [PASS, *doubles, *bids]

    def check(self, call: Move) -> None:
        if fault := self._fault_in(call, self.standing()):
            raise fault

    def _fault_in(self, call: Move, standing: Contract | None) -> IllegalMove | None:
        if bid := BIDS.get(call.text):
            if not 1 <= bid.level <= self.top_level:
                message = f"bids run from level 1 to level {self.top_level}"
                return IllegalMove("no_such_level", message, highest=self.top_level)
            if standing and bid.height <= standing.bid.height:
                message = f"a bid must be higher than {standing.bid}"
                return IllegalMove("insufficient_bid", message, bid=str(standing.bid))
        elif call.text in _DOUBLINGS:
            return self._fault_in_doubling(_DOUBLINGS[call.text], standing)
        return None

    def _fault_in_doubling(self, wanted: Doubling, standing: Contract | None) -> IllegalMove | None:
        ours = standing is not None and self.are_partners(standing.declarer, self.turn)
        if standing and standing.doubling >= wanted:
            state = standing.doubling.name.lower()
            message = f"{standing.bid} is already {state}"
            return IllegalMove(f"already_{state}", message, bid=str(standing.bid))
        if wanted is Doubling.DOUBLED and (standing is None or ours):
            return IllegalMove("nothing_to_double", "you may double only an opponent's bid")
        is_doubled = standing is not None and standing.doubling is Doubling.DOUBLED
        if wanted is Doubling.REDOUBLED and not (ours and is_doubled):
            return IllegalMove("nothing_to_redouble", "you may redouble only an opponent's double")
        return None
