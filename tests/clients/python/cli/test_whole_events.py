"""`dicehall tournament` for stages, leagues, arenas and the organiser's hand."""

import re
from functools import partial

import pytest


@pytest.fixture
async def tournament(run):
    await run("guest")
    return lambda command, *words, **options: run("tournament", command, "Cup", *words, **options)


async def test_a_swiss_with_a_final_is_steered_by_hand(tournament):
    then = ["--then", "2:tables,rounds=1,tiebreaks=wins,dice_points", "--round-timer", "40m"]
    await tournament("create", "--game", "farkle", "--offline", "--rounds", "1", *then)
    await tournament("add", *"ABCDEF")
    assert await tournament("apart", "A,B") == "A, B\n"
    assert "until" in await tournament("start")
    assert "kept apart meet" in await tournament("swap", "B", "D")
    assert "postponed" in await tournament("postpone", "A")
    await tournament("postpone", "A", "--end")
    odd = partial(tournament, "result", "--winner", "A", "--total", "A=-50", "--total", "B=900")
    assert "B has 900" in await odd(stdin="n\n", status=1)
    assert "A wins" in await odd(stdin="y\n")
    await tournament("clear", "A")
    for name in "BCD":
        said = await tournament("result", "--winner", name)
    assert "`cut` is waiting" in said
    assert (await tournament("cut")).count("tied") == 3
    await tournament("cut", "D", "C")
    assert "stage 2" in await tournament("advance")
    assert re.search(r"B +1 +goes on", await tournament("replace", "D"))
    assert "Stage" in await tournament("standings")
    assert "Stage" not in await tournament("standings", "--stage", "1")


async def test_only_what_is_named_changes_and_a_draw_is_between_the_top_totals(tournament):
    flags = ["--format", "tables", "--offline", "--option", "entry=300", "--max-no-shows", "none"]
    await tournament("create", "--game", "farkle", *flags)
    await tournament("set", "option=target=5000", "no-late-entry=true", "round-dates=2099-03-01")
    shown = await tournament("show")
    assert all(each in shown for each in ('"entry": 300', '"target": 5000', "2099-0"))
    assert re.search(r"^late_entry +false$", shown, re.MULTILINE)
    await tournament("add", *"ABCD")
    await tournament("start")
    totals = [f"--total={each}" for each in ("A=10000", "B=10000", "C=3000", "D=500")]
    assert re.search(r": [AB] and [AB] share first;", await tournament("result", "--draw", *totals))


async def test_an_entry_takes_a_break_from_an_arena(tournament):
    flags = ["--format", "arena", "--offline", "--duration", "45m"]
    await tournament("create", "--game", "farkle", *flags)
    await tournament("add", "A", "B")
    await tournament("pause-entry", "A")
    assert "running, until" in await tournament("start")
    assert "A v B" not in await tournament("pairings")
    await tournament("resume-entry", "A")
    assert "A v B" in await tournament("pairings")
