"""The power cut is a real fault: a database that does not sync loses moves to it."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.faults.checker import acknowledged_moves_are_in_the_log, check
from tests.faults.disk import Disk
from tests.faults.history import gather
from tests.faults.trial import service

WRITER = """
import os
file = os.open("notes", os.O_WRONLY | os.O_CREAT)
os.write(file, b"first draft")
os.pwrite(file, b"final", 0)
os.fdatasync(file)
os.write(file, b", and more")
os.pwrite(file, b"later", 0)
os.ftruncate(file, 3)
with open("unsynced", "a") as other:
    other.write("lost")
"""


def test_a_file_goes_back_to_what_it_held_at_its_last_sync():
    with closing(Disk()) as disk:

        def held():
            return {path.name: path.read_text() for path in disk.files.iterdir()}

        command = [sys.executable, "-S", "-c", WRITER]
        subprocess.run(command, cwd=disk.files, env=disk.environment, check=True)
        assert held() == {"notes": "lat", "unsynced": "lost"}
        disk.lose_unsynced()
        assert held() == {"notes": "final draft", "unsynced": ""}


async def play_a_match(workload):
    player = workload.players[0]
    match = await player.client.matches.create("farkle", [], options={"turns": 3})
    with workload.briskly():
        await player.play(match.id)


async def lost_moves(workload):
    outcome = await gather(workload.history, workload.players)
    return check(workload.history, outcome, [acknowledged_moves_are_in_the_log])


async def test_sqlite_without_syncing_survives_a_kill_but_not_a_power_cut(tmp_path):
    async with service("sqlite", tmp_path, seed=1, tables=1) as nemesis:
        nemesis.nodes[0].syncs = False
        await nemesis.restart_node()
        await play_a_match(nemesis.workload)
        await nemesis.kill_node()
        assert not await lost_moves(nemesis.workload)
        await nemesis.cut_power()
        assert await lost_moves(nemesis.workload)


@pytest.mark.soak
async def test_postgres_without_syncing_loses_moves_to_a_power_cut(tmp_path):
    async with service("postgres", tmp_path, seed=1, tables=1) as nemesis:
        primary = nemesis.postgres.primary
        for setting in ("synchronous_standby_names = ''", "fsync = off"):
            await primary.sql(f"ALTER SYSTEM SET {setting}")
        await primary.sql("SELECT pg_reload_conf()")
        await primary.until("SELECT current_setting('fsync') = 'off'")
        await play_a_match(nemesis.workload)
        assert not await lost_moves(nemesis.workload)
        primary.kill()
        nemesis.postgres.disk.lose_unsynced()
        await primary.start()
        assert await lost_moves(nemesis.workload)
