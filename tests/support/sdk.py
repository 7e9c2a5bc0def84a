"""Small aids for tests that go through the Python SDK."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.wire import PATIENCE

ROOT = Path(__file__).parents[2]
EXAMPLE_BOT = ROOT / "clients/examples/bot.py"
SHORT_FARKLE = {"target": 1000, "entry": 0}
BLOCK = re.compile(r"^```(python|sh)(?: (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
"""A page's examples: the language, the file to save it as, and the code."""


def hasty(state):
    """A bot that ends each turn as soon as it may."""
    return (state.choices("score") + state.choices("bank") + state.choices("roll"))[0]


@asynccontextmanager
async def running(runner):
    task = asyncio.create_task(runner.run())
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def next_push(feed, kind, where=lambda push: True):
    async with asyncio.timeout(PATIENCE):
        async for push in feed:
            if isinstance(push, kind) and where(push):
                return push
    raise AssertionError("The feed ended.")


async def run_program(*command, cwd, stdin="", **variables):
    """The exit status and output of a program, with this environment's commands on its PATH."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    process = await asyncio.create_subprocess_exec(
        *map(str, command),
        cwd=cwd,
        env={**os.environ, "PATH": path, **variables},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await process.communicate(stdin.encode())
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return process.returncode, output.decode()
