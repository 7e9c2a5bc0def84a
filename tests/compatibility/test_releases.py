"""Whatever worked with a released version works with this one."""

import gzip
import json

import orjson
import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from dicehall import __version__, cli
from dicehall.api import specs
from dicehall.games.verify import verify
from dicehall.storage.tables.matches import matches
from dicehall.times import system_clock
from tests.compatibility.breaks import asyncapi_breaks, openapi_breaks
from tests.compatibility.release import RELEASES, migration_checksums
from tests.compatibility.surface import surface, surface_breaks
from tests.support.packing import with_rows
from tests.support.servers import Clock, Server
from tests.support.wire import Player, eventually, play_out


@pytest.fixture(params=sorted(RELEASES.glob("*.*.*")), ids=lambda folder: folder.name)
def release(request):
    return request.param


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def stored(release, backend):
    """The folder with the release's database of this kind, and with what that database holds."""
    return release / "postgres" if backend == "postgres" else release


@pytest.fixture
def released_database(stored, backend, tmp_path, request):
    if backend == "postgres":
        script = gzip.decompress((stored / "database.sql.gz").read_bytes())
        return request.getfixturevalue("postgres").restore(script)
    database = tmp_path / "dicehall.db"
    database.write_bytes(gzip.decompress((stored / "database.db.gz").read_bytes()))
    return f"sqlite:///{database}"


@pytest.fixture
async def upgraded(stored, released_database, cache_dir):
    """Today's server on the release's database, an hour after that release stopped."""
    clock = Clock()
    clock.skipped = load(stored / "contents.json")["stopped_at"] + 3_600_000 - system_clock()
    server = Server(clock, None, database=released_database, cache_dir=cache_dir)
    yield await server.start()
    await server.close()


def test_this_version_has_its_fixtures():
    assert (RELEASES / __version__).is_dir(), "Run `python -m tests.compatibility.release`."


def test_no_route_has_changed_for_the_worse(release):
    assert openapi_breaks(load(release / "openapi.json"), specs.openapi()) == []


def test_no_socket_message_has_changed_for_the_worse(release):
    assert asyncapi_breaks(load(release / "asyncapi.json"), specs.asyncapi()) == []


def test_commands_settings_and_the_sdks_keep_their_names_and_arguments(release):
    assert surface_breaks(load(release / "surface.json"), surface()) == []


def test_released_migrations_are_never_edited(release):
    released, now = load(release / "migrations.json"), migration_checksums()
    assert {name: now.get(name) for name in released} == released


def test_exported_records_still_verify(release):
    records, command = sorted((release / "records").iterdir()), cli.build()
    assert len(records) >= 4
    for record in records:
        outcome = CliRunner().invoke(command, ["verify", str(record)])
        assert outcome.exit_code == 0, f"{record.name}: {outcome.output}"


@pytest.mark.both_databases
async def test_the_database_opens_whole(stored, upgraded):
    await upgraded.settle()
    for path, reading in load(stored / "readings.json").items():
        answer = await Player(upgraded, reading["token"]).get(path)
        assert as_released(answer, reading["answer"]) == reading["answer"], path


@pytest.mark.both_databases
async def test_old_matches_are_packed_and_still_verify(stored, upgraded):
    await upgraded.settle()
    old = select(matches.c.id).where(
        matches.c.finished_at <= load(stored / "contents.json")["stopped_at"]
    )
    ended = set(await upgraded.db.read(lambda conn: conn.scalars(old).all()))
    assert len(ended) >= 4
    assert ended & await with_rows(upgraded.db) == set()
    for match_id in ended:
        match = await upgraded.hall.matches.cache.current(match_id)
        if not match.setup.sealed:
            record = await upgraded.hall.matches.reading.record(match)
            verify(orjson.loads(orjson.dumps(record)), None, {})


DEADLINES = ("deadline", "waits_until", "no_show_at")


def as_released(now, then):
    """An answer without the fields added since. A deadline moves by the time spent down."""
    if isinstance(now, dict) and isinstance(then, dict):
        moved = {key: then[key] for key in DEADLINES if now.get(key) and then.get(key)}
        return {key: as_released(now[key], then[key]) for key in then if key in now} | moved
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.both_databases
async def test_passwords_still_open_their_accounts(stored, upgraded):
    account = load(stored / "contents.json")["players"][0]["account"]
    assert (await upgraded.log_in(account["name"])).id == account["id"]


@pytest.mark.both_databases
async def test_what_was_left_half_done_can_be_finished(stored, upgraded):
    contents = load(stored / "contents.json")
    players = [Player(upgraded, **each) for each in contents["players"]]
    await players[0].join(contents["waiting"])
    for match in (*contents["playing"], contents["waiting"]):
        assert (await play_out(match, *players))["result"]["reason"] == "completed"
        verify(await players[0].get(f"/v1/matches/{match}/record"), None, {})

    cup = f"/v1/tournaments/{contents['tournament']}"

    async def play_on():
        await upgraded.settle()
        for pairing in (await players[0].get(f"{cup}/pairings"))["pairings"]:
            for match in pairing["matches"]:
                await play_out(match, *players)
        return (await players[0].get(cup))["status"] == "finished"

    await eventually(play_on, 90)
    standings = (await players[0].get(f"{cup}/standings"))["standings"]
    assert [row["rank"] for row in standings] == [1, 2, 3]
