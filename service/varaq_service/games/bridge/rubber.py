"""Rubber scoring: the We/They sheet, and the tour of three rubbers."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from varaq_service.cards.card import Cards
from varaq_service.cards.effects import Effect
from varaq_service.games.bridge import scoring
from varaq_service.games.bridge.contract import Contract
from varaq_service.games.bridge.effects import GameWon, RubberEnded
from varaq_service.games.bridge.match import Compass, Match
from varaq_service.games.bridge.scoring import Item

TOUR = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 1, 3, 2))
GAMES_TO_WIN = 2
# Failed contracts can go on for a thousand deals, and a move must not cost more for that.
MOST_ABOVE = 24


class Entry(Struct, frozen=True, array_like=True):
    deal: int
    game: int
    points: int
    reason: str


class Column(Struct, frozen=True, array_like=True):
    """One pair's half of the sheet."""

    above: tuple[Entry, ...] = ()
    below: tuple[Entry, ...] = ()
    games: int = 0

    @property
    def total(self) -> int:
        return sum(entry.points for entry in self.above + self.below)

    def with_above(self, entry: Entry) -> "Column":
        above = (*self.above, entry)
        if len(above) > MOST_ABOVE:
            first, second, *later = above
            carried = first.points + second.points
            above = (Entry(second.deal, second.game, carried, "brought_forward"), *later)
        return Column(above, self.below, self.games)


class Sheet(Struct, frozen=True):
    """A rubber's columns, by pair."""

    rubber: int
    columns: tuple[Column, ...]

    @property
    def game(self) -> int:
        """The number of the unfinished game."""
        return 1 + sum(column.games for column in self.columns)

    def part_score(self, pair: int) -> int:
        game = self.game
        return sum(entry.points for entry in self.columns[pair].below if entry.game == game)


def _blank_columns() -> list[Column]:
    return [Column(), Column()]


class Rubbers(Match, kw_only=True):
    later_compasses: tuple[Compass, ...]
    """One for each rubber after this one."""
    honours: bool
    rubber: int = 1
    deal: int = 0
    columns: list[Column] = field(default_factory=_blank_columns)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.rubber, tuple(self.columns))

    @property
    def is_won(self) -> bool:
        return any(column.games == GAMES_TO_WIN for column in self.columns)

    def first_dealer(self, asked: int | None) -> int | None:
        return asked

    def next_compass(self) -> Compass:
        return self.later_compasses[0] if self.is_won else self.compass

    def start_deal(self, deal: int) -> None:
        if self.is_won:
            self.compass, self.later_compasses = self.next_compass(), self.later_compasses[1:]
            self.rubber += 1
            self.columns = _blank_columns()
        self.deal = deal
        self.vulnerable = self.columns[0].games > 0, self.columns[1].games > 0

    def settle(
        self, contract: Contract, margin: int, dealt: Sequence[tuple[int, Cards]]
    ) -> Iterator[Effect]:
        """Score a deal. `dealt` is each hand as it was dealt, with its owner's seat."""
        declarers = self.pair_of(contract.declarer)
        vulnerable = self.vulnerable[declarers]
        if margin < 0:
            yield self._above(1 - declarers, scoring.penalty(contract, -margin, vulnerable))
        else:
            yield self._below(declarers, scoring.trick_points(contract))
            for item in scoring.bonuses(contract, margin, vulnerable):
                yield self._above(declarers, item)
        for seat, hand in dealt if self.honours else ():
            if held := scoring.honours(hand, contract.strain):
                yield self._above(self.pair_of(seat), held)
        if self.sheet.part_score(declarers) >= scoring.GAME:
            yield from self._win_game(declarers)

    def _win_game(self, pair: int) -> Iterator[Effect]:
        games = self.columns[pair].games + 1
        yield GameWon(self.seats_of(pair), games)
        if games == GAMES_TO_WIN:
            bonus = Item(700, "rubber", "a rubber won by two games to none")
            if self.columns[1 - pair].games:
                bonus = Item(500, "rubber", "a rubber won by two games to one")
            yield self._above(pair, bonus)
            yield self._ending(self.seats_of(pair))
        # Last, so that the bonus is entered under the game that won it.
        self.columns[pair] = Column(self.columns[pair].above, self.columns[pair].below, games)

    def is_over(self) -> bool:
        return self.is_won and not self.later_compasses

    def cut_short(self) -> Iterator[Effect]:
        if self.is_won:
            return
        sheet = self.sheet
        for pair, other in ((0, 1), (1, 0)):
            if sheet.columns[pair].games > sheet.columns[other].games:
                why = "the only game of an unfinished rubber"
                yield self._above(pair, Item(300, "unfinished_rubber", why))
            if sheet.part_score(pair) and not sheet.part_score(other):
                why = "the only part-score of an unfinished game"
                yield self._above(pair, Item(100, "unfinished_game", why))
        yield self._ending(())

    def _ending(self, winners: tuple[int, ...]) -> RubberEnded:
        totals = tuple(self.columns[self.pair_of(seat)].total for seat in sorted(self.compass))
        return RubberEnded(self.rubber, winners, totals)

    def _entry(self, item: Item) -> Entry:
        return Entry(self.deal, self.sheet.game, item.points, item.reason)

    def _above(self, pair: int, item: Item) -> Effect:
        self.columns[pair] = self.columns[pair].with_above(self._entry(item))
        return self.scored(pair, item)

    def _below(self, pair: int, item: Item) -> Effect:
        column = self.columns[pair]
        self.columns[pair] = Column(column.above, (*column.below, self._entry(item)), column.games)
        return self.scored(pair, item)
