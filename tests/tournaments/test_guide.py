"""The organiser's guide, followed command by command, and the commands that it only lists."""

import asyncio
import csv
import json
import re
import shlex
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from dicehall_client.cli import tournament
from tests.support.tournaments import Cup

DOCS = Path(__file__).parents[2] / "docs"

# By rating, so that in round 1 Ada meets Uma and Ben meets Vera.
MEMBERS = ["Ada", "Ben", "Cleo", *(f"Member {n}" for n in range(4, 21))]
MEMBERS += ["Uma", "Vera", *(f"Member {n}" for n in range(23, 41))]


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    """Runs `dicehall tournament LINE` as a player, and gives its output."""
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    tournament.register(app)

    async def run(player, line, status=0):
        env = {"DICEHALL_SERVER": server.url, "DICEHALL_TOKEN": player.token}
        arguments = ["tournament", *shlex.split(line)]
        done = await asyncio.to_thread(
            CliRunner().invoke, app, arguments, env=env, catch_exceptions=False
        )
        assert done.exit_code == status, f"{line}: {done.output}"
        return done.output

    return run


async def test_the_guide_runs_a_forty_player_evening_and_a_bot_event(server, run):
    organiser = await server.guest("Olga")
    rows = [f"{name};{2000 - 10 * n};yes\r\n" for n, name in enumerate(MEMBERS)]
    Path("members.csv").write_text("Name;Rating;Paid\r\n" + "".join(reversed(rows)), "utf-8-sig")
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / "tournaments.md").read_text(), re.DOTALL)
    said = {}
    for line in "".join(blocks).splitlines():
        if line.startswith("#"):
            cup = Cup(organiser, (await organiser.get("/v1/me/tournaments"))["tournaments"][0])
            cup.ids = {entry["name"]: entry["id"] for entry in await cup.all("entries")}
            await cup.finish_round()
            while "last round" in line and (await cup.state())["status"] == "running":
                await cup.post("advance")
                await cup.finish_round()
        else:
            command = line.removeprefix("dicehall tournament ")
            said[command.split()[0]] = await run(organiser, command)

    assert "Ignored columns: Paid" in said["import"]
    assert "The cards were swapped" in said["audit"]
    assert "Cleo (withdrawn)" in said["standings"]
    assert "Bots: finished" in said["watch"]
    with open("crosstable.csv", encoding="utf-8-sig", newline="") as file:
        table = {row["name"]: row for row in csv.DictReader(file)}
    assert len(table) == 41
    assert [table[name]["round_1"][0] for name in ("Ada", "Uma", "Ben")] == ["L", "W", "W"]
    assert (table["Zoë Late"]["round_1"], table["Ben"]["round_2"]) == ("absent", "bye 0.5")


async def test_the_other_commands_do_what_they_say(server, run):
    olga, pat, quin = [await server.guest(name) for name in ("Olga", "Pat", "Quin")]
    made = await run(
        olga, "create K --game farkle --format single-elimination --grace 1w --check-in"
    )
    link = made.split()[-1]
    claim = (await run(olga, "add K '[b]Jo Ash' 'Jo Birch'")).split()[-1]
    for player, line, expected in [
        (olga, "set K admission=invitation clock=none", "K: open"),
        (olga, "invite K Pat", "Pat"),
        (pat, "enter K", "seed 3"),
        (pat, "check-in K", "Pat is checked in"),
        (quin, f"claim {claim}", "You play as Jo Birch"),
        (olga, "check-in K Ash Birch", "Jo Birch is checked in"),
        (olga, "edit K Birch --rating 1500 --seed 1", "seed 1"),
        (olga, "seed K Ash", "[b]Jo Ash"),
        (olga, "entries K", "checked in, claimed"),
        (olga, "reissue K", "/claim#"),
        (olga, "organiser K Pat", "Pat"),
        (pat, "start K", "Jo Birch v Pat"),
        (quin, f"show {link}", "Your match is ready"),
        (olga, "pause K", "paused"),
        (olga, "resume K", "round 1 of 2"),
        (olga, "bracket K", "[b]Jo Ash v (winner of W1.2)"),
        (olga, "disqualify K Birch --reason Rude", "disqualified"),
        (olga, "reinstate K Birch", "is back"),
        (olga, "pairings K --all", "Pat wins; Jo Birch forfeits"),
        (olga, "crosstable K", "L2f"),
        (olga, "export K standings top.json", "Saved"),
        (olga, "cancel K --yes", "cancelled"),
        (olga, "list", "single_elimination"),
    ]:
        assert expected in await run(player, line), line
    assert len(json.loads(Path("top.json").read_text())["standings"]) == 3

    for line, expected in [
        ("start Nope", "no tournament called 'Nope'"),
        ("withdraw K Zed", "No entry is called"),
        ("result K --total Pat=lots", "NAME=POINTS"),
        ("import K missing.csv", "Cannot read"),
        ("export K entries no/such.csv", "Cannot write"),
        ("create X --game farkle --grace soon", "length of time"),
        ("create X --game ludo", "game:"),
    ]:
        assert expected in await run(olga, line, status=1), line


async def test_the_sdk_example_runs(server, capsys):
    code = re.search(r"```python\n(.*?)```", (DOCS / "tournament-api.md").read_text(), re.DOTALL)[1]
    await asyncio.to_thread(exec, code.replace("http://127.0.0.1:8000", server.url), {})
    assert capsys.readouterr().out == "Ada\n"
