import asyncio
import os
import sqlite3
import stat
from contextlib import closing

import pytest

from dicehall.games.verify import verify
from tests.support.operating import command, refused_command
from tests.support.wire import ROLL, eventually, play_out


@pytest.fixture
async def backup(sqlite_url, tmp_path):
    (tmp_path / "backups").mkdir()
    await command("backup", tmp_path / "backups/old #1?.db", "--database", sqlite_url)
    return tmp_path / "backups/old #1?.db"


async def test_a_backup_taken_during_play_restores_to_a_hall_that_plays_on(serve, tmp_path):
    server = await serve()
    await server.register("Ada")
    match, ada, bob = await server.table()
    acknowledged = (await ada.act(match, ROLL))["events"]
    playing = asyncio.create_task(play_out(match, ada, bob))
    await command("backup", tmp_path / "copy.db", "--database", server.settings.database)
    await playing
    assert [path.name for path in tmp_path.glob("*copy*")] == ["copy.db"]
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600

    url = f"sqlite:///{tmp_path}/restored.db"
    await command("restore", tmp_path / "copy.db", "--database", url)
    restored = await serve(database=url)
    assert await restored.log_in("Ada")
    log = await ada.on(restored).events(match)
    assert log == (await ada.events(match))[: len(log)]
    assert acknowledged[0] in log
    await play_out(match, ada.on(restored), bob.on(restored))
    assert verify(await restored.nobody.get(f"/v1/matches/{match}/record")).dice > 0


async def test_restoring_over_a_killed_server_keeps_its_database_and_replays_none_of_it(
    backup, serve_process, serve, sqlite_url, tmp_path
):
    process = await serve_process()
    ada = await process.guest()
    restore = ["restore", backup, "--database", sqlite_url]
    assert "Another server is using" in await refused_command(*restore, "--force")
    await process.kill()
    await eventually((tmp_path / "dicehall.db-wal").exists)
    assert "--force" in await refused_command(*restore)

    kept = (await command(*restore, "--force")).split("kept as ")[1].rstrip(".\n")
    assert await ada.on(await serve()).refused("GET", "/v1/me") == (401, "unauthenticated")
    assert await ada.on(await serve(database=f"sqlite:///{kept}")).get("/v1/me")


async def test_a_restored_database_keeps_its_owner(backup, sqlite_url, tmp_path):
    owner = os.geteuid() or 10_001
    os.chown(tmp_path / "dicehall.db", owner, -1)
    await command("restore", backup, "--database", sqlite_url, "--force")
    assert (tmp_path / "dicehall.db").stat().st_uid == owner


async def test_a_backup_overwrites_nothing_by_accident(backup, sqlite_url, tmp_path):
    async def refused(file, *flags, database=sqlite_url):
        return await refused_command("backup", file, "--database", database, *flags)

    assert "--force" in await refused(backup)
    assert "the database itself" in await refused(tmp_path / "dicehall.db", "--force")
    assert "the database itself" in await refused(tmp_path / "dicehall.db-wal", "--force")
    assert "is a folder" in await refused(tmp_path / "backups", "--force")
    assert "No such file" in await refused(tmp_path / "missing/copy.db")
    assert "pg_dump" in await refused(tmp_path / "new.db", database="postgresql://127.0.0.1/dice")
    before = backup.read_bytes()
    assert "no database at" in await refused(backup, "--force", database=f"{sqlite_url}.typo")
    assert backup.read_bytes() == before
    assert [path.name for path in backup.parent.iterdir()] == [backup.name]


def from_the_future(path):
    with closing(sqlite3.connect(path)) as conn, conn:
        conn.execute("UPDATE alembic_version SET version_num = '9999'")


def scribbled_on(path):
    with closing(sqlite3.connect(path)) as conn:
        [(page,)] = conn.execute("SELECT rootpage FROM sqlite_master WHERE name = 'changes'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "not a Dicehall database"),
        (lambda path: path.write_text("name,seed\n" * 100), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "malformed"),
        (lambda path: path.unlink(), "no database at"),
        (scribbled_on, "old #1?.db"),
        (from_the_future, "newer version"),
    ],
)
async def test_a_bad_backup_is_refused_and_the_database_stays(
    backup, sqlite_url, tmp_path, spoil, reason
):
    before = (tmp_path / "dicehall.db").read_bytes()
    spoil(backup)
    assert reason in await refused_command("restore", backup, "--database", sqlite_url, "--force")
    assert (tmp_path / "dicehall.db").read_bytes() == before
    assert list(tmp_path.glob("*replaced*")) + list(tmp_path.glob(".dicehall-*")) == []
