"""What a killed backup leaves behind, and the database that `copy-database` does."""

import signal
import subprocess
import sys

import pytest

from tests.support.operating import command, refused_command

HALF_WAY = """
import pathlib, sys
from dicehall.maintenance.scratch import scratch_file
with scratch_file(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


def names(folder):
    return sorted(path.name[:19] for path in folder.iterdir())


@pytest.mark.parametrize(
    ("how", "left"), [(signal.SIGTERM, []), (signal.SIGKILL, ["dicehall-unfinished"])]
)
async def test_a_killed_backup_leaves_nothing_past_the_next_one(sqlite_url, tmp_path, how, left):
    folder = tmp_path / "backups"
    folder.mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HALF_WAY, folder], **pipes) as other:
        other.stdout.readline()
        await command("backup", folder / "a.db", "--database", sqlite_url)
        assert names(folder) == ["a.db", "dicehall-unfinished"]
        other.send_signal(how)
        other.wait()
    assert names(folder) == ["a.db", *left]

    (folder / ".dicehall-of_0_1_0").mkdir()
    (folder / ".dicehall-of_0_1_0/copy.db").touch()
    await command("backup", folder / "b.db", "--database", sqlite_url)
    assert names(folder) == ["a.db", "b.db"]


async def test_commands_refuse_the_database_that_was_copied_unless_it_is_named(
    server, sqlite_url, postgres_url, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    old = str((tmp_path / "dicehall.db").resolve())
    await server.guest("Ada")
    assert old in await command("admin", "unban", "Ada")
    await server.stop()
    await command("copy-database", sqlite_url, postgres_url)

    new = postgres_url.partition("@")[2]
    for arguments in (["admin", "ban", "Ada"], ["backup", "a.db"], ["restore", "a.db", "--force"]):
        assert f"{old} was copied to PostgreSQL at {new}" in await refused_command(*arguments)
    assert "was copied" in await command("backup", "a.db", "--database", sqlite_url)
    assert new in await command("admin", "ban", "Ada", "--database", postgres_url)

    await server.start()
    assert old in await command("backup", "b.db")
