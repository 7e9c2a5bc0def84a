"""The JavaScript SDK, run by Node against real servers."""

import asyncio
import json
import re
import subprocess
from pathlib import Path

from tests.support.servers import FixedChance
from tests.support.wire import ROLL, play_out

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


async def run(*command, cwd=ROOT):
    options = {"cwd": cwd, "capture_output": True, "text": True, "timeout": 220}
    done = await asyncio.to_thread(subprocess.run, command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def test_hashing_retries_and_the_socket_pass_their_unit_tests():
    report = await run("node", "--test", "--test-reporter=tap", *HERE.glob("*.test.mjs"))
    assert re.search(r"# pass [1-9]\d*\n# fail 0", report)


async def test_the_example_bot_plays_both_games(server):
    output = await run("node", "clients/examples/bot.mjs", server.url)
    poker_dice, farkle = re.findall(r"^\w+: (\d+) to (\d+)$", output, re.MULTILINE)
    assert int(poker_dice[0]) > 0
    assert max(map(int, farkle)) >= 10_000


async def test_the_manuals_examples_run_on_the_package_that_the_server_offers(server, tmp_path):
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "dicehall.tgz").write_bytes((await server.http.get("/sdk/dicehall.tgz")).content)
    await run("npm", "install", "--offline", "--no-audit", "./dicehall.tgz", cwd=tmp_path)
    (tmp_path / "node_modules/ws").symlink_to(ROOT / "node_modules/ws")
    assert (tmp_path / "node_modules/dicehall/schemas.d.mts").exists()
    examples = re.findall(
        r"```js\n(.*?)```", (ROOT / "docs/javascript-sdk.md").read_text(), re.DOTALL
    )
    assert len(examples) == 3
    for example in examples:
        script = tmp_path / "example.mjs"
        script.write_text(example.replace("http://127.0.0.1:8000", server.url))
        promised = re.findall(r"console\.log.* // (.*)", example)
        assert (await run("node", script)).splitlines() == promised


async def test_verification_catches_each_kind_of_tampering(server, tmp_path):
    match, ada, bob = await server.table(first_seat=1)
    await bob.act(match, {**ROLL, "salt": "pepper"})
    await bob.act(match, {**ROLL, "hold": [0, 2]})
    await play_out(match, ada, bob)
    record = tmp_path / "record.json"
    record.write_text(json.dumps(await ada.get(f"/v1/matches/{match}/record")))
    verdicts = json.loads(await run("node", HERE / "tampering.mjs", record))
    for change in ("nothing", "a record of 0.1.0", "an unknown game"):
        assert verdicts.pop(change) == "sound"
    for change in ("secret withheld", "an unknown kind"):
        assert verdicts.pop(change) == "unchecked"
    assert verdicts == dict.fromkeys(verdicts, "faulty")
    assert len(verdicts) == 9


async def test_a_push_your_luck_record_is_verified_with_its_kind_or_without(serve):
    server = await serve(chance=FixedChance())
    match, ada, bob = await server.table("farkle", options={"target": 1000})
    await ada.act(match, {**ROLL, "salt": "abc"})  # 3 2 2 2 3 2
    await ada.act(match, {**ROLL, "hold": [1, 2, 3]})
    await play_out(match, ada, bob)
    record = await ada.get(f"/v1/matches/{match}/record")
    rolls = [event for event in record["events"] if event["type"] == "rolled"]
    script = f"""
        import {{ verifyDice }} from "./clients/web/dicehall_web/sdk/dicehall.mjs";
        const {{ kind, ...old }} = {json.dumps(record)};
        for (const {{ verdict, rolls }} of [verifyDice({{ kind, ...old }}), verifyDice(old)])
          console.log(verdict, rolls);
    """
    output = await run("node", "--input-type=module", "--eval", script)
    assert output.splitlines() == [f"sound {len(rolls)}"] * 2


async def test_a_hundred_matches_under_chaos_lose_and_double_no_move(serve):
    server = await serve(chaos=True, chaos_seed=8, no_rate_limits=True)
    tally = json.loads(await run("node", HERE / "chaos.mjs", server.url, "100"))
    print(tally)
    assert tally["matches"] == 100
    assert tally["lost_answers"] > 20
    assert tally["dropped_sockets"] > 20
