"""`python -m tests.compatibility.release` writes this version's fixtures."""

import argparse
import asyncio
import gzip
import hashlib
import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import httpx

import dicehall_migrations
from dicehall import __version__
from dicehall.api import specs
from tests.compatibility.seed_data import add_seed_data
from tests.compatibility.surface import surface
from tests.support.servers import Clock, Server
from tests.support.services import Postgres
from tests.support.tour import take_tour, watching
from tests.support.wire import Player

RELEASES = Path(__file__).with_name("releases")

# What a server works out, or knows only while it runs, is not in its database.
_STORED = re.compile(r"/v1/(me|matches|accounts|leaderboards|lobby|tournaments)\b.*")
_NOT_STORED = re.compile(r".*/(presence|analysis|export|advice|bots|practice\b.*|trends/.*)")


def migration_checksums():
    files = sorted((Path(dicehall_migrations.__file__).parent / "versions").glob("*.py"))
    # As text, so that a checkout with other line endings agrees.
    return {f.name: hashlib.sha256(f.read_text("utf-8").encode()).hexdigest() for f in files}


async def write_release(folder, scratch):
    records = await write_sqlite(folder, scratch)
    await write_postgres(folder / "postgres", scratch)
    (folder / "records").mkdir()
    for name, record in records.items():
        (folder / f"records/{name}.json").write_bytes(record + b"\n")
    _save(folder / "openapi.json", specs.openapi())
    _save(folder / "asyncapi.json", specs.asyncapi())
    _save(folder / "surface.json", surface())
    _save(folder / "migrations.json", migration_checksums())


async def write_sqlite(folder, scratch):
    records = await _fill(f"sqlite:///{scratch}/live.db", folder, scratch)
    with closing(sqlite3.connect(scratch / "live.db")) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "whole.db")])
    (folder / "database.db.gz").write_bytes(gzip.compress((scratch / "whole.db").read_bytes()))
    return records


async def write_postgres(folder, scratch):
    folder.mkdir()
    with closing(Postgres()) as postgres:
        url = postgres.new_database()
        await _fill(url, folder, scratch)
        (folder / "database.sql.gz").write_bytes(gzip.compress(postgres.dump(url)))


async def _fill(database, folder, scratch):
    """Fill a database and save what it holds. Gives the records of its ended matches, by name."""
    # Logs are packed in the time that passes below, so the fixtures hold that format too.
    server = Server(Clock(), None, database=database, cache_dir=scratch, pack_after_seconds=10)
    try:
        with watching() as seen:
            contents = await add_seed_data(server, await take_tour(await server.start()))
        await server.settle()
        await server.pass_time(20)  # so that no reminder is left to change the notices later
        await server.settle()
        readings = await _read_again(server, seen)
        records = {
            name: (await server.nobody.request("GET", f"/v1/matches/{match}/record")).content
            for name, match in contents.pop("ended").items()
        }
    finally:
        await server.close()
    _save(folder / "contents.json", {"stopped_at": server.clock(), **contents})
    _save(folder / "readings.json", readings)
    return records


async def _read_again(server, seen):
    """What each address that was read on the way says now, to whoever read it."""
    readers = {
        each.url.raw_path.decode(): each.request.headers.get("authorization", "")[7:] or None
        for each in seen
        if isinstance(each, httpx.Response) and each.request.method == "GET"
        if _STORED.fullmatch(each.url.path) and not _NOT_STORED.fullmatch(each.url.path)
    }
    return {
        path: {"token": token, "answer": await Player(server, token).get(path)}
        for path, token in readers.items()
    }


def _save(path, document):
    """An entry to a line: small, and still fit to search."""
    lines = (
        f"{json.dumps(k)}: {json.dumps(v, separators=(',', ':'))}" for k, v in document.items()
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--overwrite", action="store_true", help="for a version not yet released")
    target = RELEASES / __version__
    if not parser.parse_args().overwrite and target.exists():
        parser.error(f"{__version__} has its fixtures. Raise the version, or pass --overwrite.")
    with tempfile.TemporaryDirectory() as scratch:
        (made := Path(scratch, "release")).mkdir()
        asyncio.run(write_release(made, Path(scratch)))
        if target.exists():
            shutil.rmtree(target)
        shutil.copytree(made, target)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
