"""The SDK as a package of its own."""

import re
import sys
import zipfile
from email import message_from_bytes

from hatchling.builders.wheel import WheelBuilder

from tests.support.sdk import ROOT, run_program

SERVER_ONLY = ["dicehall", "alembic", "numpy", "sqlalchemy", "starlette", "uvicorn", "textual"]
SCRIPT = """
import sys
sys.modules.update(dict.fromkeys({missing}))  # Importing any of these now fails.
sys.path.insert(0, {folder!r})
import dicehall_client.cli
assert dicehall_client.__file__.startswith({folder!r})
assert not {{"httpx", "pydantic", "websockets"}} & set(sys.modules), "--help must stay quick"
dicehall_client.cli.main()
"""


async def test_its_own_wheel_runs_a_bot_without_the_server_or_its_dependencies(server, tmp_path):
    [wheel] = WheelBuilder(str(ROOT / "clients/python")).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    metadata = message_from_bytes(next(site.glob("*.dist-info/METADATA")).read_bytes())
    needs = [line for line in metadata.get_all("Requires-Dist") if "extra" not in line]
    assert not {re.match(r"\w+", line)[0] for line in needs} & set(SERVER_ONLY)
    assert (site / "dicehall_client/py.typed").exists()
    assert (site / "dicehall_client/terminal/style.tcss").exists()

    script = SCRIPT.format(missing=SERVER_ONLY, folder=str(site))
    flags = ["--against", "casual", "--matches", "1", "--server", server.url]
    bot = ROOT / "clients/examples/bot.py"
    status, output = await run_program(
        sys.executable, "-c", script, "bot", bot, *flags, cwd=tmp_path
    )
    assert status == 0, output
    assert re.search(r"Won [01] of 1\.", output)
