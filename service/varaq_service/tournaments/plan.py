"""What is fixed when a tournament is created. Times are in milliseconds."""

from msgspec import Struct

from varaq_service.table.clock import Clock
from varaq_service.table.snapshot import Level
from varaq_service.tournaments.boards import Board, seeded_boards
from varaq_service.tournaments.movement import Movement, Player
from varaq_service.tournaments.scoring import Scoring


class Member(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    player_id: str = ""
    bot: Level | None = None


class Entry(Struct, frozen=True):
    name: str
    members: tuple[Member, ...]


class Plan(Struct, frozen=True, kw_only=True, omit_defaults=True):
    stored_format: int = 1
    """The one that it was created in, which its games have too."""
    tournament_id: str
    app: str = ""
    name: str = ""
    created: int
    token_secret: bytes
    movement: Movement
    scoring: Scoring
    entries: tuple[Entry, ...]
    boards_per_round: int
    seed: bytes
    boards: tuple[Board, ...] = ()
    """Every round's, if they were given. Otherwise they come from the seed."""
    prearranged: bool = False
    clock: Clock | None = None
    bot_delay: int | None = 0
    idle_timeout: int
    retention: int

    @property
    def has_clients(self) -> bool:
        return not all(member.bot for entry in self.entries for member in entry.members)

    def boards_of(self, round: int) -> list[Board]:
        before = (round - 1) * self.boards_per_round
        if self.boards:
            return list(self.boards[before : before + self.boards_per_round])
        return seeded_boards(self.seed, before + 1, self.boards_per_round)

    def member(self, player: Player) -> Member:
        return self.entries[player.entry].members[player.member]

    def name_of(self, player: Player) -> str:
        return self.member(player).name or self.entries[player.entry].name

    def players(self) -> list[Player]:
        members = range(self.movement.format.members)
        return [Player(entry, member) for entry in range(len(self.entries)) for member in members]
