"""`dicehall bot` among other accounts, and with a program for a bot."""

import asyncio
import re
import shlex
import sys

from dicehall_client import runner
from tests.support.sdk import EXAMPLE_BOT, hasty
from tests.support.wire import eventually

ONE_TURN = ["--game", "farkle", "--option", "turns=1"]
UNRELIABLE = """
import json, pathlib, sys
starts = pathlib.Path("starts")
starts.write_text(count := starts.read_text() + "x")
for line in sys.stdin:
    if count == "x":
        sys.exit(3)
    move = {"type": "bank", "hold": []} if count == "xx" else json.loads(line)["legal"][-1]
    print(json.dumps(move), flush=True)
"""


async def test_a_bot_in_the_lobby_takes_the_challenges_that_its_flags_allow(
    run, player, server, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "choosy.py").write_text("def accept(state): return state.first_seat == 0")
    ada, bo = await player("Ada"), await player("Bo")
    terms = "--only-from ada --only-people --only-unrated --max-clock 60 --only-option turns=1"
    flags = [*terms.split(), "--accept", "choosy.py", "--matches", "1"]
    bot = asyncio.create_task(run("bot", str(EXAMPLE_BOT), *flags))
    await eventually(ada.lobby.bots)
    (account,) = await ada.lobby.bots()

    async def challenge(client, **changes):
        wish = {"options": {"turns": 1}, "turn_seconds": 60, "first_seat": 0, **changes}
        match = await client.matches.create("farkle", [account], **wish)
        await client.play(match.id, hasty)
        return f"{server.url}/m/{match.id}"

    expected = [
        f"Declined {await challenge(bo)}: Bo is not on the list.",
        f"Declined {await challenge(ada, turn_seconds=None)}: it has no clock.",
        f"Declined {await challenge(ada, options={})}: its option `turns` has another value.",
        f"Declined {await challenge(ada, first_seat=1)}: the bot's `accept` said no.",
        f"Playing {(link := await challenge(ada))}",
    ]
    lines = (await bot).splitlines()
    assert lines[1:6] == expected
    assert lines[6].endswith(f"Farkle v Ada  {link}")


async def test_a_program_forfeits_the_matches_that_it_fails_in_and_plays_on(
    run, tmp_path, monkeypatch
):
    (tmp_path / "starts").touch()
    (tmp_path / "unreliable.py").write_text(UNRELIABLE)
    program = f"exec:{shlex.quote(sys.executable)} unreliable.py"
    flags = [*ONE_TURN, "--against", "casual", "--concurrency", "1"]
    printed = await run("bot", program, *flags, "--matches", "3")
    assert re.findall(r"Forfeited \S+ .*unreliable.py (.*?\.)", printed) == [
        "exited with status 3 without answering.",
        "broke the rules.",
    ]
    assert printed.endswith("of 3.\n")

    monkeypatch.setattr(runner, "MOST_FORFEITS_IN_A_ROW", 2)
    assert "forfeited 2 matches in a row" in await run("bot", "exec:false", *flags, status=1)


async def test_flags_that_cannot_work_get_a_sentence(run):
    async def refusal(*flags):
        return await run("bot", str(EXAMPLE_BOT), *flags, status=1)

    assert "Nobody here is called 'Beta'.\nThe built-in bots" in await refusal("--against", "Beta")
    assert "Nobody here is called 'Beta'" in await refusal("--only-from", "Beta")
    assert "never rated" in await refusal("--against", "casual", "--rated")
    assert "--clock needs --against" in await refusal("--clock", "30")
    assert "above --max-clock" in await refusal("--min-clock", "9", "--max-clock", "8")
    assert "no function `accept`" in await refusal("--accept", str(EXAMPLE_BOT))
    assert "Cannot run ./absent" in await run("bot", "exec:./absent", status=1)
