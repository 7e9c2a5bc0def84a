"""Every example on the Python client's pages, run in order as a reader would."""

import sys

import pytest

from tests.support.sdk import BLOCK, ROOT, run_program


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("bots.md", ["of 4.", "as Rusty", "of 2.", "attic is revoked", "winners="]),
        (
            "python-sdk.md",
            ["is worth", "illegal_action", "1 created", "finished", "Swiss takes rounds"],
        ),
        ("terminal.md", ["Ada (guest", "Ada (registered", "Logged out"]),
    ],
)
async def test_the_examples_run(server, tmp_path, page, expected):
    text = (ROOT / "docs" / page).read_text().replace("http://127.0.0.1:8000", server.url)
    printed = ""
    for language, file, code in BLOCK.findall(text):
        if file:
            (tmp_path / file).write_text(code)
            continue
        runner = ["sh", "-ec"] if language == "sh" else [sys.executable, "-W", "error", "-c"]
        status, output = await run_program(*runner, code, cwd=tmp_path, DICEHALL_SERVER=server.url)
        assert status == 0, f"{code}\n{output}"
        printed += output
    assert [words for words in expected if words not in printed] == [], printed
