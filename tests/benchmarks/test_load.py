import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks.harness import machine, rivals, servers
from benchmarks.harness.generator import Generator
from tests.support.services import require_program


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks pin processes to cores")
def test_the_generator_plays_whole_matches_and_counts_what_the_database_holds(tmp_path):
    node = rivals.find_node(20) or require_program("node", package="nodejs")
    database, cores = tmp_path / "bench.db", machine.usable_cores()
    with (
        closing(servers.dicehall(database, cores)) as server,
        closing(Generator(node, cores)) as generator,
    ):
        seat = {"driver": "dicehall", "ports": [server.port], "count": 2, "depth": 1}
        generator.ask("seat", **seat)
        closed = generator.tally(generator.ask("play"))
        generator.ask("clear")

        generator.ask("seat", **seat | {"driver": "dicehall-events"})
        generator.ask("shorten")
        generator.ask("pace", interval=0.02)
        while not generator.tally(generator.ask("report")).finished:
            machine.wait_until_idle(server.processes, at_most=0.1)
        generator.tally(generator.ask("stop")["others"])
        generator.ask("clear")

    assert closed.finished >= 1
    assert closed.moves >= 2 * 26
    assert generator.moves == servers.moves_stored(database)
    with closing(sqlite3.connect(database)) as conn:
        [(matches,)] = conn.execute("SELECT count(*) FROM matches")
    assert matches > 4, "a match that ended in the open loop was not replaced"
    with pytest.raises(machine.CannotMeasure, match="the database holds"):
        servers.check_stored(generator.moves + 1, servers.moves_stored(database))
