"""Where a call leads in a sampled deal, if all bid on by the system, and what that scores."""

from collections.abc import Sequence
from functools import cache, cached_property

from varaq_service.cards.move import Move
from varaq_service.cards.piles import hand_of
from varaq_service.games.bridge import duplicate, scoring
from varaq_service.games.bridge.bot import bidding, part_scores
from varaq_service.games.bridge.bot.hand import Hand
from varaq_service.games.bridge.bot.system.meaning import Kind
from varaq_service.games.bridge.bot.worlds import World
from varaq_service.games.bridge.contract import Contract, Doubling
from varaq_service.games.bridge.details import Details

DOUBLED_WHEN_TWO_DOWN = 50
"""In percent. The system, which stands in for the opponents, doubles less than people do."""


class CallResults:
    def __init__(self, details: Details) -> None:
        self._details, self._after = details, cache(bidding.System.after)
        self._part_scores = {seat: part_scores.of_seat(details, seat) for seat in details.compass}

    @property
    def auctions(self) -> int:
        """How many different ones have been met so far."""
        return self._after.cache_info().currsize

    def contracts(self, world: World, choices: Sequence[Move]) -> list[Contract | None]:
        auction, seats = self._details.auction, self._details.compass
        if len(seats) == 2:
            return [auction.after(choice.text).standing() for choice in choices]
        hands = {seat: Hand(world.hands[hand_of(seat)]) for seat in seats}
        return [self._bid_on(self._after(self._now, choice.text), hands) for choice in choices]

    @cached_property
    def _now(self) -> bidding.System:
        return bidding.system_at(self._details.auction)

    @cached_property
    def _is_hunted(self) -> bool:
        """Opponents who have doubled us for penalties will do so again, wherever we run."""
        if len(self._details.compass) == 2:
            return False
        now = self._now.situation
        return any(each.kind is Kind.PENALTY for each in (*now.left.calls, *now.right.calls))

    def _bid_on(self, system: bidding.System, hands: dict[int, Hand]) -> Contract | None:
        while not (auction := system.situation.auction).is_over:
            move = part_scores.call(system, hands[auction.turn], self._part_scores[auction.turn])
            system = self._after(system, move.text)
        return system.situation.standing

    def points(self, contract: Contract, tricks: int) -> int:
        """What our side scores. A rubber's games are valued as at duplicate."""
        details = self._details
        pair = details.compass.index(contract.declarer) % 2
        margin, vulnerable = tricks - details.book - contract.level, details.vulnerable[pair]
        points = sum(item.points for item in duplicate.items(contract, margin, vulnerable))
        if margin >= 0 and details.sheet:
            lacking = scoring.GAME - scoring.trick_points(contract).points
            if 0 < lacking <= details.sheet.part_score(pair):
                points += 450 if vulnerable else 250
        if margin < 0 and contract.doubling is Doubling.UNDOUBLED and pair == details.we:
            doubled = Contract(*contract.bid, Doubling.DOUBLED, contract.declarer)
            dearer_by = scoring.penalty(doubled, -margin, vulnerable).points - points
            if self._is_hunted:
                points += dearer_by
            elif margin <= -2:
                points += dearer_by * DOUBLED_WHEN_TWO_DOWN // 100
        return points if (margin >= 0) == (pair == details.we) else -points
