"""Loads the server once, and forks `dicehall serve` on request, with a clock that a test can set.

Loading is most of the cost of a start. Each line of input is a request, and gets a line in answer.
"""

import gc
import importlib
import json
import mmap
import os
import pkgutil
import signal
import sys
import time

_LOADED_AHEAD = (
    *("dicehall.cli.launch", "dicehall.bus.redis", "dicehall.storage.postgres"),
    *(
        "dicehall.storage.sqlite",
        "alembic.command",
        "alembic.config",
        "alembic.op",
        "numpy",
        "uvloop",
    ),
)

clock_error = [0]
"""In nanoseconds. In a node it is memory that the test shares."""


def main():
    true_time = time.time_ns
    time.time_ns = lambda: true_time() + clock_error[0]
    time.time = lambda: time.time_ns() / 1e9
    gc.disable()
    cli = importlib.import_module("dicehall.cli")
    for name in _LOADED_AHEAD:
        importlib.import_module(name)
    for found in pkgutil.walk_packages(sys.modules["dicehall.api"].__path__, "dicehall.api."):
        importlib.import_module(found.name)
    cli.build()
    gc.freeze()
    if node := _fork_on_request():
        _prepare(**node)
        sys.argv = ["dicehall", "serve"]
        cli.main()


def _fork_on_request():
    """In a child, gives its request. In the launcher, returns when the input ends."""
    children = set()
    for request in map(json.loads, sys.stdin):
        if pid := request.get("reap"):
            children.remove(pid)
            answer = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        elif answer := os.fork():
            children.add(answer)
        else:
            return request
        print(answer, flush=True)
    for pid in children:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    return None


def _prepare(variables, log, clock, syncs):
    global clock_error
    os.environ.update(variables)
    with open(log, "a") as output, open(os.devnull) as nothing, open(clock, "r+b") as shared:
        for file, number in ((nothing, 0), (output, 1), (output, 2)):
            os.dup2(file.fileno(), number)
        clock_error = memoryview(mmap.mmap(shared.fileno(), 0)).cast("q")
    if not syncs:
        sys.modules["dicehall.storage.sqlite"]._PRAGMAS += ("synchronous=OFF",)


if __name__ == "__main__":
    main()
