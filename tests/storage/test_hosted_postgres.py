"""PostgreSQL as it is met outside: a host's URL, TLS, a pooler, and a node that dies silently."""

import asyncio
import os
import shutil
import subprocess
from contextlib import closing, suppress

import pytest
from sqlalchemy import make_url

from dicehall.errors import CannotStart
from dicehall.settings import Settings
from dicehall.storage import open_database
from dicehall.storage import postgres as driver
from tests.support.servers import Clock, Server
from tests.support.services import Postgres, free_port, require_program
from tests.support.wire import ROLL, eventually


async def setting(url, name):
    db = open_database(Settings(database=url))
    try:
        await db.claim(alone=True)
        return await db.read(lambda conn: conn.exec_driver_sql(f"SHOW {name}").scalar())
    finally:
        await db.close()


@pytest.fixture(scope="module")
def hosted():
    """The URL of a PostgreSQL with TLS, and the certificate that vouches for it."""
    openssl, server = require_program("openssl", package="openssl"), Postgres()
    data = server.folder / "data"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=hall"
    files = "-keyout server.key -out server.crt -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([openssl, *request.split(), *files.split()], cwd=data, check=True)
    shutil.chown(data / "server.key", data.owner())
    server.sql("ALTER SYSTEM SET ssl = on")
    server.stop()
    server.start()
    yield server.new_database(), data / "server.crt"
    server.close()


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&channel_binding=require",
        "sslrootcert=system",
        "sslmode=verify-full&sslrootcert=system",
        "sslmode=verify-full",
    ],
)
async def test_a_certificate_is_checked_against_the_systems_authorities(
    hosted, query, monkeypatch, tmp_path
):
    url, certificate = hosted
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(CannotStart, match=r"certificate verify failed.*sslrootcert=FILE"):
        await setting(f"{url}?{query}", "ssl")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await setting(f"{url}?{query}", "ssl") == "on"


async def test_an_authority_of_ones_own_can_be_named(hosted):
    url, certificate = hosted
    assert await setting(f"{url}?channel_binding=require&sslrootcert={certificate}", "ssl") == "on"


async def test_parameters_for_the_client_do_not_reach_the_server(postgres_url):
    query = (
        "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30&sslsni=1"
        "&gssencmode=disable&pgbouncer=true&fallback_application_name=hall"
        "&options=-c%20work_mem%3D5MB"
    )
    assert await setting(f"{postgres_url}?{query}", "application_name") == "hall"
    assert await setting(f"{postgres_url}?{query}", "work_mem") == "5MB"


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("connect_timeout=soon", "connect_timeout must be"),
        ("sslrootcert=system&sslmode=require", "needs sslmode=verify-full"),
        ("gssencmode=require", "gssencmode=require is not supported"),
        ("channel_binding=require", "take channel_binding out"),
        ("ssl=true", "rejected SSL"),
        ("colour=red", "colour"),
    ],
)
async def test_what_cannot_be_honoured_is_named(postgres_url, query, named):
    with pytest.raises(CannotStart, match=named):
        await setting(f"{postgres_url}?{query}", "ssl")


@pytest.fixture
async def pooled(postgres, postgres_url, tmp_path):
    """The database's URL through PgBouncer in session mode."""
    program, port = require_program("pgbouncer", package="pgbouncer"), free_port()
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=dicehall\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\n"
    )
    as_user = ["-u", "nobody"] if os.geteuid() == 0 else []
    process = await asyncio.create_subprocess_exec(program, *as_user, tmp_path / "pgbouncer.ini")

    async def listening():
        with suppress(OSError):
            (await asyncio.open_connection("127.0.0.1", port))[1].close()
            return True

    try:
        await eventually(listening)
        yield str(make_url(postgres_url).set(port=port))
    finally:
        process.kill()
        await process.wait()


async def test_a_hall_runs_through_a_pooler_in_session_mode(pooled, postgres_url):
    assert await setting(pooled, "lock_timeout") == "4s"
    server = Server(Clock(), None, database=pooled)
    await server.start()
    try:
        match, ada, _ = await server.table()
        assert (await ada.act(match, ROLL))["events"][0]["type"] == "rolled"
        with pytest.raises(CannotStart, match="Another server"):
            await setting(postgres_url, "ssl")
    finally:
        await server.close()


async def test_a_node_keeps_its_lock_while_it_lives_and_loses_it_once_silent(
    postgres, postgres_url, monkeypatch
):
    monkeypatch.setattr(driver, "LEASE_SECONDS", 3.5)
    silent = False

    async def carry(reader, writer):
        while chunk := await reader.read(65536):
            if not silent:
                writer.write(chunk)

    async def link(from_node, to_node):
        """Once silent it passes nothing on, not even a close, as when a host loses power."""
        from_database, to_database = await asyncio.open_connection("127.0.0.1", postgres.port)
        with closing(to_node), closing(to_database), suppress(OSError):
            await asyncio.gather(carry(from_node, to_database), carry(from_database, to_node))

    async def can_start():
        with suppress(CannotStart):
            return await setting(postgres_url, "ssl")

    async with await asyncio.start_server(link, "127.0.0.1", 0) as relay:
        relayed = make_url(postgres_url).set(port=relay.sockets[0].getsockname()[1])
        first = open_database(Settings(database=str(relayed)))
        try:
            await first.claim(alone=True)
            for _ in range(4):  # each tries for a second, so together they outlast the lease
                assert not await can_start()
            silent = True
            await eventually(can_start)
        finally:
            silent = False
            await first.close()
