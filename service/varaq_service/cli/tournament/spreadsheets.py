"""CSV as spreadsheets save it, and as they can safely open it."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from varaq_service.cards.words import listed, quoted
from varaq_service.tournaments.errors import PbnError
from varaq_service.tournaments.pbn.encoding import decode, with_line_feeds

Cell = str | int | float

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n" ])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_OTHER_CODE_PAGES = ("cp1250", "cp1251", "cp1256", "mac-roman")
# What Western European text does not have, and another code page read as Windows-1252 does.
_SIGNS = "¡¢£¤¥¦§¨©¬¯±²³µ¶¸¹¼½¾¿×÷ƒˆ˜†‡‰"
_NOT_WESTERN = re.compile(
    rf"\ufffd|[À-ÿ]{{4}}|\b[À-ÿ]{{3}}\b|[a-z][À-ÞŠŒŽŸ]|[{_SIGNS}][A-Za-zÀ-ÿ]|[A-Za-zÀ-ÿ][{_SIGNS}]"
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# A spreadsheet that expects the other separator starts a cell there, whatever the quotes say.
_BEFORE_A_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


class CsvError(ValueError):
    """A fault in a CSV file. Lines count from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    headings: Row
    rows: list[Row]
    """Those below the headings."""


def text_of(data: bytes, code_page: str, remark: Callable[[str], None]) -> str:
    """Unicode shows itself. Other bytes are in the code page given, or else Western European."""
    if data.startswith(_WORKBOOK_MARKS):
        raise CsvError(1, "this is a spreadsheet's own file: save or export it as CSV")
    if data.startswith(_WIDE_MARKS) or 0 in data[:2]:
        try:
            return decode(data)
        except PbnError as error:
            raise CsvError(error.line, error.cause) from None
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    if code_page:
        try:
            return data.decode(code_page)
        except UnicodeDecodeError as error:
            raise CsvError(_line_at(data, error.start), f"this is not {code_page}") from None
    text = data.decode("cp1252", "replace")
    if oddity := _NOT_WESTERN.search(text):
        cell = _cell_at(data, oddity.start())
        readings = [
            f"{each} reads {quoted(cell.decode(each, 'replace'))}" for each in _OTHER_CODE_PAGES
        ]
        raise CsvError(
            _line_at(data, oddity.start()),
            "this is neither UTF-8 nor Western European text. Save the file as CSV UTF-8, or name "
            f"its code page with --encoding: {listed(readings)}",
        )
    first = next(place for place, byte in enumerate(data) if byte > 127)
    example = quoted(_cell_at(data, first).decode("cp1252"))
    remark(f"is not UTF-8, and was read as cp1252. If {example} is wrong, give --encoding")
    return text


def _line_at(data: bytes, place: int) -> int:
    return 1 + with_line_feeds(data[:place].decode("latin-1")).count("\n")


def _cell_at(data: bytes, place: int) -> bytes:
    ends = rb'[,;\t"\r\n]'
    return re.split(ends, data[:place])[-1] + re.split(ends, data[place:])[0]


def read_sheet(text: str, is_heading: Callable[[str], bool]) -> Sheet | None:
    """The separator and the row that give the most headings decide. None if none gives any."""
    text, separators = with_line_feeds(text).rstrip("\x1a"), _SEPARATORS
    if declared := _SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1]
    # A spreadsheet may save a million empty rows at the end.
    end = min(len(text.rstrip(f"{separator} \n")) for separator in separators)
    text = text[:end] + text[end:].partition("\n")[0]
    readings = [_Reading(text, separator, is_heading) for separator in separators]
    best = max(readings, key=lambda reading: reading.fit)
    if best.fault:
        raise best.fault
    return best.sheet


class _Reading:
    """The text as one separator splits it, up to its first fault."""

    def __init__(self, text: str, separator: str, is_heading: Callable[[str], bool]) -> None:
        self.fault: CsvError | None = None
        self.sheet: Sheet | None = None
        self.fit = (0, 0, 0)
        rows = self._split(text, separator)
        counts = [sum(map(is_heading, row.cells)) for row in rows]
        if most := max(counts, default=0):
            headings, *below = rows[counts.index(most) :]
            self.sheet = Sheet(headings, below)
            # With one column, a comma in a name is no separator.
            self.fit = (most, len(headings.cells), -max(len(row.cells) for row in rows))

    def _split(self, text: str, separator: str) -> list[Row]:
        # Only a strict reader notices a stray quote, but it also minds a space after a good one.
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows, line = [], 1
        try:
            for cells in reader:
                rows.append(Row(line, cells))
                line = reader.line_num + 1
        except csv.Error:
            self.fault = CsvError(line, 'a cell opens with " and does not end with one')
        return rows


def write_sheet(rows: Iterable[Sequence[Cell]], semicolons: bool) -> str:
    """Numbers stay numbers, and text cannot become a formula."""

    def written(cell: Cell) -> str | int:
        if isinstance(cell, str):
            return _BEFORE_A_FORMULA.sub(r"\1'", _CONTROLS.sub(" ", cell))
        if isinstance(cell, float):
            return f"{cell:z.2f}".replace(".", "," if semicolons else ".")
        return cell

    text = io.StringIO()
    csv.writer(text, delimiter=";" if semicolons else ",").writerows(
        map(written, row) for row in rows
    )
    return text.getvalue()
