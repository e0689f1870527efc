"""Painted poker in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.messages import trick_messages
from varaq_service.games.painted_poker import rules


def details(seen: rules.Details) -> pb.PaintedPokerDetails:
    return pb.PaintedPokerDetails(
        kind=pb.PaintedPokerDealKind.ValueType(seen.kind),
        hand_size=seen.hand_size,
        deals=seen.deals,
        bidding=seen.bidding,
        barred_bid=seen.barred_bid,
        trump=None if seen.is_dark else seen.trump or "",
        called_suit=seen.called_suit or "",
        seats=[
            pb.PaintedPokerSeat(bid=bid, taken=taken)
            for bid, taken in zip(seen.bids, seen.taken, strict=True)
        ],
        tricks=trick_messages(seen.tricks),
    )
