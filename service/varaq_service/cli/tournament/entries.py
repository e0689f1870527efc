"""Reads a director's list of entries."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from varaq import v1 as pb
from varaq_service.app.fields import LONGEST_NAME
from varaq_service.cards.words import counted, listed, quoted
from varaq_service.cli.tournament.spreadsheets import CsvError, Row, read_sheet, text_of
from varaq_service.tournaments.movement import Format

_ENTRY_HEADING = re.compile(r"(pair|team|entry)(?:name)?|name")
_PLAYER_HEADING = re.compile(r"(?:player|partner)(?:name)?|(?:player|name)([1-9])(?:name)?")
_BOT_HEADING = re.compile(r"(?:is)?(?:ro)?bot(?:level)?[1-9]?")
_FORMATS_BY_WORD = {"pair": Format.PAIRS, "team": Format.TEAMS}
_FORMATS_BY_SIZE = {format.members: format for format in Format}
_NOUNS = {Format.PAIRS: "a pair", Format.TEAMS: "a team", Format.INDIVIDUAL: "an individual"}

_LEVELS = {
    name.removeprefix("BOT_LEVEL_").lower(): level for name, level in pb.BotLevel.items() if level
}
_LEVEL = "|".join(_LEVELS)
_BOT = re.compile(
    rf"(?:ro)?bot(?: ?:(.*)|[ (-]+({_LEVEL})\)?)?|({_LEVEL}) (?:ro)?bot", re.IGNORECASE
)
_HOW_TO_NAME_A_BOT = f"bot, or {listed([f'bot:{level}' for level in _LEVELS], 'or')}"
# The joiners U+200C and U+200D are part of a Persian name's spelling, and stay.
_UNSEEN = re.compile(r"[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NULL|NUM|DIV/0|ERROR)!)")


@dataclass(frozen=True)
class EntryList:
    format: Format
    entries: list[pb.EntryRequest]


@dataclass(frozen=True)
class _Columns:
    headings: Row
    entry: int | None
    players: list[int]


@dataclass(frozen=True)
class _Entry:
    line: int
    name: str
    seats: list[pb.SeatRequest]


def read_entries(
    data: bytes, format: Format | None, code_page: str, remark: Callable[[str], None]
) -> EntryList:
    """`remark` hears what was assumed or left out, in words that follow the file's name."""
    sheet = read_sheet(text_of(data, code_page, remark), _is_heading)
    if sheet is None:
        raise CsvError(1, "the list needs a row of headings, such as: Pair,Player 1,Player 2")
    columns = _columns(sheet.headings)
    used = {columns.entry, *columns.players}
    headings = enumerate(map(_tidy, sheet.headings.cells))
    if unused := [quoted(text) for place, text in headings if text and place not in used]:
        remark(f"has columns that are not used: {listed(unused)}")
    entries = [entry for row in sheet.rows if (entry := _entry(row, columns))]
    if not entries:
        raise CsvError(sheet.headings.line, "there are no entries below the headings")
    if len(columns.players) == 1 and format is not Format.INDIVIDUAL:
        entries = _gathered(entries)
    format = format or _format(columns, entries[0])
    if not columns.players:
        entries = [_with_its_bots(entry, format) for entry in entries]
    _check(entries, format)
    # A column that only counts the entries does not name them.
    is_count = all(entry.name == str(number) for number, entry in enumerate(entries, 1))
    return EntryList(
        format, [pb.EntryRequest(name="" if is_count else e.name, seats=e.seats) for e in entries]
    )


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", _BLANKS.sub(" ", _UNSEEN.sub("", cell))).strip()


def _key(heading: str) -> str:
    return re.sub(r"['\u2019]s\b|[\W_]", "", heading.lower())


def _is_heading(cell: str) -> bool:
    return bool(_ENTRY_HEADING.fullmatch(key := _key(cell)) or _PLAYER_HEADING.fullmatch(key))


def _columns(headings: Row) -> _Columns:
    keys = [_key(cell) for cell in headings.cells]
    players: dict[int, int] = {}
    for place, key in enumerate(keys):
        heading = quoted(_tidy(headings.cells[place]))
        if _BOT_HEADING.fullmatch(key):
            advice = f"in a player's place write {_HOW_TO_NAME_A_BOT}"
            raise CsvError(headings.line, f"take out the column {heading}: {advice}")
        if player := _PLAYER_HEADING.fullmatch(key):
            number = int(player[1] or (2 if key.startswith("partner") else 1))
            if players.setdefault(number, place) != place:
                raise CsvError(headings.line, f"{heading} is a second column for player {number}")
    names = [place for place, key in enumerate(keys) if _ENTRY_HEADING.fullmatch(key)]
    # Beside Partner or Pair, and with no other first player, Name is a person's.
    if "name" in keys and 1 not in players and (players or len(names) > keys.count("name")):
        names.remove(players.setdefault(1, keys.index("name")))
    # Beside Pair Name, Pair is a number.
    names = [place for place in names if keys[place].endswith("name")] or names
    if len(names) > 1:
        both = listed([quoted(_tidy(headings.cells[place])) for place in names[:2]])
        raise CsvError(headings.line, f"{both} both name the entry: keep one")
    if missing := set(range(1, max(players, default=0))) - set(players):
        raise CsvError(headings.line, f"there is no column Player {min(missing)}")
    return _Columns(headings, names[0] if names else None, [players[n] for n in sorted(players)])


def _entry(row: Row, columns: _Columns) -> _Entry | None:
    cells, headings = [_tidy(cell) for cell in row.cells], columns.headings.cells
    if spare := next(filter(None, cells[len(headings) :]), None):
        advice = "put quotes round a name that has the separator in it"
        raise CsvError(row.line, f"{quoted(spare)} is beyond the last heading: {advice}")
    if list(filter(None, cells)) == list(filter(None, map(_tidy, headings))):
        raise CsvError(row.line, "the headings come again: keep one list in a file")
    cells += [""] * (len(headings) - len(cells))
    name = "" if columns.entry is None else _name(cells[columns.entry], row.line)
    players = [cells[place] for place in columns.players]
    # A form's spare rows may be numbered.
    if not any(players) and (not name or (players and name.isdecimal())):
        return None
    # Spare columns may stay empty, but only at the end.
    while players and not players[-1]:
        players.pop()
    if "" in players or (columns.players and not players):
        empty = quoted(_tidy(headings[columns.players[[*players, ""].index("")]]))
        raise CsvError(row.line, f"{empty} is empty: give a name, or write bot")
    return _Entry(row.line, name, [_seat(player, row.line) for player in players])


def _name(text: str, line: int) -> str:
    if len(text) > LONGEST_NAME:
        raise CsvError(line, f"{quoted(text)} is longer than {LONGEST_NAME} characters")
    if _FORMULA_ERROR.fullmatch(text):
        raise CsvError(line, f"{text} is a formula's error, where a name should be")
    if "??" in text and not text.strip("? "):
        raise CsvError(line, f"{quoted(text)} has lost its letters: save the file as CSV UTF-8")
    return text


def _seat(text: str, line: int) -> pb.SeatRequest:
    name, bot = "", _BOT.fullmatch(text)
    if not bot and text.endswith(")"):
        name, _, remark = text[:-1].rpartition("(")
        bot = _BOT.fullmatch(remark.strip())
    if not bot:
        return pb.SeatRequest(name=_name(text, line))
    level = next(filter(None, bot.groups()), "easy").strip().lower()
    if level not in _LEVELS:
        raise CsvError(line, f"there is no bot {quoted(level)}: write {_HOW_TO_NAME_A_BOT}")
    return pb.SeatRequest(name=_name(name.strip(), line), bot=_LEVELS[level])


def _with_its_bots(entry: _Entry, format: Format) -> _Entry:
    """In a list with no players' columns, a bot in an entry's place takes all its seats."""
    seat = _seat(entry.name, entry.line)
    if not seat.bot:
        return entry
    return _Entry(entry.line, seat.name, [pb.SeatRequest(bot=seat.bot)] * format.members)


def _gathered(rows: list[_Entry]) -> list[_Entry]:
    """With a row for each player, an entry's rows share its name, or leave it to the first."""
    if not rows[0].name:
        return rows
    entries: dict[str, _Entry] = {}
    name = ""
    for row in rows:
        name = row.name or name
        entries.setdefault(name, _Entry(row.line, name, [])).seats.extend(row.seats)
    return list(entries.values())


def _format(columns: _Columns, first: _Entry) -> Format:
    heading = "" if columns.entry is None else _key(columns.headings.cells[columns.entry])
    by_word = _FORMATS_BY_WORD.get(heading.removesuffix("name"))
    by_size = _FORMATS_BY_SIZE.get(len(columns.players))
    if len(columns.players) == 1:
        by_size = by_word or _FORMATS_BY_SIZE.get(len(first.seats))
    if format := by_size or by_word:
        return format
    raise CsvError(
        columns.headings.line,
        "the headings do not say whether these are pairs, teams or individuals: give --format",
    )


def _check(entries: list[_Entry], format: Format) -> None:
    lines: dict[tuple[str, ...], int] = {}
    for entry in entries:
        if entry.seats and len(entry.seats) != format.members:
            players = counted(len(entry.seats), "player")
            raise CsvError(
                entry.line, f"this entry has {players}, but {_NOUNS[format]} has {format.members}"
            )
        names = (entry.name, *(seat.name for seat in entry.seats))
        is_bots = entry.seats and all(seat.bot for seat in entry.seats)
        if not is_bots and (first := lines.setdefault(names, entry.line)) != entry.line:
            raise CsvError(entry.line, f"this entry is already on line {first}")
