"""Do what a page of the docs tells its reader to do.

A fenced block whose language is followed by a file name is saved under that name. The `sh` blocks
run in order in one shell, and a `text` block straight after one is what it must print, with `…`
for anything.
"""

import asyncio
import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
_NEXT_BLOCK = "\x1e"


class Block(NamedTuple):
    language: str
    name: str
    text: str


def blocks(page):
    tokens = MarkdownIt().parse((ROOT / "docs" / page).read_text(encoding="utf-8"))
    fences = [token for token in tokens if token.type == "fence"]
    return [Block(*token.info.partition(" ")[::2], token.content) for token in fences]


async def follow(steps, folder, ports, serve_process=None):
    """Run these blocks. `ports` maps the page's ports to those of servers that are running."""
    script, printed = ["set -euo pipefail"], []
    for block in steps:
        if block.name:
            script.append(f"printf %s {shlex.quote(block.text)} > {block.name}")
        elif block.language == "text":
            printed[-1] = block.text
        elif block.text.startswith("dicehall serve"):
            ports = {**ports, **await _serve(block.text, serve_process)}
        elif block.text.startswith("npm install"):
            _install(block.text, folder)
        else:
            assert block.language == "sh", f"nothing runs this block:\n{block.text}"
            script.append(f"{block.text}printf {_NEXT_BLOCK}")
            printed.append(None)
    script = re.sub(r"(?<=127\.0\.0\.1:)\d+", lambda m: str(ports[int(m[0])]), "\n".join(script))
    outputs = (await run("bash", "-c", script, cwd=folder)).split(_NEXT_BLOCK)[:-1]
    for expected, output in zip(printed, outputs, strict=True):
        if expected is not None:
            pattern = ".*".join(map(re.escape, expected.split("…")))
            assert re.fullmatch(pattern, output), f"The page says\n{expected}but it was\n{output}"


async def run(*command, cwd=ROOT):
    """What a command prints, with this environment's `python` and `dicehall` on its path."""
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    direct = {name: v for name, v in os.environ.items() if not name.lower().endswith("_proxy")}
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=cwd,
        env={**direct, "PATH": path, "npm_config_offline": "true"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    output, errors = await process.communicate()
    assert process.returncode == 0, (output + errors).decode()[-6000:]
    return output.decode()


async def _serve(command, serve_process):
    """Start the page's server, on a free port and a scratch database."""
    port = re.search(r"--port (\d+)", command)
    flags = shlex.split(re.sub(r"--(port|database) \S+", "", command))[2:]
    return {int(port[1]) if port else 8000: (await serve_process(*flags)).port}


def _install(command, folder):
    """Lend the project's own locked copies of the packages."""
    locked = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    for package in command.split()[2:]:
        name, _, major = package.partition("@")
        assert locked[name].lstrip("^").startswith(major)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
