"""What a plan is worth by rule of thumb, in points. Only differences between plans mean much."""

from operator import mul
from typing import NamedTuple

from varaq_service.cards.piles import hand_of
from varaq_service.games.joker_rummy.bot import bits
from varaq_service.games.joker_rummy.bot.bits import BIT, JOKER, NATURALS, SWAPS, cards_in, outs
from varaq_service.games.joker_rummy.bot.easy import View
from varaq_service.games.joker_rummy.bot.plans import Plan
from varaq_service.games.joker_rummy.melds import SMALLEST_MELD

USUAL_LIVE = 80
"""Live cards are counted as if there were this many in all."""


class Traits(NamedTuple):
    stuck: float
    """Cards that fit no meld, in hand or on the table."""
    lonely: float
    """Those of them that pair with no other, or are twins."""
    nearly_placed: float
    """Those that are one card short of the end of a run."""
    jokers: float
    outs: float
    """The root of the number of live cards that make a new meld."""
    out_points: float
    """What all those melds would be worth."""
    spare_outs: float
    """Live cards that make a meld with a card that has another place."""
    pace: float
    """Live cards of any use, for each card that is stuck."""
    shortfall: float
    """The points that it lacks to open."""
    at_risk: float
    """The points in hand, times the chance of paying them before the next turn."""
    exposed: float
    """Live cards that others could lay off."""
    exposed_jokers: float
    """Those of them that win a joker."""
    feeds: float
    """Whether the discard fits the table."""
    feeds_a_finish: float
    """The same, times the chance that the next seat is about to go out."""
    feeds_a_joker: float


# From `python -m scripts.fit_rummy`, for a hand that cannot yet open and one that can.
BUILDING = Traits(
    stuck=-6.811,
    lonely=-1.46,
    nearly_placed=1.966,
    jokers=1.795,
    outs=4.077,
    out_points=0.026,
    spare_outs=0.726,
    pace=0.561,
    shortfall=-0.283,
    at_risk=-0.137,
    exposed=0.0,
    exposed_jokers=0.0,
    feeds=1.835,
    feeds_a_finish=-77.639,
    feeds_a_joker=-10.286,
)
RACING = Traits(
    stuck=-7.999,
    lonely=-0.808,
    nearly_placed=2.154,
    jokers=8.627,
    outs=5.564,
    out_points=-0.004,
    spare_outs=0.201,
    pace=0.815,
    shortfall=-0.129,
    at_risk=-0.974,
    exposed=-0.522,
    exposed_jokers=-0.695,
    feeds=-2.64,
    feeds_a_finish=-48.572,
    feeds_a_joker=-9.156,
)


class Judge:
    def __init__(self, sight: View, live: list[int], can_lay: bool) -> None:
        self._options = sight.options
        self._weights = RACING if can_lay else BUILDING
        self._live = bits.bag_of(card for card in live if card != JOKER)
        self._scale = USUAL_LIVE / max(1, len(live))
        players = len(sight.scores)
        threats = [_threat(sight, (sight.seat + step) % players) for step in range(1, players)]
        self._next_threat = threats[0]
        is_last_turn = sight.details.round == sight.options.max_rounds
        self._danger = 1.0 if is_last_turn else min(1.0, sum(threats))

    def merit(self, plan: Plan) -> float:
        merit: float = sum(map(mul, self._weights, self.traits(plan)))
        return merit - plan.breach

    def traits(self, plan: Plan) -> Traits:
        seat, ends = plan.seat.copy(), plan.ends
        seat.meld()
        shortfall = 0 if seat.opened else self._options.opening - seat.worth_with_jokers()
        while seat.loose & cards_in(ends):
            ends = seat.extend(ends)
        ends |= seat.ends
        mask, stuck, fits = seat.loose & NATURALS, seat.loose.bit_count(), cards_in(ends)
        can_meld = stuck + seat.jokers >= SMALLEST_MELD or seat.can_spare
        melding = outs(mask) & ~fits if can_meld else 0
        exposed, jokers_for = cards_in(plan.ends), cards_in(plan.ends & SWAPS)
        feeds = bool(BIT[plan.discard] & exposed)
        return Traits(
            stuck=stuck,
            lonely=stuck - (mask & bits.partners(mask)).bit_count(),
            nearly_placed=(mask & cards_in(bits.beyond(ends))).bit_count(),
            jokers=seat.jokers,
            outs=self._count(melding) ** 0.5,
            out_points=sum(
                self._count(card) * bits.triple_of(card, mask).worth
                for card in bits.bits_in(melding)
            ),
            spare_outs=self._count(outs(plan.seat.loose & NATURALS) & ~outs(mask)),
            pace=self._count(melding | fits) / max(1, stuck - 2 * seat.jokers),
            shortfall=max(0, shortfall),
            at_risk=plan.seat.penalty(self._options) * self._danger,
            exposed=self._count(exposed),
            exposed_jokers=self._count(jokers_for),
            feeds=feeds,
            feeds_a_finish=feeds * self._next_threat,
            feeds_a_joker=bool(BIT[plan.discard] & jokers_for),
        )

    def _count(self, mask: int) -> float:
        return bits.copies(self._live, mask) * self._scale


def _threat(sight: View, seat: int) -> float:
    """Roughly the chance that a seat goes out in its next turn."""
    held = sight.piles[hand_of(seat)].hidden
    return float(0.3 / held**1.2) if sight.details.opened[seat] else 0.0
