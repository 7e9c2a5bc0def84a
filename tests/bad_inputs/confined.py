"""`python -m tests.bad_inputs.confined serve` is `dicehall serve`, made safe and cheap to fuzz."""

import socket

from argon2 import PasswordHasher

from dicehall import cli
from dicehall.accounts import passwords
from dicehall.coach.solver_queue import SolverQueue
from dicehall.core.resolver import Resolver
from dicehall.errors import Unavailable

SETTINGS = {"no_rate_limits": True, "database_seconds": 60}


async def know_no_host(*_):
    raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")


def _never_solve(*_):
    raise Unavailable("The table for these options is being solved.", 1, progress=0)


def confine(replace=setattr):
    """No address leads anywhere, no new table is solved, and a password is quick to hash."""
    replace(Resolver, "addresses", know_no_host)
    replace(SolverQueue, "_enqueue", _never_solve)
    replace(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


if __name__ == "__main__":
    confine()
    cli.main()
