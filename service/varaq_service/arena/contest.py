"""What a contest plays: its rules, the seed of each deal, and who sits where."""

from dataclasses import dataclass
from functools import cached_property

from varaq import v1 as pb
from varaq_service.app.fields import LONGEST_NAME
from varaq_service.app.games.new_game import new_game
from varaq_service.arena.entrants import Entrant, Kind
from varaq_service.cards.game import AnyGame
from varaq_service.cards.shuffle import Draw, seed_from_text


@dataclass(frozen=True)
class Service:
    address: str
    api_key: str
    run_id: str
    """Labels the contest's games."""


@dataclass(frozen=True)
class Contest:
    """A trial is one seed, played once for each entrant so that each has had every side."""

    rules: pb.Rules
    entrants: tuple[Entrant, ...]
    seed: str
    players: int = 0
    """0 is the usual number."""
    whole_games: bool = False
    timeout: float = 60
    """The seconds that a function or a client may take over a move."""
    keeps_records: bool = False

    @cached_property
    def game(self) -> AnyGame:
        """Undealt: it tells the seats and their sides."""
        request = pb.CreateGameRequest(rules=self.rules, seats=[pb.SeatRequest()] * self.players)
        return new_game(request, "").game

    @property
    def is_solitaire(self) -> bool:
        return self.game.players == 1

    @property
    def unit(self) -> str:
        """What a trial is called."""
        return "game" if self.whole_games else "deal"

    def arena_games(self, trial: int) -> list["ArenaGame"]:
        # A new order for each trial, so that nobody always has the same neighbours.
        draw = Draw(seed_from_text(self.seed), f"order {trial}")
        order = draw.shuffled(self.entrants)
        sides = [self.game.side(seat) for seat in range(self.game.players)]
        return [
            ArenaGame(self, trial, turn + 1, [order[(side + turn) % len(order)] for side in sides])
            for turn in range(len(order))
        ]


@dataclass(frozen=True)
class ArenaGame:
    """One game of a trial. Trials and rotations are numbered from 1."""

    contest: Contest
    trial: int
    rotation: int
    seated: list[Entrant]

    @property
    def name(self) -> str:
        return f"{self.contest.unit}-{self.trial:04}-{self.rotation}"

    @property
    def seed(self) -> str:
        return f"{self.contest.seed} {self.trial}"

    def request(self) -> pb.CreateGameRequest:
        return pb.CreateGameRequest(
            rules=self.contest.rules,
            seats=map(_seat_for, self.seated),
            seed=self.seed,
            max_deals=0 if self.contest.whole_games else 1,
        )

    def blame(self, seat: int, deed: str) -> str:
        """Says who did something, and where."""
        where = f"{self.contest.unit} {self.trial} (seed {self.seed!r}), seat {seat}"
        return f"in {where}, {self.seated[seat].name} {deed}"


def _seat_for(entrant: Entrant) -> pb.SeatRequest:
    return pb.SeatRequest(
        name=entrant.name[-LONGEST_NAME:],
        player_id=entrant.source if entrant.kind is Kind.CLIENT else "",
        bot=pb.BotLevel.ValueType(entrant.level or 0),
    )
