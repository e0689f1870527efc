"""Deals that fit what a seat has seen, weighed by how well each explains the others' play."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, TypeVar

import numpy as np

from varaq_service.cards.card import Card
from varaq_service.cards.masks import bits_of
from varaq_service.cards.sight import Sight
from varaq_service.cards.tricks import TRICK
from varaq_service.games.learned.batch import Array, shuffled
from varaq_service.games.learned.policy import Policy
from varaq_service.games.learned.search import Worlds, plausibility
from varaq_service.games.tricks.deals import Deals, count
from varaq_service.games.tricks.playout import menu_of
from varaq_service.games.tricks.ranking import Ranking
from varaq_service.games.tricks.sampler import Sampler, favouring

DealsT = TypeVar("DealsT", bound=Deals)

LOOSENESS = 12
"""The policy has habits that others do not share, and a stricter reading misplaces their cards."""
PATTERNS = 48
"""So many deals are made one by one. The rest exchange the cards of which the same is known."""
DRAWS_A_WORLD = 8
"""So many deals are drawn for each that is kept, where the bids say something."""


class Reading(Generic[DealsT]):
    """`start` is one deal before the first lead, with no hands but the seat's buried cards."""

    def __init__(self, sight: Sight[Any, Any], start: DealsT, ranking: Ranking) -> None:
        self.seat, self.ranking, self._start = sight.seat, ranking, start
        self._plays = [
            (seat, ranking.bits[Card(card)])
            for trick in (*sight.details.tricks, sight.piles[TRICK])
            for seat, card in zip(trick.played_by, trick.cards, strict=True)
        ]
        self._seen = np.zeros_like(start.hands)
        for seat, card in self._plays:
            self._seen[seat] |= card
        self._seen[self.seat] |= ranking.mask_of(sight.hand)
        self.now = self._rewound(np.zeros_like(start.hands))
        """The deal as it stands, without the other hands."""
        for _, card in self._plays:
            self.now.play(np.array([card]))
        self.now.turn = np.array([self.seat])
        self.unseen = int(start.live[0] & ~start.buried[self.seat, 0] & ~self._seen.sum())
        self.lacks: list[int] = [*self.now.lacks[:, 0].tolist(), 0]
        """What each seat cannot hold, and lastly what cannot be among the cards in no hand."""
        seen = count(self._seen[:, 0])
        self._sizes: list[int] = (seen[self.seat] - seen).tolist()
        self._sizes.append(self.unseen.bit_count() - sum(self._sizes))
        self.signs: dict[int, Callable[[Array], Array]] = {}
        """For a seat, how well some whole hands fit its bid."""
        self.favour: dict[int, tuple[int, float]] = {}
        """For a holder, some cards, and the log odds that it has one of them and not another."""
        self.burier: int | None = None
        """The other seat that knows the cards in no hand."""

    def worlds(self, size: int, policy: Policy, chance: Random) -> Worlds[DealsT]:
        draws = size * (DRAWS_A_WORLD if self.signs else 1)
        deals = self._rewound(self._hidden(draws, chance))
        weights = np.ones(draws)
        for seat, sign in self.signs.items():
            weights *= sign(deals.hands[seat])
        deals, weights = Worlds(deals, weights).thinned(size, chance)
        for seat, card in self._plays:
            cards = np.full(len(deals), card)
            if seat != self.seat:
                weights *= plausibility(_doubts_of(cards, deals, policy), LOOSENESS)
            deals.play(cards)
        return Worlds(deals, weights)

    def _hidden(self, size: int, chance: Random) -> Array:
        """What each seat holds unseen, and lastly the cards in no hand."""

        def group_of(card: int) -> int:
            sets = [*self.lacks, *(cards for cards, _ in self.favour.values())]
            return sum(1 << index for index, cards in enumerate(sets) if cards & card)

        cards = np.array(sorted(bits_of(self.unseen), key=group_of), int)
        misfits = {holder: favouring(*favour) for holder, favour in self.favour.items()}
        sampler = Sampler(self.unseen, self._sizes, self.lacks, misfits)
        patterns = np.array([sampler.deal(chance) for _ in range(min(size, PATTERNS))])
        holders = np.resize((patterns[..., None] & cards).argmax(1), (size, len(cards)))
        dealt = shuffled(cards, size, chance, np.fromiter(map(group_of, cards.tolist()), int))
        return np.array([np.vecdot(dealt, holders == n) for n in range(len(self._sizes))])

    def _rewound(self, hidden: Array) -> DealsT:
        """The deals before the first lead."""
        deals = self._start.times(hidden.shape[1])
        deals.hands = hidden[: deals.players] | self._seen
        if self._plays:
            deals.turn = np.full(len(deals), self._plays[0][0])
        if len(hidden) > deals.players and self.burier is not None:
            deals.buried[self.burier] = hidden[-1]
        return deals


def _doubts_of(cards: Array, deals: Deals, policy: Policy) -> Array:
    among, doubts = deals.distinct(deals.playable()), np.zeros(len(deals))
    if len(open_ := deals.with_a_choice(among)):
        menu, options = menu_of(deals.take(open_), among[open_])
        # Of equal cards the lowest is on the menu.
        doubts[open_] = policy.doubts(menu)[menu.best(options * (options <= cards[0]))]
    return doubts
