"""The SDK as a package of its own."""

import re
import sys
import zipfile
from email import message_from_bytes

from hatchling.builders.wheel import WheelBuilder

from tests.support.sdk import BLOCK, ROOT, run_program

SERVER_ONLY = ["dicehall", "alembic", "numpy", "sqlalchemy", "starlette", "uvicorn", "textual"]
SCRIPT = """\
#!{python}
import sys
sys.modules.update(dict.fromkeys({missing}))  # Importing any of these now fails.
sys.path.insert(0, {folder!r})
import dicehall_client.cli
assert dicehall_client.__file__.startswith({folder!r})
assert not {{"httpx", "pydantic", "websockets"}} & set(sys.modules), "--help must stay quick"
{code}
"""


async def test_its_own_page_works_without_the_server_or_its_dependencies(server, tmp_path):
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

    def script(name, code):
        setting = {"python": sys.executable, "missing": SERVER_ONLY, "folder": str(site)}
        (tmp_path / name).write_text(SCRIPT.format(**setting, code=code))
        (tmp_path / name).chmod(0o755)

    async def shell(code):
        code = f'PATH="$PWD:$PATH"\n{code}'
        return await run_program("sh", "-ec", code, cwd=tmp_path, DICEHALL_SERVER=server.url)

    script("dicehall-client", "dicehall_client.cli.main()")
    page = metadata.get_payload().replace("http://127.0.0.1:8000", server.url)
    printed = ""
    for language, file, code in BLOCK.findall(page):
        assert "dicehall " not in code
        if file:
            (tmp_path / file).write_text(code)
            continue
        if language == "python":
            script("example", code)
        status, output = await shell(code if language == "sh" else "example")
        assert status == 0, output
        printed += output
    assert re.search(r"(?s)finished \[.*Won [01] of 1\.", printed)
    assert "async def create(" in (tmp_path / "reference.md").read_text()

    status, output = await shell("dicehall-client verify match.json --salt 0=x")
    assert (status, "in the package dicehall" in output) == (1, True)
    status, output = await shell("dicehall-client whoami --profile nobody")
    assert (status, "Use `dicehall-client login`" in output) == (1, True)
