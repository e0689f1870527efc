"""Lists of entries as spreadsheets save them, and CSV that is safe to open."""

import codecs
import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from varaq import v1 as pb
from varaq_service.cli.tournament.entries import read_entries
from varaq_service.cli.tournament.spreadsheets import CsvError, write_sheet
from varaq_service.tournaments.movement import Format

LIST = 'Pair,Player 1,Player 2\n"Smith, Jones",José Núñez,Zoë O’Neil\n,Björn,bot:strong\n'
ENTRIES = [("Smith, Jones", "José Núñez", "Zoë O’Neil"), ("", "Björn", pb.BOT_LEVEL_STRONG)]


def read(data, format=None, code_page="", remarks=None):
    data = data.encode() if isinstance(data, str) else data
    found = read_entries(data, format, code_page, ([] if remarks is None else remarks).append)
    rows = [(e.name, *(seat.bot or seat.name for seat in e.seats)) for e in found.entries]
    return found.format, rows


def saved_with(separator, rows=None, **dialect):
    text = io.StringIO()
    rows = rows or csv.reader(io.StringIO(LIST))
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "Google Sheets": saved_with(",").rstrip(),
    "Excel, CSV UTF-8": saved_with(",").encode("utf-8-sig"),
    "Excel, CSV": saved_with(",").encode("cp1252"),
    "Excel in Europe": saved_with(";").encode("cp1252"),
    "Excel, Unicode text": saved_with("\t").encode("utf-16"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + LIST.encode("utf-16-be"),
    "UTF-16 with no mark": LIST.encode("utf-16-le"),
    "LibreOffice, all quoted": saved_with(",", quoting=csv.QUOTE_ALL),
    "Numbers, with the table's name": "Table 1\n" + saved_with(";"),
    "carriage returns alone": LIST.replace("\n", "\r"),
    "a separator line": "sep=:\r\n" + saved_with(":"),
    "a separator line, padded": "\ufeffSEP=;;;\n" + saved_with(";"),
    "a title and empty rows": "Friday pairs,,\n,,\n\n" + LIST.replace("\n", "\n,,\n") + "\n\x1a",
    "empty columns": "".join(f",{line},,\n" for line in LIST.splitlines()),
    "every row of the sheet": LIST + ",,\r\n" * 2**16,
    "numbered spare rows": LIST + "3,,\n4,,\n",
    "stray spaces": 'Pair , Player 1,Player 2 \n "Smith,  Jones" ,José\xa0Núñez , Zoë O’Neil\n'
    " ,\u200bBjörn, BOT : Strong \n",
    "a line break in a cell": LIST.replace("José Núñez", '"José\r\nNúñez"'),
    "other headings": LIST.replace("Pair,Player 1,Player 2", 'PAIR NAME,player_1,"Player\n2:"'),
    "name and partner": LIST.replace("Player 1,Player 2", "Name,Partner's name"),
    "accents apart": LIST.replace("é", "e\u0301"),
    "columns in another order": saved_with(",", [r[::-1] for r in csv.reader(io.StringIO(LIST))]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_list_is_the_same_however_it_was_saved(data):
    assert read(data) == (Format.PAIRS, ENTRIES)


@pytest.mark.parametrize(
    ("text", "format", "entries"),
    [
        ("Player\nSmith, Ann\nbot", Format.INDIVIDUAL, [("", "Smith, Ann"), ("", 2)]),
        ("Team\nReds\nBlues (bot:random)", Format.TEAMS, [("Reds",), ("Blues", 1, 1, 1, 1)]),
        ("Team,Name 1,Name 2,Name 3,Name 4\n007,a,b,c,d", Format.TEAMS, [("007", *"abcd")]),
        ("Pair,Player 1,Player 2\n1,a,b\n2,c,d", Format.PAIRS, [("", *"ab"), ("", *"cd")]),
        ("Pair,Name,Player 1,Player 2\n7,Aces,a,b", Format.PAIRS, [("Aces", "a", "b")]),
        ("Pair,Player\nX,a\nY,c\nX,b\nY,d", Format.PAIRS, [("X", *"ab"), ("Y", *"cd")]),
        ("Entry,Name\nX,a\n,b\n,c\n,d", Format.TEAMS, [("X", *"abcd")]),
        ("Player\nPlayer 1\nAbbot", Format.INDIVIDUAL, [("", "Player 1"), ("", "Abbot")]),
        ("Player 1,Player 2\nStrong bot,Bot (random)", Format.PAIRS, [("", 3, 1)]),
        ("Player\nعلی\u200cرضا", Format.INDIVIDUAL, [("", "علی\u200cرضا")]),
    ],
)
def test_the_columns_decide_the_format(text, format, entries):
    assert read(text) == (format, entries)


@pytest.mark.parametrize(
    ("name", "code_page"),
    [("سارا", "cp1256"), ("Иван", "cp1251"), ("Łukasz", "cp1250"), ("José", "mac-roman")],
)
def test_another_code_page_is_offered_and_not_guessed(name, code_page):
    data = f"Player\r\nAnn\r\n{name}\r\n".encode(code_page)
    with pytest.raises(CsvError, match=f"line 3: .*--encoding.*{code_page} reads '{name}'"):
        read(data)
    assert read(data, code_page=code_page)[1] == [("", "Ann"), ("", name)]


def test_what_was_assumed_or_left_out_is_remarked():
    remarks = []
    read("Player,Email\nJosé,j@example.org".encode("cp1252"), remarks=remarks)
    assert remarks == [
        "is not UTF-8, and was read as cp1252. If 'José' is wrong, give --encoding",
        "has columns that are not used: 'Email'",
    ]


PAIRS = "Player 1,Player 2\n"


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("", "line 1: the list needs a row of headings"),
        ("Ann,Ben\nCy,Di", "line 1: the list needs a row of headings"),
        (b"PK\x03\x04\x14\x00", "line 1: this is a spreadsheet's own file"),
        (PAIRS.encode("utf-16") + b"\x00\xd8a\x00", "line 2: the file starts as UTF-16"),
        ("\n" + PAIRS, "line 2: there are no entries"),
        ("Name\nAnn", "line 1: the headings do not say .* give --format"),
        ("Player,Player\na,b", "line 1: 'Player' is a second column for player 1"),
        ("Player 1,Player 3\na,b", "line 1: there is no column Player 2"),
        ("Pair,Team\na,b", "line 1: 'Pair' and 'Team' both name the entry"),
        ("Player,Bot\na,yes", "line 1: take out the column 'Bot'"),
        (PAIRS + '"a\nb",c\nd,', "line 4: this entry has 1 player, but a pair has 2"),
        ("sep=,\n" + PAIRS + ",b", "line 3: 'Player 1' is empty"),
        ("Pair," + PAIRS + "x,a,b\nTotal,,", "line 3: 'Player 1' is empty"),
        (PAIRS + "Smith, Ann,Ben", "line 2: 'Ben' is beyond the last heading"),
        (PAIRS + 'a,b\n"c,d\ne,f', 'line 3: a cell opens with "'),
        (PAIRS + '"a,b\n"c",d', 'line 2: a cell opens with "'),
        (PAIRS + "a,bot:best", "line 2: there is no bot 'best'"),
        (PAIRS + "a," + "b" * 129, "line 2: 'b+…' is longer than 128"),
        (PAIRS + "a,#REF!", "line 2: #REF! is a formula's error"),
        (PAIRS + "a,???? ???", "line 2: .* has lost its letters"),
        (PAIRS + "a,b\nc,d\na,b", "line 4: this entry is already on line 2"),
        (PAIRS + "a,b\n" + PAIRS, "line 3: the headings come again"),
    ],
)
def test_a_broken_list_is_refused_with_its_line_and_cause(data, complaint):
    with pytest.raises(CsvError, match=complaint):
        read(data)


PIECES = [*',;\t"\r\n ()?:1é\0\x1b', "sep=", "Pair", "Name", "Player", "Partner", "bot", "Team"]
noise = st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode)


@given(
    st.sampled_from([b"", *(s if isinstance(s, bytes) else s.encode() for s in SAVED.values())]),
    st.lists(st.tuples(st.integers(0, 120), st.integers(0, 9), noise), max_size=8),
    st.sampled_from([None, *Format]),
)
def test_any_bytes_give_whole_entries_or_a_refusal(data, edits, format):
    for place, cut, piece in edits:
        data = data[:place] + piece + data[place + cut :]
    with suppress(CsvError):
        found, entries = read(data, format)
        assert entries
        assert all(len(entry) - 1 in (0, found.members) for entry in entries)


words = st.text("ab,;|\"'=+é中", min_size=1, max_size=6)


@given(
    st.lists(st.tuples(words, words, words), min_size=1, max_size=4, unique=True),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_names_come_back_as_they_were_saved(entries, separator, encoding):
    text = saved_with(separator, [("Pair", "Player 1", "Player 2"), *entries])
    assert read(text.encode(encoding)) == (Format.PAIRS, entries)


@given(st.text('=+-@＝a,;"\t\r\n ', max_size=8), st.booleans(), st.sampled_from(",;\t"))
def test_no_name_opens_as_a_formula_with_any_separator(name, semicolons, separator):
    text = write_sheet([[name, 1, name]], semicolons)
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_numbers_stay_numbers():
    row = ["=1+1", "Ann-Marie", -50, -1.5, -0.001]
    assert write_sheet([row], semicolons=False) == "'=1+1,Ann-Marie,-50,-1.50,0.00\r\n"
    assert write_sheet([row], semicolons=True) == "'=1+1;Ann-Marie;-50;-1,50;0,00\r\n"
