import subprocess
import sys
from functools import partial

import pytest

from benchmarks.harness import servers
from benchmarks.harness.rivals import ROOT
from dicehall.settings import Settings
from dicehall.storage import open_database, packing
from tests.support.packing import add_match, log_of, with_rows


async def test_moves_are_counted_whether_or_not_they_are_packed(sqlite_url):
    db = open_database(Settings(database=sqlite_url))
    for match_id in "abc":
        opened, joined, _, *moves = log_of(match_id, 303)
        await db.write(partial(add_match, [opened, joined, *moves]))
    for batch in (packing.Batch(["a", "b"], 1), packing.Batch(["b"], 1 + packing.SPAN)):
        await packing.pack_batch(db, batch)
    assert await with_rows(db) == {"a", "c"}
    await db.close()
    assert [servers.moves_stored(db.path, after) for after in ("", "a")] == [900, 600]


@pytest.mark.soak
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks pin processes to cores")
def test_a_finished_match_takes_under_half_of_what_it_did():
    flags = ["--stored", "1000", "--no-disk"]
    command = [sys.executable, "-m", "benchmarks", "size", *flags]
    report = subprocess.check_output(command, cwd=ROOT, text=True)
    verdicts = [line for line in report.splitlines() if line.startswith("| At most 0.5 ×")]
    assert [line.endswith("| yes |") for line in verdicts] == [True, True]
