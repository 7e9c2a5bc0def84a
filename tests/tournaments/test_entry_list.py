from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicehall.errors import InvalidRequest
from dicehall.tournaments import spreadsheet
from dicehall.tournaments.entry_list import read

CLEAN = 'name,seed,rating\nZoë O’Neil,2,1500.5\n"Smith, Jo",1,\nAda,,1720\n'
SEMICOLONS = "name;seed;rating\nZoë O’Neil;2;1500,5\nSmith, Jo;1;\nAda;;1720\n"
TABS = SEMICOLONS.replace(";", "\t")
ENTRIES = [("Zoë O’Neil", 2, 1500.5), ("Smith, Jo", 1, None), ("Ada", None, 1720)]

SAVED = {
    "clean": CLEAN.encode(),
    "a byte order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16 with tabs": TABS.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Macintosh": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "semicolons": SEMICOLONS.encode(),
    "a sep line": f"sep=;\r\n{SEMICOLONS}".encode(),
    "blank rows": ("\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
    "a title": f'"Cup; spring, 2027",,\n\n{CLEAN}'.encode(),
    "a title that says name": f"Name:,Spring Cup\n{CLEAN}".encode(),
    "headings in other case": CLEAN.replace("name,seed,rating", " NAME , Seed,Rating ").encode(),
    "decomposed accents": CLEAN.replace("ë", "e\u0308").encode(),
    "pasted spaces": CLEAN.replace("Zoë O", "\u200eZoë\u00a0 O").encode(),
    "formatted numbers": CLEAN.replace("1720", '"1,720"').replace(",2,", ",2.0,").encode(),
    "a row of totals": f"{CLEAN}Total,3,3220.5\n".encode(),
    "a fence": f"```csv\n{CLEAN}```\n".encode(),
    "wide digits": CLEAN.replace("1500.5", "１５００．５").encode(),
    "a repeated header": CLEAN.replace("Ada", "name,seed,rating\nAda").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(how):
    assert [entry[1:] for entry in read(SAVED[how]).entries] == ENTRIES


@pytest.mark.parametrize(
    "text",
    ['Zoë\r\n"Smith, Jo"\r\n\r\nAda', "Zoë;\nSmith, Jo;\nAda;\n", "Cup\nName\nZoë\nSmith, Jo\nAda"],
)
def test_one_column_of_names_needs_no_header(text):
    assert [entry.name for entry in read(text.encode()).entries] == ["Zoë", "Smith, Jo", "Ada"]


def test_the_answer_says_what_was_ignored_and_assumed():
    found = read("Cup\nClub,Name,E-mail\nYork,Zoë,z@example.org\n".encode("cp1252"))
    assert found.ignored_columns == ["Club", "E-mail"]
    assert [("cp1252" in w, "row 2" in w) for w in found.warnings] == [(True, False), (False, True)]


def test_another_code_page_can_be_named():
    assert read("Иван".encode("cp1251"), "windows-1251").entries[0].name == "Иван"
    with pytest.raises(InvalidRequest, match="encoding"):
        read(b"Ada", "zlib")


@pytest.mark.parametrize(
    ("content", "faults"),
    [
        (
            b"name,seed\nAda,x\n\nBo,0\n,3\n",
            ["Row 2: the seed 'x'", "Row 4: the seed 0", "Row 5: the name"],
        ),
        (b"name\nAda\nADA\n", ["Row 3: the name 'ADA' is also in row 2"]),
        (b"name,seed\nAda,1\nBo,1\n", ["Row 3: the seed 1 is also in row 2"]),
        (b"name,seed\nSmith, Jo,1\n", ["Row 2: it has more cells"]),
        (b'name,notes\nAda,"late\nBo,\n', ["Row 2: a quotation mark"]),
        (b'name,seed\n"Ada\nBo",1\n', ["Row 2: the name has a line break"]),
        (b"name;rating\nAda;1.500\n", ["Row 2: the rating '1.500' may or may not"]),
        (b"name,rating\nAda,inf\n", ["Row 2: the rating 'inf' is not a number"]),
        (b"player,seed\nAda,1\n", ["Row 1", "`name` column"]),
        (b"name,Name\nAda,Bo\n", ["Row 1: two columns"]),
        (b"name\nA\x1b[2Jda\n", ["Row 2: the name must not contain"]),
        (b"\xef\xbb\xbfname\nAda\nZo\xeb\n", ["Row 3: this is not utf-8"]),
        (b'Ada\n"Bo\nCy"\n', ["Row 2: a quotation mark"]),
        (b"PK\x03\x04", ["workbook"]),
        (b"name\n", ["no entries"]),
        (b"".join(b"P%d\n" % n for n in range(4097)), ["Row 4097: a list holds at most 4,096"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_fault_is_named_with_its_row(content, faults):
    with pytest.raises(InvalidRequest) as refusal:
        read(content)
    assert [fault for fault in faults if fault not in refusal.value.detail] == []


PIECES = [
    b"name",
    b"seed",
    b"rating",
    b"Ada",
    b"1",
    b"\xff\xfe",
    *(bytes([b]) for b in b',;\t"\r\n \0.\x81'),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join))
def test_any_file_gives_entries_or_a_clear_refusal(content):
    with suppress(InvalidRequest):
        assert all(entry.name.strip() for entry in read(content).entries)


@pytest.mark.parametrize(
    "name", ["=1+1", "+44", "-x", "@home", "007", "1/2", "Mar 5", "1e5", "TRUE", "'=x", "a;=1+1"]
)
def test_what_a_spreadsheet_would_misread_is_marked_as_text(name):
    written = spreadsheet.write([[name]], "comma").decode("utf-8-sig").rstrip()
    assert written == ("a;'=1+1" if ";" in name else f"'{name}")
    assert spreadsheet.unguarded(written) == name


@pytest.mark.parametrize("name", ["May", "'t Hooft", "Team 5", "Anne-Marie"])
def test_ordinary_names_are_written_as_they_are(name):
    assert spreadsheet.write([[name]], "comma").decode("utf-8-sig") == f"{name}\r\n"
