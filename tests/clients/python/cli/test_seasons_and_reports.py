"""`dicehall season`, and what a player or a list asks of `dicehall tournament`."""

import shlex

from tests.support.pages import blocks
from tests.support.workbooks import workbook


async def test_the_page_on_seasons_does_what_it_says(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await run("guest")
    *commands, printed = blocks("seasons.md")
    for line in "".join(block.text for block in commands).splitlines():
        output = await run(*shlex.split(line)[1:])
    assert output == printed.text
    assert "1,Ben,10" in (tmp_path / "winter.csv").read_text("utf-8-sig")

    (tmp_path / "more.txt").write_text("Benn\nCy\n")
    assert "Members added: 2" in await run("season", "import", "Winter", "more.txt")
    await run("season", "edit", "Winter", "Benn", "--same-as", "Ben", "--rating", "1500")
    await run("season", "remove", "Winter", "Cy")
    assert (await run("season", "members", "Winter")).split()[4:] == ["Ada", "Ben", "1500"]
    await run("season", "set", "Winter", "--scoring", "score")
    assert "Ben   1 " in await run("season", "standings", "Winter")
    await run("season", "remove-event", "Winter", "Week 1")
    assert "Week 1" not in await run("season", "events", "Winter")
    await run("season", "delete", "Winter", stdin="y\n")
    assert "Winter" not in await run("season", "list")


async def test_players_from_a_workbook_report_and_confirm(run, server, tmp_path):
    await run("guest")
    await run("tournament", "create", "Cup", "--game", "farkle", "--rounds", "1", "--offline")
    await run("tournament", "set", "Cup", "reporting=players")
    (book := tmp_path / "list.xlsx").write_bytes(
        workbook(A=[["X", "Y"], ["p", "Ada"], ["q", "Ben"]])
    )
    choices = ("--name-column", "Y", "--header-row", "1")
    added = await run("tournament", "import", "Cup", str(book), *choices)
    assert "Columns taken: Y as name" in added
    for profile, link in zip("ab", (word for word in added.split() if "#" in word), strict=True):
        await run("guest", "--profile", profile)
        await run("tournament", "claim", link, "--profile", profile)
    await run("tournament", "start", "Cup")
    totals = ("--total", "Ada=900", "--total", "Ben=700")
    assert "Reported." in await run("tournament", "report", "Cup", *totals, "--profile", "a")
    assert "unconfirmed  Ada says: Ada wins" in await run("tournament", "reports", "Cup")
    confirmed = await run("tournament", "confirm", "Cup", "--profile", "b", stdin="y\n")
    assert "Round 1, table 1: Ada wins" in confirmed
