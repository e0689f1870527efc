"""The rules of Mahjong solitaire."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from varaq_service.cards.effects import EVERYONE, NOBODY, Audience, CardsShown, Effect
from varaq_service.cards.game import Step
from varaq_service.cards.move import Move, lone_verb
from varaq_service.cards.piles import DECK, Pile, Place
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.shuffle import Draw
from varaq_service.cards.words import listed
from varaq_service.games.mahjong import solver, turtle
from varaq_service.games.mahjong.tiles import CARD_TILES, TILES, kind
from varaq_service.games.solitaire.game import Solitaire, SolitaireOptions, SolvedDeal
from varaq_service.games.solitaire.removals import (
    ASIDE,
    check_distinct,
    check_filled,
    index_of,
    place_name,
    removal,
    removal_verb,
)

SHUFFLE = Move("shuffle")
PLACES = [Place(place_name(index)) for index in range(len(turtle.SPOTS))]


class Options(SolitaireOptions, frozen=True):
    winnable: bool = True
    card_faces: bool = False
    shuffles: Annotated[int, Meta(ge=0)] = 0


class Details(Struct, frozen=True):
    moves_left: int
    shuffles_left: int
    free: list[str]
    removed: list[str]


class TilesShuffled(Effect, frozen=True):
    shuffles_left: int
    winnable: bool


class Mahjong(Solitaire[Options, Details]):
    verbs: ClassVar = (removal_verb(), lone_verb(SHUFFLE))

    board: list[str] = []
    """The face in each place, or "" once its tile is gone."""
    shuffles_left: int = 0

    def _filled(self) -> int:
        return turtle.bits(place for place, face in enumerate(self.board) if face)

    def pack(self) -> Sequence[str]:
        return CARD_TILES if self.options.card_faces else TILES

    def solved_deal(self, draw: Draw) -> SolvedDeal:
        return solver.winnable_deal(self.pack(), draw)

    def start_deal(self, deck: Sequence[str], step: Step) -> None:
        self.board = list(deck)
        self.shuffles_left = self.options.shuffles
        self._lay_out(step)

    def _tiles(self) -> list[tuple[Place, str, Audience]]:
        """Each tile's place and face, and who sees it, from the lowest layer up."""
        filled = self._filled()
        return [
            (PLACES[place], face, NOBODY if turtle.is_hidden(place, filled) else EVERYONE)
            for place, face in enumerate(self.board)
            if face
        ]

    def _lay_out(self, step: Step) -> None:
        for place, face, seen_by in self._tiles():
            step.moved([face], DECK, place, seen_by)

    def open_moves(self) -> list[Move]:
        free = {place: kind(self.board[place]) for place in turtle.free_places(self._filled())}
        pairs = [(one, other) for one, other in combinations(free, 2) if free[one] == free[other]]
        removals = [removal(map(place_name, pair)) for pair in pairs]
        return [*removals, SHUFFLE] if self.shuffles_left else removals

    def check(self, seat: int, move: Move) -> None:
        if move == SHUFFLE:
            if not self.shuffles_left:
                raise IllegalMove("no_shuffles", "there are no shuffles left")
            return
        if len(move.targets) != 2:
            raise IllegalMove("pairs_only", "tiles are removed in pairs")
        check_distinct(move)
        # Both must be found free before either face is looked at, or a refusal would tell of it.
        faces = [self.board[self._check_free(name)] for name in move.targets]
        if kind(faces[0]) != kind(faces[1]):
            raise IllegalMove("no_match", f"{listed(faces)} do not match", cards=faces)

    def _check_free(self, name: str) -> int:
        place, filled = check_filled(name, self.board), self._filled()
        if over := _names(filled & turtle.OVER[place]):
            message = f"the tile at {name} is not free: it lies under {listed(over)}"
            raise IllegalMove("covered", message, pile=name, by=over)
        left, right = _names(filled & turtle.LEFT[place]), _names(filled & turtle.RIGHT[place])
        if left and right:
            message = f"the tile at {name} is not free: it has a tile on each side"
            raise IllegalMove("hemmed_in", message, pile=name, by=left + right)
        return place

    def make(self, move: Move, step: Step) -> None:
        if move == SHUFFLE:
            self._rearrange(step)
        else:
            self._remove([index_of(name) for name in move.targets], step)

    def _remove(self, pair: list[int], step: Step) -> None:
        before = self._filled()
        for place in pair:
            step.moved([self.board[place]], PLACES[place], ASIDE)
            self.board[place] = ""
        after = self._filled()
        for place in turtle.members(after):
            if turtle.is_hidden(place, before) and not turtle.is_hidden(place, after):
                step.tell(CardsShown(PLACES[place], (self.board[place],)))
        self.score(1, "pair", "a pair", step)

    def _rearrange(self, step: Step) -> None:
        for place, face, seen_by in reversed(self._tiles()):
            step.moved([face], place, DECK, seen_by)
        # Sorted, so that the new board tells nothing of where covered tiles lay in the old one.
        faces, filled = sorted(filter(None, self.board)), self._filled()
        winnable = solver.winnable_layout(faces, filled, step.draw)
        layout = winnable or dict(
            zip(turtle.members(filled), step.draw.shuffled(faces), strict=True)
        )
        self.board = [layout.get(place, "") for place in range(len(PLACES))]
        self.shuffles_left -= 1
        step.tell(TilesShuffled(self.shuffles_left, winnable is not None))
        self._lay_out(step)

    def is_won(self) -> bool:
        return not any(self.board)

    def piles(self, viewer: int | None) -> list[Pile]:
        filled = self._filled()
        return [
            Pile(PLACES[place], hidden=1)
            if turtle.is_hidden(place, filled)
            else Pile(PLACES[place], (face,) if face else ())
            for place, face in enumerate(self.board)
        ]

    def details(self, viewer: int | None) -> Details:
        free = [place_name(place) for place in turtle.free_places(self._filled())]
        removed = sorted((Counter(self.pack()) - Counter(self.board)).elements())
        return Details(self.moves_left, self.shuffles_left, free, removed)


def _names(places: int) -> list[str]:
    return [place_name(place) for place in turtle.members(places)]


def new_game(options: Options, players: int | None) -> Mahjong:
    return Mahjong(options=options, scores=[0])
