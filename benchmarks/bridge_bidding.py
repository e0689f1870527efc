"""The Bridge bots' bidding: `python -m benchmarks.bridge_bidding --help`.

A player is `easy` or `strong`, or `release` for the strong bot of the last release, which is taken
from git. Contracts are scored double dummy, unless `--play` has the bots play them.
"""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path

import typer

from benchmarks.bridge import game_at, share
from benchmarks.bridge_strong import figure
from benchmarks.bridge_tables import CACHE, SolvedBoard, solved_boards
from benchmarks.release import Release
from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.games.bridge import duplicate
from varaq_service.games.bridge.contract import Contract
from varaq_service.games.bridge.details import Phase
from varaq_service.games.bridge.rules import Bridge
from varaq_service.games.bridge.scoring import GAME_LEVELS
from varaq_service.table.offline import OfflineTable
from varaq_service.tournaments.scales import imps

app = typer.Typer()


class Player(StrEnum):
    EASY = auto()
    STRONG = auto()
    RELEASE = auto()


def _request(board: SolvedBoard, seated: Sequence[Player]) -> pb.CreateGameRequest:
    rules = pb.BridgeRules(scoring=pb.BRIDGE_SCORING_DUPLICATE, boards=1, first_board=board.number)
    levels = (pb.BOT_LEVEL_EASY if each is Player.EASY else pb.BOT_LEVEL_STRONG for each in seated)
    return pb.CreateGameRequest(
        rules=pb.Rules(bridge=rules),
        seed=f"board {board.number}",
        seats=[pb.SeatRequest(bot=level) for level in levels],
        decks=[pb.Deck(cards=[card for hand in board.hands for card in hand])],
    )


class Room:
    """Plays boards, and keeps the CPU time of each player's calls and cards."""

    def __init__(self, play: bool = False) -> None:
        self._play = play
        self.seconds: defaultdict[tuple[Player, Phase], list[float]] = defaultdict(list)
        self._release = Release()

    def game(self, board: SolvedBoard, north_south: Player, east_west: Player) -> Bridge:
        seated = [north_south, east_west] * 2
        request = _request(board, seated)
        offline = OfflineTable(*new_game(request, "game"))
        game = game_at(offline)
        old_seats = [seat for seat, player in enumerate(seated) if player is Player.RELEASE]
        phase = game.phase
        for seat, seconds in self._release.play(request, offline, old_seats):
            self.seconds[seated[seat], phase].append(seconds)
            if (phase := game.phase) is not Phase.AUCTION and not self._play:
                break
        return game

    def print_times(self) -> None:
        for (player, phase), seconds in sorted(self.seconds.items()):
            mean, worst = 1000 * statistics.mean(seconds), 1000 * max(seconds)
            print(f"{player}, {phase.name.lower()}: {mean:.1f} ms a move, {worst:.0f} ms at worst")


def double_dummy_score(board: SolvedBoard, contract: Contract | None) -> int:
    """For North-South."""
    if contract is None:
        return 0
    pair = contract.declarer % 2
    margin = board.tricks[contract.strain][contract.declarer] - Bridge.book - contract.level
    items = duplicate.items(contract, margin, duplicate.vulnerability(board.number)[pair])
    return sum(item.points for item in items) * (1 if (margin >= 0) == (pair == 0) else -1)


def _games_and_slams(board: SolvedBoard, contract: Contract | None) -> Counter[str]:
    count: Counter[str] = Counter()
    for name, levels in (("games", GAME_LEVELS), ("slams", dict.fromkeys(GAME_LEVELS, 6))):
        for pair in (0, 1):
            is_on = any(
                max(board.tricks[strain][pair::2]) >= Bridge.book + level
                for strain, level in levels.items()
            )
            count[f"{name} on"] += is_on
            if contract and contract.declarer % 2 == pair:
                is_bid = contract.level >= levels[contract.strain]
                tricks = board.tricks[contract.strain][contract.declarer]
                count[f"{name} bid"] += is_bid
                count[f"{name} found"] += is_bid and is_on
                count[f"{name} made"] += is_bid and tricks >= Bridge.book + contract.level
    return count


@app.command()
def par(player: Player, seed: str = "final", boards: int = 500, cache: Path = CACHE) -> None:
    """Seat four of a player: how far they end from par, beside the release, and what they bid."""
    room = Room()
    distances: dict[Player, list[int]] = {player: [], Player.RELEASE: []}
    counts = {each: Counter[str]() for each in distances}
    for board in solved_boards(seed, boards, cache):
        for each in distances:
            contract = room.game(board, each, each).contract
            distances[each].append(abs(imps(double_dummy_score(board, contract) - board.par)))
            counts[each].update(_games_and_slams(board, contract))
    for each, count in counts.items():
        print(f"{each}: IMPs from par {figure(distances[each])}")
        for name in ("games", "slams"):
            found = share(count[f"{name} found"], count[f"{name} on"])
            made = share(count[f"{name} made"], count[f"{name} bid"])
            print(f"  makeable {name} that are bid: {found}; bid {name} that make: {made}")
    pairs = zip(distances[Player.RELEASE], distances[player], strict=True)
    print(f"Nearer than the release by {figure([old - new for old, new in pairs])}")
    room.print_times()


@app.command()
def match(
    player: Player,
    against: Player = Player.RELEASE,
    seed: str = "final",
    boards: int = 500,
    play: bool = False,
    cache: Path = CACHE,
) -> None:
    """Play each board at two tables, with the cards changing sides."""
    room, swings = Room(play), []
    for board in solved_boards(seed, boards, cache):
        games = room.game(board, player, against), room.game(board, against, player)
        ours, theirs = (
            game.scores[0] if play else double_dummy_score(board, game.contract) for game in games
        )
        swings.append(imps(ours - theirs))
    print(f"IMPs a board, {player} against {against}: {figure(swings)}")
    room.print_times()


if __name__ == "__main__":
    app()
