"""`dicehall tournament` with a format that only the server knows."""

import re

import pytest

from dicehall.pairing import FORMATS
from tests.support.first_free import FirstFree


@pytest.fixture
async def server(serve, register):
    register(FORMATS, FirstFree)
    return await serve()


async def test_every_format_is_listed_with_its_settings_as_they_are_typed(run):
    listed = await run("tournament", "formats")
    assert re.findall(r"^(\w+): ", listed, re.MULTILINE) == list(FORMATS)
    assert "  games=3  The most games that an entry plays.\n" in listed
    for usage in ("rounds=none", "third_place=false|true", "scoring=places|total"):
        assert f"  {usage}  " in listed


async def test_a_new_format_is_created_changed_run_and_followed(run):
    async def tournament(command, *words, **options):
        return await run("tournament", command, "Drop in", *words, **options)

    await run("guest")
    flags = ["--game", "farkle", "--format", "first-free", "--offline"]
    assert "games" in await tournament("create", *flags, "--setting", "games=10", status=1)
    assert "NAME=VALUE" in await tournament("create", *flags, "--setting", "games", status=1)
    await tournament("create", *flags, "--setting", "games=1")
    await tournament("set", "minutes=5")
    shown = await tournament("show")
    assert re.findall(r"^(games|minutes) +(\d+)$", shown, re.MULTILINE) == [
        ("games", "1"),
        ("minutes", "5"),
    ]

    await tournament("add", "Ada", "Bob")
    assert "Ada v Bob" in await tournament("start")
    assert "no bracket" in await tournament("bracket", status=1)
    assert "finished" in await tournament("result", "--total", "Ada=50", "--total", "Bob=900")
    assert re.search(r"^1 +Bob +2 +900$", await tournament("watch"), re.MULTILINE)
