"""The melds on the table, and the adds, swaps and joins that they allow."""

from collections import defaultdict
from collections.abc import Container, Iterator

from msgspec import Struct

from varaq_service.cards.card import Card
from varaq_service.cards.move import Move
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.words import listed
from varaq_service.games.joker_rummy.melds import JOKER, Meld
from varaq_service.games.joker_rummy.moves import add_of, join_of, swap_of


class Board(Struct):
    melds: dict[str, Meld] = {}
    """By name, oldest first."""
    laid_by: dict[str, int] = {}
    """The seat that laid each meld of the deal, those since joined to another included."""

    def lay(self, meld: Meld, seat: int) -> str:
        name = f"m{len(self.laid_by) + 1}"
        self.melds[name], self.laid_by[name] = meld, seat
        return name

    def adds(self, hand: Container[Card]) -> Iterator[Move]:
        for name, meld in self.melds.items():
            additions = meld.additions()
            yield from (add_of(card, name, end) for card, end in additions if card in hand)
            if JOKER in hand:
                ends = dict.fromkeys(end for _, end in additions)
                yield from (add_of(JOKER, name, end) for end in ends)

    def swaps(self, hand: Container[Card]) -> Iterator[Move]:
        for name, meld in self.melds.items():
            yield from (swap_of(card, name) for card in meld.swaps() if card in hand)

    def joins(self) -> Iterator[Move]:
        starting_at = defaultdict(list)
        for name, meld in self.melds.items():
            starting_at[meld.bottom].append(name)
        for name, meld in self.melds.items():
            for upper in starting_at[meld.top + 1]:
                if meld.leads_into(self.melds[upper]):
                    yield join_of(name, upper)

    def check_add(self, card: Card, name: str, end: str) -> None:
        meld = self._named(name)
        additions = meld.additions()
        if end and not meld.is_run:
            message = f"{name} is a set, and has no {end} end"
            raise IllegalMove("set_has_no_ends", message, meld=name)
        wanted = list(dict.fromkeys(each for each, at in additions if end in ("", at)))
        where = f"the {end} end of {name}" if end else name
        if not wanted:
            raise IllegalMove("no_room", f"{where} can take no more cards", meld=name)
        if card not in (*wanted, JOKER):
            message = f"{where} takes {listed([*wanted, 'a joker'], 'or')}, not {card}"
            raise IllegalMove("does_not_fit", message, meld=name, cards=wanted)
        if meld.is_run and not end:
            raise IllegalMove("name_the_end", f"{name} is a run: say low or high", meld=name)

    def check_swap(self, card: Card, name: str) -> None:
        wanted = self._named(name).swaps()
        if not wanted:
            raise IllegalMove("no_joker", f"{name} has no joker to take", meld=name)
        if card not in wanted:
            message = f"a joker in {name} can be swapped for {listed(wanted, 'or')}, not {card}"
            raise IllegalMove("wrong_swap", message, meld=name, cards=wanted)

    def check_join(self, lower: str, upper: str) -> None:
        for name in (lower, upper):
            if not self._named(name).is_run:
                message = f"{name} is a set, and only runs can be joined"
                raise IllegalMove("join_runs_only", message, meld=name)
        if self.melds[upper].leads_into(self.melds[lower]):
            message = f"name the lower run first: join {upper} {lower}"
            raise IllegalMove("lower_run_first", message, melds=[upper, lower])
        if not self.melds[lower].leads_into(self.melds[upper]):
            message = f"{upper} does not continue {lower} upward in the same suit"
            raise IllegalMove("runs_do_not_meet", message, melds=[lower, upper])

    def _named(self, name: str) -> Meld:
        if name not in self.melds:
            raise IllegalMove("no_such_meld", f"there is no meld {name} on the table", meld=name)
        return self.melds[name]
