import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicehall.errors import InvalidRequest
from dicehall.tournaments import spreadsheet
from dicehall.tournaments.entry_lists import Choices, read
from tests.support.workbooks import with_part_changed, workbook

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
    assert read("Иван".encode("cp1251"), Choices(encoding="windows-1251")).entries[0].name == "Иван"
    with pytest.raises(InvalidRequest, match="encoding"):
        read(b"Ada", Choices(encoding="zlib"))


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
        (b"Home,Away\nAda Moss,Ben Hale\n", ["1 'Home', 2 'Away'", "`name_column`"]),
        (b"Ada,Moss\nBen,Hale\n", ["not clear which column", "1 'Ada', 2 'Moss'"]),
        (b"name" + b",x" * 500 + b"\nAda\n", ["Row 1: a list has at most 500 columns"]),
        (b"Ada" + b"\n" * 20_000 + b"Bo", ["Row 20001: a list has at most 20,000 rows"]),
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


BOTH = [("Ada Moss", None, None), ("Ben Hale", None, None)]
RATED = [("Ada Moss", None, 1840), ("Ben Hale", None, 1625)]
REAL_LISTS = [
    ("ID,FirstName,LastName|7,Ada,Moss|9,Ben,Hale", BOTH),
    ("Name,Surname|Ada,Moss|Ben,Hale", BOTH),
    ("Name,Surname|Ada Moss,Moss|Ben,Hale", BOTH),
    ("last_name,first_name,nickname|Moss,Ada,Ace|Hale,Ben,B", BOTH),
    ("Player,Rating|Ada Moss,1840|Ben Hale,1625", RATED),
    ("Full Name,Email|Ada Moss,a@example.org|Ben Hale,b@example.org", BOTH),
    (
        "Timestamp,Email Address,Your full name,Paid?|1/2/2027 10:00,a@example.org,Ada Moss,Yes"
        "|1/2/2027 10:05,b@example.org,Ben Hale,No",
        BOTH,
    ),
    ("Club name,Name to print on the badge|York,Ada Moss|Leeds,Ben Hale", BOTH),
    ("Nome,Foto,Genero|Ada Moss,a.png,F|Ben Hale,b.png,M", BOTH),
    ("Nom;Prénom;Elo|Moss;Ada;1840|Hale;Ben;1625", RATED),
    ("Nom et prénom;Club|Ada Moss;York|Ben Hale;York", BOTH),
    ("Name;Vorname;DWZ|Moss;Ada;1840|Hale;Ben;1625", RATED),
    ("Nombre;Apellidos|Ada;Moss|Ben;Hale", BOTH),
    ("Imię;Nazwisko;Ranking|Ada;Moss;1840|Ben;Hale;1625", RATED),
    ("Фамилия;Имя;Рейтинг|Moss;Ada;1840|Hale;Ben;1625", RATED),
    ("Voornaam;Tussenvoegsel;Achternaam|Ada;van;Moss", [("Ada van Moss", None, None)]),
    ("Name,Elo|Ada Moss,1840|Ben Hale,1625", RATED),
    ("No.;Name;FED;Rtg|1;Ada Moss;ENG;1840|2;Ben Hale;SCO;1625", RATED),
    ("Player,Name,Born|11,Ada Moss,1990|14,Ben Hale,1984", BOTH),
    ("Žaidėjas;Reitingas|Ada Moss;1840|Ben Hale;1625", RATED),
    ("Player|Ada Moss|Ben Hale", BOTH),
    ("Ada Moss,1840|Ben Hale,1625", RATED),
    ("Ada Moss,1840", RATED[:1]),
    ("1\tAda Moss\tENG\t1840|2\tBen Hale\tSCO\t1625", RATED),
    ("Ada Moss,Player,1840|Ben Hale,Player,1625", RATED),
    ("Ada Moss, a@example.org|Ben Hale, b@example.org", BOTH),
    ("1. Ada Moss|2. Ben Hale", BOTH),
    ("Coming on Friday:|- Ada Moss|- Ben Hale", BOTH),
    ("1. FC Köln|The No Name Band", [("1. FC Köln", None, None), ("The No Name Band", None, None)]),
    ("name;seed;rating;status;checked_in|Ada;1;12,345;active;", [("Ada", 1, 12.345)]),
    ("name;rating|Ada;12,345|Ben;7,5", [("Ada", None, 12.345), ("Ben", None, 7.5)]),
    (
        "rank,name,points,seed|1,Ada,3,7|2,Ben,2,12|2,Cy,2,1",
        [("Ada", 1, None), ("Ben", 2, None), ("Cy", 3, None)],
    ),
]


@pytest.mark.parametrize(("text", "entries"), REAL_LISTS, ids=lambda value: str(value)[:30])
def test_the_columns_are_found_in_lists_as_people_keep_them(text, entries):
    assert [entry[1:] for entry in read(text.replace("|", "\n").encode()).entries] == entries


@pytest.mark.parametrize(("text", "entries"), REAL_LISTS, ids=lambda value: str(value)[:30])
def test_a_workbook_reads_as_its_csv_does(text, entries):
    def cell(text):
        return float(text.replace(",", ".")) if re.fullmatch(r"\d+(,\d+)?", text) else text

    delimiter = next((each for each in ";\t," if each in text), ",")
    rows = [[cell(each) for each in line.split(delimiter)] for line in text.split("|")]
    assert [entry[1:] for entry in read(workbook(Entries=rows)).entries] == entries


def test_whoever_signed_up_twice_is_entered_once():
    found = read(b"Name,Email\nAda,a@example.org\nADA,A@example.org\nAda's son,a@example.org\n")
    assert [entry.name for entry in found.entries] == ["Ada", "Ada's son"]
    assert found.warnings == [
        "Row 3 was skipped: 'ADA' is in row 2.",
        "Rows 2 and 4 have the same e-mail address.",
    ]


def test_the_organiser_may_choose_other_columns():
    content = b"Home,Away,Elo,Blitz\nAda,Moss,1,1840\nBen,Hale,2,1625\n"
    chosen = Choices(name_column="home", surname_column="2", rating_column="Blitz")
    assert [entry[1:] for entry in read(content, chosen).entries] == RATED
    unrated = Choices(name_column="2", rating_column="0", seed_column="3")
    assert [e[1:] for e in read(content, unrated).entries] == [("Moss", 1, None), ("Hale", 2, None)]
    assert read(b"Player\nAda\n", Choices(header_row=0)).entries[0].name == "Player"
    with pytest.raises(InvalidRequest, match="name_column: there is no such column"):
        read(content, Choices(name_column="9"))


def test_the_sheet_with_a_list_is_read_unless_another_is_named():
    book = workbook(Notes=[["Bring dice"]], Spring=[["Name"], ["Ada"]], Autumn=[["Name"], ["Ben"]])
    assert (read(book).entries[0].name, read(book).warnings) == (
        "Ada",
        ["Only the sheet 'Spring' was read."],
    )
    assert read(book, Choices(sheet="Autumn")).entries[0].name == "Ben"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * 2**23, "unpacks to more than 8 MiB"),
        (b"<sheetData>", b"<a/>" * 300_001 + b"<sheetData>", "too many cells"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "damaged"),
        (b'<row r="2"', b'<row r="999999999"', "at most 20,000 rows"),
        (b'r="A2"', b'r="SG2"', "at most 500 columns"),
        (b"<sheetData>", b'<a xmlns="%s"/><sheetData>' % (b"u" * 200), "damaged"),
        (b"<sheetData>", b'<a b="%s"/><sheetData>' % (b">" * 2**17), "damaged"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_beyond_the_limits_is_refused(old, new, fault):
    with pytest.raises(InvalidRequest, match=fault):
        read(with_part_changed(workbook(Entries=[["Name"], ["Ada"]]), old, new))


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
