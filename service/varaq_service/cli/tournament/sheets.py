"""An event as rows of cells, headings first. Entries are numbered from 1, as in PBN."""

from collections.abc import Iterable, Iterator, Sequence

from varaq import v1 as pb
from varaq_service.cli.tournament.spreadsheets import Cell

Rows = Iterator[Sequence[Cell]]

_DOUBLINGS = {pb.BRIDGE_DOUBLING_DOUBLED: "X", pb.BRIDGE_DOUBLING_REDOUBLED: "XX"}


def link(base: str, token: str) -> str:
    return f"{base}/#tournament={token}"


def player_name(entry: pb.TournamentEntry, member: int) -> str:
    seat = entry.seats[member]
    if seat.bot:
        level = pb.BotLevel.Name(seat.bot).removeprefix("BOT_LEVEL_").lower()
        return f"{seat.name} (bot:{level})" if seat.name else f"bot:{level}"
    return seat.name or (entry.name if len(entry.seats) == 1 else f"Player {member + 1}")


def side_name(event: pb.Tournament, table: pb.TournamentTable, side: int) -> str:
    """North-South are side 0. Partners are one entry, except in an individual."""
    entries = dict.fromkeys(player.entry for player in table.players[side::2])
    return " & ".join(event.entries[entry].name for entry in entries)


def score_unit(event: pb.Tournament) -> str:
    if event.scoring == pb.TOURNAMENT_SCORING_MATCHPOINTS:
        return "%"
    return "VPs" if event.format == pb.TOURNAMENT_FORMAT_TEAMS else "IMPs"


def players(created: pb.CreateTournamentResponse) -> Iterator[tuple[int, str, str]]:
    """Each player's entry, name and token. A bot's token is empty."""
    tokens = iter(created.player_tokens)
    for index, entry in enumerate(created.tournament.entries):
        for member in range(len(entry.seats)):
            yield index, player_name(entry, member), next(tokens)


def links(created: pb.CreateTournamentResponse, base: str) -> Rows:
    yield "Entry", "Name", "Player", "Link"
    for entry, player, token in players(created):
        if token:
            yield entry + 1, created.tournament.entries[entry].name, player, link(base, token)


def standings(event: pb.Tournament) -> Rows:
    members = range(len(event.entries[0].seats))
    score = f"Score ({score_unit(event)})"
    yield "Place", "Entry", "Name", score, "Boards", *(f"Player {n + 1}" for n in members)
    for each in event.standings:
        names = (player_name(event.entries[each.entry], member) for member in members)
        yield each.place, each.entry + 1, each.name, each.score, each.boards, *names


def results(event: pb.Tournament, rounds: Iterable[pb.RoundResults]) -> Rows:
    unit = "%" if event.scoring == pb.TOURNAMENT_SCORING_MATCHPOINTS else "IMPs"
    yield (
        *("Round", "Board", "Table", "North-South", "East-West"),
        *("Contract", "Declarer", "Tricks", "NS points", f"NS {unit}", f"EW {unit}", "Adjusted"),
    )
    for round in rounds:
        for board in round.boards:
            for table, result in zip(round.tables, board.results, strict=True):
                yield (
                    *(round.round, board.board.number, table.number),
                    *(side_name(event, table, side) for side in (0, 1)),
                    *_outcome(result),
                    *(result.north_south, result.east_west, "yes" if result.adjusted else "no"),
                )


def _outcome(result: pb.BoardResult) -> Sequence[Cell]:
    if not result.played:
        return "", "", "", ""
    if not result.HasField("contract"):
        return "Pass", "", "", 0
    contract = result.contract
    bid = f"{contract.level}{contract.strain}{_DOUBLINGS.get(contract.doubling, '')}"
    return bid, "NESW"[contract.declarer], result.tricks, result.points
