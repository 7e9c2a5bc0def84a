"""Importing entries and exporting tables, through the API."""

import csv
import io

import pytest

from tests.support.tournaments import Cup
from tests.support.workbooks import workbook

pytestmark = pytest.mark.both_databases


async def sheet(cup, name, **query):
    path = f"{cup.path}/{name}"
    response = await cup.organiser.request("GET", path, params={"format": "csv", **query})
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(b"\xef\xbb\xbf")
    delimiter = ";" if query.get("delimiter") else ","
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter))


async def test_a_dry_run_shows_what_an_import_then_does(server):
    cup = await Cup.offline(server, "swiss", ["Early"], start=False)
    content = "Name;Seed;Club\r\nZoë;;Leeds\r\nAda;1;York\r\n".encode("cp1252")
    preview = (await cup.upload(content, dry_run=True)).json()
    assert (preview["ignored_columns"], preview["encoding"]) == (["Club"], "cp1252")
    assert [entry["claim_code"] for entry in preview["entries"]] == [None, None]
    assert [(e["name"], e["seed"]) for e in await cup.all("entries")] == [("Early", 1)]

    added = (await cup.upload(content)).json()["entries"]
    for answer in (added, preview["entries"]):
        assert [(entry["name"], entry["seed"]) for entry in answer] == [("Zoë", 3), ("Ada", 1)]
    assert all(entry["claim_url"] for entry in added)
    assert [entry["name"] for entry in await cup.all("entries")] == ["Ada", "Early", "Zoë"]


async def test_an_import_is_all_or_nothing(server):
    cup = await Cup.offline(server, "swiss", ["Ada"], start=False, max_entries=3)
    clash = await cup.upload(b"name\nBo\nADA\n")
    assert clash.json()["detail"].startswith("Row 3: 'ADA' is already entered")
    assert (await cup.upload(b"name\nBo\nCy\nDi\n", dry_run=True)).status_code == 409
    assert (await cup.upload(b"name\n" + b" " * 2**20)).status_code == 413
    assert (await cup.state())["entry_count"] == 1


async def test_the_largest_list_is_imported_and_paired(server):
    cup = await Cup.new(server, "single_elimination", online=False)
    content = "".join(f"Player {n},{'x' * 200}\n" for n in range(4096))
    assert len((await cup.upload(f"name,notes\n{content}".encode())).json()["entries"]) == 4096
    await cup.post("start")
    assert len(await sheet(cup, "pairings")) == 1 + 2048


async def test_names_stay_text_in_every_export_and_come_back_whole(server):
    names = ["=1+1", "<b>x</b>", "007", 'Jo "Ace", Jr']
    cup = await Cup.offline(server, "swiss", names)
    for name in ("entries", "standings", "pairings", "crosstable"):
        cells = {cell for row in await sheet(cup, name) for cell in row}
        assert {"'=1+1", "<b>x</b>", "'007", 'Jo "Ace", Jr'} <= cells
    exported = await cup.organiser.request("GET", f"{cup.path}/entries?format=csv")
    again = await (await Cup.new(server)).upload(exported.content)
    assert [entry["name"] for entry in again.json()["entries"]] == names


async def test_the_sheets_hold_the_results(server):
    cup = await Cup.offline(server, "swiss", "ABC", rounds=2, tiebreaks=["dice_points"])
    await cup.result(totals={"A": 500, "B": 500})
    await cup.result(forfeits="A")
    assert await sheet(cup, "crosstable", delimiter="semicolon") == [
        ["number", "rank", "name", "round_1", "round_2", "points", "dice_points"],
        ["1", "1", "C", "bye 1", "W3f", "2", "0"],
        ["2", "2", "B", "D3", "bye 1", "1,5", "500"],
        ["3", "3", "A", "D2", "L1f", "0,5", "500"],
    ]
    assert (await sheet(cup, "pairings", round=1))[1:] == [
        ["1", "1", "A", "0.5", "500", "B", "0.5", "500", ""],
        ["1", "", "C", "1", "", "", "", "", "bye"],
    ]
    assert (await sheet(cup, "standings", limit=1))[3][:4] == ["3", "A", "0.5", "500"]


async def test_a_workbook_is_previewed_and_its_columns_chosen(server):
    cup = await Cup.new(server)
    book = workbook(List=[["Home", "Away", "Elo"], ["Ada", "Ben", 1840]])
    assert "1 'Home', 2 'Away', 3 'Elo'" in (await cup.upload(book)).json()["detail"]
    path = f"{cup.path}/entries/import/columns"
    found = (await cup.organiser.request("POST", path, content=book)).json()
    assert [(c["heading"], c["role"], c["examples"]) for c in found["columns"]] == [
        ("Home", None, ["Ada"]),
        ("Away", None, ["Ben"]),
        ("Elo", "rating", ["1840"]),
    ]
    added = (await cup.upload(book, name_column="Away")).json()
    assert [(entry["name"], entry["rating"]) for entry in added["entries"]] == [("Ben", 1840)]
    assert [column["role"] for column in added["columns"]] == [None, "name", "rating"]


async def test_our_own_files_import_with_their_ratings_and_ranks(server):
    cup = await Cup.offline(server, "swiss", "AB", rounds=1)
    await cup.organiser.patch(cup.entry("A"), {"rating": 12.345})
    await cup.result("B")
    for name, wanted in (
        ("entries", [("A", 1, 12.345), ("B", 2, None)]),
        ("standings", [("B", 1, None), ("A", 2, None)]),
    ):
        path = f"{cup.path}/{name}?format=csv&delimiter=semicolon"
        content = (await cup.organiser.request("GET", path)).content
        added = (await (await Cup.new(server)).upload(content)).json()["entries"]
        assert [(entry["name"], entry["seed"], entry["rating"]) for entry in added] == wanted
