"""`python -m tests.bad_inputs` sends a million bad inputs, in batches that each have a seed."""

import argparse
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import uvloop

from dicehall.settings import Settings
from dicehall.storage import open_database
from tests.bad_inputs.confined import SETTINGS, confine
from tests.bad_inputs.findings import Findings
from tests.bad_inputs.run import Run
from tests.bad_inputs.script import record
from tests.support.servers import ServerProcess
from tests.support.services import Postgres

# A call costs several times as much on PostgreSQL, and REST has most of the queries.
_ON_SQLITE = {"REST": 30_000, "socket": 80_000}
_ON_POSTGRES = {"REST": 15_000, "socket": 15_000}


class _ConfinedServer(ServerProcess):
    module = "tests.bad_inputs.confined"


async def _batch(script, findings, seed, arguments):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = f"sqlite:///{folder}/dicehall.db"
        if on_postgres := seed % 3 == 0:
            url = stack.enter_context(closing(Postgres())).new_database()
        settings = {**SETTINGS, "log_format": "json", "log_level": "warning"}
        server = _ConfinedServer(folder / "log", database=url, cache_dir=folder, **settings)
        db = open_database(Settings(database=url, **SETTINGS))
        whole = _ON_POSTGRES if on_postgres else _ON_SQLITE
        amounts = {transport: round(n * arguments.share) for transport, n in whole.items()}
        try:
            run = Run(await server.start(), db, script, findings, seed, at_once=16)
            await run.send(amounts, arguments.passes)
            await server.stop()
        finally:
            await db.close()
            await server.close()
            findings.judge_log(server.log())


async def _main(arguments):
    confine()
    script, findings = await record(), Findings()
    for seed in arguments.seeds:
        await _batch(script, findings, seed, arguments)
        print(f"After seed {seed}: {findings.report()}\n", flush=True)
    return bool(findings.failures())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bad_inputs", description=__doc__)
    about = "a batch for each; every third runs on PostgreSQL, and the others on SQLite"
    parser.add_argument("seeds", nargs="*", type=int, default=range(1, 13), help=about)
    parser.add_argument("--share", type=float, default=1, help="0.1 sends a tenth of a batch")
    parser.add_argument("--passes", type=int, default=3, help="how often a batch makes everything")
    sys.exit(uvloop.run(_main(parser.parse_args())))
