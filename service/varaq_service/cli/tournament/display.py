"""An event in plain lines. Names follow the figures, which right-to-left text would reorder."""

from collections.abc import Iterator
from itertools import groupby

import varaq
from varaq import v1 as pb
from varaq_service.cards.words import counted, listed
from varaq_service.cli.tournament import sheets
from varaq_service.games.screen import printable

_FEW_TABLES = 5
_FIELDS = {
    pb.TOURNAMENT_FORMAT_PAIRS: "pair",
    pb.TOURNAMENT_FORMAT_TEAMS: "team",
    pb.TOURNAMENT_FORMAT_INDIVIDUAL: "player",
}
_MOVEMENTS = {
    pb.TOURNAMENT_MOVEMENT_MITCHELL: "Mitchell",
    pb.TOURNAMENT_MOVEMENT_HOWELL: "Howell",
    pb.TOURNAMENT_MOVEMENT_ROUND_ROBIN: "round robin",
    pb.TOURNAMENT_MOVEMENT_INDIVIDUAL: "individual",
}


def title(event: pb.Tournament) -> str:
    return printable(event.name) or f"Event {event.tournament_id}"


def _summary(event: pb.Tournament) -> str:
    facts = [
        counted(len(event.entries), _FIELDS[event.format]),
        _MOVEMENTS[event.movement],
        "IMPs" if event.scoring == pb.TOURNAMENT_SCORING_IMPS else "matchpoints",
        f"{counted(event.rounds, 'round')} of {counted(event.boards_per_round, 'board')}",
    ]
    return f"{title(event)}: {', '.join(facts)}"


def invitations(created: pb.CreateTournamentResponse, base: str, flags: str) -> Iterator[str]:
    yield _summary(created.tournament)
    for entry, players in groupby(sheets.players(created), key=lambda player: player[0]):
        yield f"\n{entry + 1}. {printable(created.tournament.entries[entry].name)}"
        for _, name, token in players:
            yield f"   {printable(name)}  {sheets.link(base, token) if token else ''}".rstrip()
    yield f"\nSpectators: {sheets.link(base, created.spectator_token)}"
    yield f"Owner token: {created.owner_token}"
    yield "Keep the owner token to yourself: it can see and play every person's cards."
    yield f"Follow with: varaq tournament follow {created.spectator_token}{flags}"


def news(before: pb.Tournament | None, now: pb.Tournament) -> Iterator[str]:
    """What has changed since the event was last shown."""
    if before is None:
        yield _summary(now)
    if varaq.has_ended(now):
        if before is None or not varaq.has_ended(before):
            yield from _standings("Final standings", now)
        return
    is_scored = any(each.boards for each in now.standings)
    if is_scored and (before is None or before.standings != now.standings):
        yield from _standings("Standings", now)
    if before is None or before.round != now.round:
        yield f"\nRound {now.round} of {now.rounds}"
        yield from (seating(now, table) for table in now.tables)
        if now.sitting_out:
            names = [printable(now.entries[entry].name) for entry in now.sitting_out]
            yield f"  Sitting out: {listed(names)}"
    playing = _playing(now)
    is_news = before is None or (playing != _playing(before) and len(playing) <= _FEW_TABLES)
    if is_news and 0 < len(playing) < len(now.tables):
        yield f"Waiting for {'table' if len(playing) == 1 else 'tables'} {listed(playing)}."


def _playing(event: pb.Tournament) -> list[int]:
    return [table.number for table in event.tables if table.status == pb.GAME_STATUS_ACTIVE]


def seating(event: pb.Tournament, table: pb.TournamentTable) -> str:
    north, east = (printable(sheets.side_name(event, table, side)) for side in (0, 1))
    return f"  Table {table.number}: NS {north}, EW {east}"


def _standings(heading: str, event: pb.Tournament) -> Iterator[str]:
    yield f"\n{heading}"
    yield f"  Place  {sheets.score_unit(event):>7}  Boards  Name"
    places = [each.place for each in event.standings]
    for each in event.standings:
        place = f"{'=' if places.count(each.place) > 1 else ''}{each.place}"
        yield f"  {place:>5}  {each.score:>z7.2f}  {each.boards:>6}  {printable(each.name)}"
