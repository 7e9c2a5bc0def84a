"""`dicehall serve` as a real process: its output, its workers, and its end."""

import asyncio
import json
import signal
import subprocess
import sys

import psutil

from dicehall.process.runtime import run
from tests.support.operating import scrape
from tests.support.services import free_port
from tests.support.wire import PASSWORD, ROLL, eventually


async def test_it_logs_json_without_secrets_and_drains_on_ctrl_c(serve_process):
    server = await serve_process("--log-format", "json", "--log-level", "debug")
    await server.register("Ada")
    match, ada, bob = await server.table()
    socket = await ada.socket()
    assert (await socket.ask("act", match=match, action=ROLL))["type"] == "ok"
    answer = await bob.request("GET", f"/v1/matches/{match}", params={"code": "in-the-query"})
    await bob.request("GET", "/typed%0Aby-a-client")

    assert await server.stop(signal.SIGINT) == 0
    assert await socket.close_code() == 1012
    lines = [json.loads(line) for line in server.log().splitlines()]
    assert lines[0]["message"] == f"Dicehall is at {server.url}"
    [line] = [each for each in lines if each.get("request_id") == answer.headers["x-request-id"]]
    assert (line["method"], line["route"], line["status"]) == ("GET", "/v1/matches/{id}", 200)
    for private in (
        ada.token,
        bob.token,
        PASSWORD,
        match,
        "in-the-query",
        "by-a-client",
        "[hidden]",
    ):
        assert private not in server.log()


async def test_chaos_announces_itself(serve_process):
    server = await serve_process("--chaos", "--chaos-seed", "7")
    await eventually(lambda: "CHAOS MODE, seed 7" in server.log())
    await eventually(lambda: f"Dicehall is at {server.url}\n" in server.log())


def workers_of(server):
    family = psutil.Process(server.process.pid).children()
    alive = [each for each in family if each.status() != psutil.STATUS_ZOMBIE]
    return [each for each in alive if "--multiprocessing-fork" in each.cmdline()]


def sockets_held(worker, server):
    held = worker.net_connections()
    return [each for each in held if each.laddr.port == server.port and each.raddr]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_workers_are_one_service_are_replaced_and_die_with_their_supervisor(
    serve_process, postgres_url, redis
):
    server = await serve_process("--workers", "2", database=postgres_url, bus=redis.url)
    await eventually(lambda: "Dicehall is at" in server.log(), 90)
    first, second = workers_of(server)
    match, ada, bob = await server.table()
    sockets = []
    while not all(len(sockets_held(each, server)) > 1 for each in (first, second)):
        sockets.append(await server.nobody.socket())
        await sockets[-1].subscribe(match)
    events = (await ada.act(match, ROLL))["events"]
    for socket in sockets:
        assert await socket.events_until(match, events[-1]["seq"]) == events
    assert (await scrape(server))["dicehall_sockets"] == len(sockets)

    first.kill()
    await eventually(lambda: f"Replacing worker {first.pid}" in server.log())
    await eventually(lambda: len(workers_of(server)) == 2)
    [third] = set(workers_of(server)) - {second}
    await eventually(lambda: any(each.status == "LISTEN" for each in third.net_connections()), 90)
    last = await bob.socket()

    await server.kill()
    assert await last.close_code() == 1012
    await eventually(lambda: has_ended(second) and has_ended(third))


async def test_workers_that_cannot_start_are_one_line_and_a_failing_exit(redis):
    flags = ["--database", f"postgresql://127.0.0.1:{free_port()}/dice", "--bus", redis.url]
    command = [sys.executable, "-m", "dicehall", "serve", "--port", "0", "--workers", "2", *flags]
    result = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith("dicehall: Cannot use the database 127.0.0.1")


def test_it_runs_on_the_standard_loop_where_there_is_no_uvloop(monkeypatch):
    loops = []

    async def note_the_loop():
        loops.append(type(asyncio.get_running_loop()).__module__.partition(".")[0])

    run(note_the_loop())
    monkeypatch.setitem(sys.modules, "uvloop", None)
    run(note_the_loop())
    assert loops == ["uvloop", "asyncio"]


def test_the_soft_limit_on_open_files_is_raised():
    script = (
        "from resource import *; from dicehall.process.runtime import raise_open_files_limit;"
        "setrlimit(RLIMIT_NOFILE, (256, 1000)); raise_open_files_limit();"
        "print(*getrlimit(RLIMIT_NOFILE))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1000 1000\n"
