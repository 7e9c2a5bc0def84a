"""A server that cannot be correct says why in one line, and does not start."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.script import ScriptDirectory

from dicehall.app import running
from dicehall.errors import CannotStart
from dicehall.process import network
from dicehall.settings import load_settings
from dicehall.storage import schema
from tests.support.services import free_port, require_program

CLUSTER = {"database": "postgresql://127.0.0.1/none", "bus": "redis://127.0.0.1"}


async def complaint(**flags):
    with pytest.raises(CannotStart) as refusal:
        async with running(load_settings(**{"port": 0, **flags})):
            pass
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as conn, conn:
        return conn.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ({"port": "http"}, "port"),
        ({"port": "70000"}, "port"),
        ({"workers": "0"}, "workers"),
        ({"log_format": "xml"}, "log_format"),
        ({"rate_chat": "often"}, "rate such as"),
        ({"rate_chat": "0/minute"}, "rate such as"),
        ({"public_url": "dice.example.org"}, "public_url"),
        ({"trusted_proxies": "nginx"}, "trusted_proxies"),
        ({"bus": "amqp://127.0.0.1"}, "redis://"),
        ({"bus": "redis://127.0.0.1:port"}, "redis://"),
        ({"database": "dicehall.db"}, "sqlite:///file.db"),
        ({"database": "mysql://127.0.0.1/dice"}, "sqlite:///file.db"),
        ({"database": "sqlite:///:memory:"}, "would keep no move"),
        ({"workers": 2}, "postgresql://"),
        ({"workers": 2, "bus": CLUSTER["bus"]}, "postgresql://"),
        ({"workers": 2, "database": CLUSTER["database"]}, "--bus"),
        ({"chaos": True, "host": "0.0.0.0"}, "loopback"),
        ({"chaos": True, "host": "::"}, "loopback"),
    ],
)
async def test_a_bad_setting_is_named(flags, reason):
    assert reason in await complaint(**flags)


async def test_a_port_in_use_is_found_before_any_database_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = await complaint(port=taken.getsockname()[1], database=f"sqlite:///{tmp_path}/new.db")
    assert "Choose another with --port" in said
    assert list(tmp_path.iterdir()) == []


async def test_a_second_server_on_one_file_is_refused_by_any_name(server, tmp_path):
    (tmp_path / "alias.db").symlink_to(server.db.path)
    for path in (server.db.path, tmp_path / "alias.db"):
        assert "Another server is using" in await complaint(database=f"sqlite:///{path}")


async def test_what_is_not_a_dicehall_database_is_refused_and_kept(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 100)
    run_sql(other := tmp_path / "other.db", "CREATE TABLE recipes (name)")
    for path, reason in [
        (notes, "file is not a database"),
        (other, "another program"),
        (tmp_path, "it is a folder"),
        (tmp_path / "missing/new.db", "folder does not exist"),
    ]:
        assert reason in await complaint(database=f"sqlite:///{path}")
    assert notes.read_text() == "Not a database. " * 100
    assert run_sql(other, "SELECT name FROM sqlite_master") == [("recipes",)]


@pytest.mark.both_databases
async def test_a_newer_schema_is_left_alone(server, database_url):
    newer = "UPDATE alembic_version SET version_num = '9999'"
    await server.db.write(lambda conn: conn.exec_driver_sql(newer).close())
    await server.stop()
    assert "newer version of Dicehall" in await complaint(database=database_url)


def test_migrations_are_named_after_their_revisions():
    scripts = ScriptDirectory(str(files("dicehall_migrations")))
    assert schema.revisions() == [each.revision for each in scripts.walk_revisions()][::-1]


async def test_postgres_that_cannot_be_used_is_named_without_its_password(postgres):
    for port, reason in [(free_port(), "127.0.0.1"), (postgres.port, "does not exist")]:
        said = await complaint(database=f"postgresql://dicehall:hunter2@127.0.0.1:{port}/absent")
        assert "Cannot use the database" in said
        assert reason in said
        assert "hunter2" not in said


async def test_a_postgres_that_only_reads_is_refused(postgres, postgres_url, caplog):
    name = postgres_url.rpartition("/")[2]
    postgres.sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    assert "read-only" in await complaint(database=postgres_url)
    assert caplog.records == []


@pytest.mark.parametrize("protected", ["dicehall.db", "."])
async def test_a_read_only_database_is_one_line_and_a_failing_exit(sqlite_url, tmp_path, protected):
    command = [sys.executable, "-m", "dicehall", "serve", "--port", "0", "--database", sqlite_url]
    if os.geteuid() == 0:  # root writes anywhere, until it gives that right up
        setpriv = require_program("setpriv", package="util-linux")
        command = [setpriv, "--bounding-set=-dac_override", "--inh-caps=-dac_override", *command]
    (tmp_path / protected).chmod(0o500)
    try:
        result = subprocess.run(command, capture_output=True, text=True, timeout=90)
    finally:
        (tmp_path / protected).chmod(0o700)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("dicehall: Cannot write to the database")


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.1.2.3")], "10.1.2.3"),
        ([("virbr0", "192.168.122.1"), ("eth0", "172.20.0.5")], "172.20.0.5"),
        ([("tun0", "10.8.0.2"), ("Wi-Fi", "192.168.1.20")], "192.168.1.20"),
        ([("en0", "169.254.3.4"), ("eth1", "203.0.113.7")], "203.0.113.7"),
        ([("lo", "127.0.0.1")], None),
    ],
)
def test_the_address_for_neighbours_is_the_local_networks(interfaces, expected):
    assert network.likeliest(interfaces) == expected


def test_only_a_server_on_every_interface_gives_out_that_address(monkeypatch):
    monkeypatch.setattr(network, "_interfaces", lambda: [("wlan0", "192.168.1.20")])
    assert network.lan_url("0.0.0.0", 8000) == "http://192.168.1.20:8000"
    assert network.lan_url("127.0.0.1", 8000) is None
    assert network.own_url("0.0.0.0", 8000) == "http://127.0.0.1:8000"
    assert network.own_url("::", 8000) == "http://[::1]:8000"
