"""What `varaq tournament` does with an event that exists. It is an ordinary client of the API."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer

import varaq
from varaq import v1 as pb
from varaq_service.cli.files import UsageError
from varaq_service.cli.tournament import display, sheets
from varaq_service.cli.tournament.spreadsheets import write_sheet

_PATIENCE = 10
# Following lasts an evening, and should outlast a restart of the service.
_PATIENCE_WHILE_FOLLOWING = 600


@dataclass(frozen=True)
class Service:
    address: str
    api_key: str | None
    client: varaq.Client

    @property
    def is_default(self) -> bool:
        return self.address == varaq.DEFAULT_ADDRESS

    def tournament(self, reference: str) -> varaq.TournamentHandle:
        """By a token, a link that has one, or an id."""
        token = _plain(reference.strip().rpartition("#tournament=")[2])
        if token.count(".") == 2:
            return self.client.tournament(token)
        if self.api_key and token and "." not in token:
            return self.client.tournament(tournament_id=token)
        raise UsageError("give a tournament's token or link, or its id with --api-key")


@contextmanager
def reaching(address: str, api_key: str | None) -> Iterator[Service]:
    """Whatever goes wrong inside is told in one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # the locale may lack a name's letters
    try:
        with varaq.Client(address, _plain(api_key or ""), patience=_PATIENCE) as client:
            yield Service(address, api_key, client)
            return
    except varaq.Unavailable as error:
        remark(f"cannot reach the service at {address}: {error}")
    except varaq.Unauthenticated as error:
        remark(f"{error} (see --api-key)")
    except (UsageError, varaq.VaraqError) as error:
        remark(str(error))
    raise typer.Exit(2)


def _plain(credential: str) -> str:
    if not (credential.isascii() and credential.isprintable()):
        raise UsageError("a key or token is plain ASCII: check that it was copied whole")
    return credential


def remark(words: str) -> None:
    print(f"varaq: {words}", file=sys.stderr)


def follow(service: Service, reference: str, once: bool) -> None:
    event = service.tournament(reference).get().tournament
    try:
        print(*display.news(None, event), sep="\n", flush=True)
        if not once:
            _print_changes(service, reference, event)
    except KeyboardInterrupt:
        print("\nThe event goes on.")


def _print_changes(service: Service, reference: str, shown: pb.Tournament) -> None:
    address, api_key = service.address, service.api_key
    with varaq.Client(address, api_key, patience=_PATIENCE_WHILE_FOLLOWING) as patient:
        for view in Service(address, api_key, patient).tournament(reference).follow():
            for line in display.news(shown, view.tournament):
                print(line, flush=True)
            shown = view.tournament


def export(
    handle: varaq.TournamentHandle,
    pbn: Path | None,
    standings: Path | None,
    results: Path | None,
    semicolons: bool,
) -> None:
    paths = [path for path in (pbn, standings, results) if path]
    if not paths:
        raise UsageError("say what to export, with --pbn, --standings or --results and a file")
    if len({path.resolve() for path in paths}) < len(paths):
        raise UsageError("give each export a file of its own")
    if lost := next((path for path in paths if not path.parent.is_dir()), None):
        raise UsageError(f"cannot save to {lost}: there is no such folder")
    event = handle.get().tournament
    if pbn:
        save(pbn, handle.export_pbn(), is_csv=False)
    if standings:
        save(standings, write_sheet(sheets.standings(event), semicolons), is_csv=True)
    if results:
        rounds = map(handle.results, range(1, event.round + 1))
        save(results, write_sheet(sheets.results(event, rounds), semicolons), is_csv=True)
    if not varaq.has_ended(event):
        remark(f"the event is in round {event.round} of {event.rounds}, so this is not final")


def save(path: Path, text: str, is_csv: bool) -> None:
    if str(path) == "-":
        sys.stdout.buffer.write(text.encode())
        return
    try:
        # Without the mark, Excel takes UTF-8 for the system's code page.
        path.write_bytes(text.encode("utf-8-sig" if is_csv else "utf-8"))
    except OSError as error:
        raise UsageError(f"cannot save to {path}: {error.strerror}") from None
    print(f"Saved {path}", file=sys.stderr)


def abandon(
    handle: varaq.TournamentHandle, number: int, at_fault: str | None, is_sure: bool
) -> None:
    event = handle.get().tournament
    if number > len(event.tables):
        raise UsageError(f"there is no table {number}: they run from 1 to {len(event.tables)}")
    table = event.tables[number - 1]
    if table.status != pb.GAME_STATUS_ACTIVE:
        raise UsageError(f"table {number} has already ended round {event.round}")
    seat = _a_persons_seat(event, table, at_fault) if at_fault else None
    print(display.seating(event, table).strip())
    if not is_sure:
        typer.confirm(f"End round {event.round} there, with adjusted scores?", abort=True)
    try:
        if seat is None:
            handle.game(table.game_id).abandon()
        else:
            handle.game(table.game_id, seat=seat).move("resign")
    except (varaq.NotFound, varaq.PermissionDenied):
        raise UsageError("only the tournament's owner may do this") from None
    print(f"Table {number} has ended round {event.round}.")


def _a_persons_seat(event: pb.Tournament, table: pb.TournamentTable, side: str) -> int:
    for seat, player in enumerate(table.players):
        if "NESW"[seat] in side and not event.entries[player.entry].seats[player.member].bot:
            return seat
    raise UsageError(f"{side} at table {table.number} are bots, which cannot be at fault")


def delete(handle: varaq.TournamentHandle, is_sure: bool) -> None:
    title = display.title(handle.get().tournament)
    if not is_sure:
        typer.confirm(f"Delete {title}, with all its results?", abort=True)
    handle.delete()
    print(f"Deleted {title}.")
