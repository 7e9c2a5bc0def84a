"""What a caller sees of shared work, and what an operator sees of a node that is stuck."""

import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import asyncpg
import pytest

from dicehall.api.routes import qr
from dicehall.core import node
from dicehall.core.work import Requester, fair_queue, requester
from dicehall.core.work.allowance import Allowance
from dicehall.errors import CannotStart, Unavailable
from dicehall.storage import sqlite
from tests.support.wire import RESIGN, ROLL, eventually, refusal

QR = {"text": "https://dice.example"}


async def test_costly_requests_beyond_a_share_get_429_and_others_are_served(serve):
    server = await serve()
    ada, ben, held = await server.guest(), await server.guest(), threading.Event()
    holding = asyncio.create_task(server.hall.core.work.compute(held.wait, Requester(ada.id)))
    asks = [asyncio.create_task(ada.request("POST", "/v1/qr", QR)) for _ in range(fair_queue.SHARE)]
    try:
        refused = await next(asyncio.as_completed(asks))
        assert (refusal(refused), refused.headers["retry-after"]) == ((429, "rate_limited"), "1")
        assert (await ben.post("/v1/qr", QR))["rows"]
    finally:
        held.set()
    await holding
    assert sum(answer.is_success for answer in await asyncio.gather(*asks)) == len(asks) - 1


async def test_a_request_that_is_hung_up_on_leaves_the_queue(server, monkeypatch):
    made, held, work = [], threading.Event(), server.hall.core.work
    monkeypatch.setattr(qr, "_rows", lambda text: made.append(text) or [])
    holding = asyncio.create_task(work.compute(held.wait, Requester("127.0.0.1")))
    _, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        writer.write(b'POST /v1/qr HTTP/1.1\r\nContent-Length: 12\r\n\r\n{"text":"x"}')
        await eventually(lambda: work._computations._waiting == 1)
        writer.close()
        await eventually(lambda: work._computations._waiting == 0)
    finally:
        held.set()
    await holding
    await server.nobody.post("/v1/qr", QR)
    assert made == [QR["text"]]


async def test_a_bot_thinks_for_its_opponent_until_only_bots_are_left(server):
    computers, asked = server.hall.matches._computers, []
    choose = computers._choose

    async def noting(*arguments):
        asked.append(requester.get())
        return await choose(*arguments)

    computers._choose = noting
    ada = await server.guest()
    match = (await ada.create(opponents=[{"kind": "bot", "level": "casual"}] * 2, first_seat=1))[
        "id"
    ]

    async def reaches(**wanted):
        return wanted.items() <= (await ada.state(match)).items()

    await eventually(lambda: reaches(turn=0))
    assert set(asked) == {Requester(ada.id)}
    asked.clear()
    await ada.act(match, RESIGN)
    await eventually(lambda: reaches(status="finished"))
    assert set(asked) == {Requester(ada.id, background=True)}


async def test_health_fails_while_a_queue_is_stuck(server, monkeypatch):
    monkeypatch.setattr(node, "STUCK_SECONDS", 0)
    bulk = server.hall.core.work.bulk
    release = await bulk.acquire(Requester("stuck"))
    await server.nobody.get("/healthz")
    waiting = asyncio.create_task(bulk.acquire(Requester("behind")))
    assert await server.nobody.refused("GET", "/healthz") == (503, "unavailable")
    release(0)
    (await waiting)(0)
    await server.nobody.get("/healthz")


async def test_a_move_goes_before_the_other_writes_that_wait(serve):
    db, held, order = (await serve()).db, threading.Event(), []
    writes = asyncio.gather(
        db.write(lambda _: held.wait()),
        db.write(lambda _: order.append("other")),
    )
    await asyncio.sleep(0)
    db.write_moves(lambda _: order.append("move"), lambda *_: None, lone=False)
    held.set()
    await writes
    assert order == ["move", "other"]


async def test_writes_to_a_locked_file_wait_once_and_health_says_so(serve, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.2)
    server = await serve()
    match, ada, _ = await server.table()
    with closing(sqlite3.connect(server.db.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = (server.db.write(lambda _: None) for _ in range(20))
        errors = await asyncio.gather(*writes, return_exceptions=True)
        assert {type(error) for error in errors} == {Unavailable}
        assert sum(error.__cause__ is not None for error in errors) <= 2  # those that waited
        assert await ada.act_refused(match, ROLL) == (503, "unavailable")
        assert await ada.refused("GET", "/healthz") == (503, "unavailable")
    await ada.act(match, ROLL)
    await ada.get("/healthz")


async def test_health_fails_while_postgres_is_locked_against_moves(postgres_url, serve):
    server = await serve(database=postgres_url, database_seconds=4)
    other = await asyncpg.connect(postgres_url)
    await other.execute("BEGIN; LOCK changes IN SHARE MODE")
    assert await server.nobody.refused("GET", "/healthz") == (503, "unavailable")
    await other.close()
    await server.nobody.get("/healthz")


def test_a_process_whose_work_will_not_stop_ends_and_says_so():
    stuck = "import threading, dicehall.process.runtime as r; r.exit_within(0); threading.Event().wait()"  # noqa: E501
    ended = subprocess.run([sys.executable, "-c", stuck], capture_output=True, timeout=60)
    assert (ended.returncode, b"would not stop" in ended.stderr) == (1, True)


def test_a_sqlite_that_is_too_old_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotStart, match=r"SQLite 3\.35 or later"):
        sqlite.SqliteDatabase(tmp_path / "old.db", 1)


async def test_sqlite_is_told_to_flush_the_drive_on_macos(serve):
    db = (await serve()).db
    assert await db.write(lambda conn: conn.exec_driver_sql("PRAGMA fullfsync").scalar()) == 1


async def test_a_flood_of_requests_is_refused_but_never_a_move_or_another_caller(server):
    match, ada, ben = await server.table()
    work = server.hall.core.work
    work.allowance = Allowance(lambda _: True, lambda: 0)
    work.allowance.reserve(Requester(ada.id), requests=1000)
    assert await ada.refused("GET", "/v1/me") == (429, "rate_limited")
    assert (await ada.act(match, ROLL))["state"] == await ben.state(match)
    await ada.get("/healthz")
