"""Formats as the API offers them, and one that is registered from outside the package."""

import ast
import importlib
import re
from pathlib import Path
from typing import Literal

import pytest
from pydantic import Field

import dicehall
from dicehall.api import specs
from dicehall.errors import CannotStart
from dicehall.pairing import FORMATS, Format
from tests.support.first_free import FirstFree
from tests.support.tournaments import Cup
from tests.support.wire import eventually

SERVER = Path(dicehall.__file__).parent


@pytest.fixture
async def site(serve, register):
    register(FORMATS, FirstFree)
    return await serve()


async def refusal(site, **settings):
    body = {"name": "Cup", "game": "farkle", **settings}
    response = await (await site.guest()).request("POST", "/v1/tournaments", body)
    assert response.status_code == 422, response.text
    return response.json()["detail"]


def formats_named_in(source):
    """The formats whose id is a string of some code, or whose module it imports."""
    strings = {node.value for node in ast.walk(ast.parse(source)) if type(node) is ast.Constant}
    imported = re.findall(r"dicehall\.pairing\.formats\b|import .*\bformats\b", source)
    return sorted(strings & FORMATS.keys()) + imported


def test_only_a_formats_own_file_and_the_registry_name_it():
    parts = ("pairing", "tournaments", "api", "privacy", "cli")
    found = {
        path.relative_to(SERVER).as_posix(): named
        for part in parts
        for path in (SERVER / part).rglob("*.py")
        if (named := formats_named_in(path.read_text(encoding="utf-8")))
    }
    assert found == {
        "pairing/registry.py": ["dicehall.pairing.formats"],
        # These two name the flag `dicehall arena --duplicate`, which is no format.
        "cli/arena/folder.py": ["duplicate"],
        "cli/contests.py": ["duplicate"],
        **{f"pairing/formats/{id}.py": [id] for id in FORMATS},
    }


async def test_each_format_is_described_with_its_own_settings_and_traits(server):
    described = await server.nobody.get("/v1/formats")
    assert {
        each["id"]: (
            list(each["settings"]["properties"]),
            [trait for trait, held in each["traits"].items() if held],
        )
        for each in described["formats"]
    } == {
        "swiss": (["rounds", "best_of"], ["late_entries", "requested_byes", "half_point_byes"]),
        "round_robin": (["best_of", "cycles", "groups"], ["schedules_ahead"]),
        "single_elimination": (["best_of", "third_place"], ["needs_winner", "bracket"]),
        "double_elimination": (["best_of"], ["needs_winner", "bracket"]),
        "tables": (
            ["rounds", "table_size", "scoring", "games_per_round"],
            ["late_entries", "requested_byes", "ranks_by_totals"],
        ),
        "arena": (["duration_seconds"], ["late_entries", "continuous"]),
        "duplicate": (
            ["rounds", "scoring"],
            ["late_entries", "requested_byes", "ranks_by_totals", "dealt"],
        ),
    }
    offered = specs.openapi()["components"]["schemas"]["TiebreakInfo"]["properties"]["id"]
    assert [each["id"] for each in described["tiebreaks"]] == offered["x-extensible-enum"]


@pytest.mark.parametrize(
    ("settings", "detail"),
    [
        ({"format": "ladder"}, "format: Input should be 'swiss', 'round_robin', "),
        ({"format": "swiss", "round": 3}, "round: Extra inputs are not permitted"),
        ({"format": "swiss", "rounds": 51}, "rounds: Input should be less than or equal to 50"),
        ({"format": "tables", "best_of": True}, "best_of: Input should be a valid integer"),
        ({"format": "swiss", "cycles": 2}, "cycles: this is a setting of round_robin only."),
        ({"format": "swiss", "games": 2}, "games: this is a setting of first_free only."),
        ({"format": "first_free", "games": 0}, "games: Input should be greater than or equal to 1"),
        (
            {"format": "first_free", "rounds": 2},
            "rounds: this is a setting of swiss, tables, duplicate only.",
        ),
        ({"format": "round_robin", "max_entries": 129}, "max_entries: a round robin holds at most"),
    ],
)
async def test_a_bad_setting_is_refused_by_its_name(site, settings, detail):
    assert (await refusal(site, **settings)).startswith(detail)


async def test_a_change_of_format_keeps_only_the_settings_that_both_have(site):
    cup = await Cup.new(site, "swiss", rounds=4, best_of=3)

    async def changed(**settings):
        state = await cup.organiser.patch(cup.path, settings)
        return [state[name] for name in ("rounds", "best_of", "games", "tiebreaks")]

    assert await changed(format="single_elimination") == [None, 3, 3, []]
    assert await changed(format="first_free", games=5) == [None, 1, 5, ["dice_points"]]
    assert await changed(tiebreaks=["wins"]) == [None, 1, 5, ["wins"]]
    assert await changed(format="swiss") == [None, 1, 3, ["wins"]]


async def test_formats_may_give_one_name_to_settings_with_different_values(serve):
    class Scored(FirstFree):
        scoring: Literal["wins", "total"] = Field(default="wins", title="Scoring")
        """What counts."""

    with FORMATS.including(Scored):
        site = await serve()
        assert "'places' or 'total'" in await refusal(site, format="tables", scoring="wins")
        assert "'wins' or 'total'" in await refusal(site, format="first_free", scoring="places")
        cup = await Cup.new(site, "tables", scoring="total")
        assert (await cup.organiser.patch(cup.path, {"format": "first_free"}))["scoring"] == "wins"
        await site.stop()


def test_the_specifications_have_a_format_only_while_it_is_registered():
    def described():
        schemas = specs.openapi()["components"]["schemas"]
        pushed = specs.asyncapi()["components"]["schemas"]["Tournament"]
        models = [schemas["TournamentSettings"], schemas["TournamentChanges"], pushed]
        return [
            ("games" in fields, "first_free" in str(fields["format"]))
            for fields in (model["properties"] for model in (*models, schemas["Tournament"]))
        ]

    with FORMATS.including(FirstFree):
        assert described() == [(True, True)] * 4
    assert described() == [(False, False)] * 4


def test_an_incomplete_format_is_refused_with_what_it_lacks():
    class Idle(Format):
        id = "idle"

    class Unlabelled(FirstFree):
        laps: int = 3

    with pytest.raises(TypeError, match="must define name, summary, next_step"):
        FORMATS.register(Idle)
    with pytest.raises(TypeError, match="`laps` of `first_free` needs a default, a title"):
        FORMATS.register(Unlabelled)
    assert not {"idle", "first_free"} & FORMATS.keys()


async def test_a_node_does_not_start_if_a_format_takes_a_common_settings_name(serve):
    class Clashing(FirstFree):
        clock: int = Field(default=1, title="Clock")
        """Its own idea of a clock."""

    with FORMATS.including(Clashing), pytest.raises(CannotStart, match=r"first_free.* clock"):
        await serve()


async def playing(cup):
    return sorted((pairing["table"], "".join(pairing["names"])) for pairing in await cup.open())


@pytest.mark.both_databases
async def test_a_format_pairs_after_a_result_an_entry_or_a_withdrawal_while_others_play(site):
    cup = await Cup.offline(site, "first_free", "ABCDE")
    assert await playing(cup) == [(1, "AB"), (2, "CD")]
    await cup.result("A")
    assert await playing(cup) == [(1, "AB"), (2, "CD")]
    assert await cup.names(2) == ["AB"]
    await cup.add("F")
    await eventually(lambda: cup.all("pairings", entry=cup.ids["F"]))
    assert await playing(cup) == [(1, "AB"), (2, "CD"), (3, "EF")]
    await cup.add("G")
    await cup.organiser.delete(cup.entry("C"))
    assert await playing(cup) == [(1, "AB"), (2, "DG"), (3, "EF")]
    assert await cup.points() == {"A": 2, "D": 2} | dict.fromkeys("BCEFG", 0)
    assert (await cup.refusal("PATCH", games=5))[1].endswith("games cannot change.")


@pytest.mark.both_databases
async def test_a_format_is_asked_again_at_the_time_that_it_names_even_after_a_restart(site):
    cup = await Cup.offline(site, "first_free", "ABC", games=1, minutes=10)
    await cup.result("A")
    await site.pass_time(500)
    await site.hall.tournaments.director.update(cup.id)
    await site.restart()
    assert (await cup.state())["status"] == "running"
    await site.pass_time(100)
    assert (await cup.reaches(status="finished"))["note"] is None


async def test_bots_play_a_registered_format_to_its_end(site):
    cup = await Cup.new(site, "first_free", games=2, options={"target": 1000, "entry": 0})
    await cup.post("entries/bots", level="casual", count=2)
    await cup.post("start")
    assert (await cup.reaches(status="finished"))["rounds"] == 2
    standings = await cup.all("standings")
    assert [row["played"] for row in standings] == [2, 2]
    assert sum(row["points"] for row in standings) == 4


async def test_the_format_in_the_manual_runs_as_written(serve, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "extending.md").read_text()
    code = re.search(r"```python\n(.*?)FORMATS.register", page, re.DOTALL)[1]
    # Pydantic reads a setting's docstring from the source, so the example needs a file.
    module = tmp_path / "winner_stays.py"
    module.write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    with FORMATS.including(importlib.import_module("winner_stays").WinnerStays):
        site = await serve()
        cup = await Cup.offline(site, "winner_stays", "ABC", win_points=3)
        await cup.result("B")
        await cup.result("B")
        assert (await cup.state())["status"] == "finished"
        assert await cup.points() == {"B": 6, "A": 0, "C": 0}
        await site.stop()
