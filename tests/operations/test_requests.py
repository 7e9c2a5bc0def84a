"""Request ids, the bound on concurrent requests, and metrics."""

import asyncio
import threading
import time

from dicehall.coach import service, solver_queue
from tests.support.operating import scrape
from tests.support.wire import RESIGN, ROLL, eventually, refusal


async def test_every_answer_has_a_request_id_and_a_plain_one_is_kept(server):
    async def id_of(path, given=None):
        headers = {"X-Request-Id": given} if given else {}
        return (await server.nobody.request("GET", path, headers=headers)).headers["x-request-id"]

    assert len({await id_of(path) for path in ("/healthz", "/healthz", "/v1/me", "/none")}) == 4
    assert await id_of("/healthz", "from-the_proxy-1") == "from-the_proxy-1"
    for unusable in ("a status=500", "x" * 49, (await server.guest()).token):
        assert await id_of("/healthz", unusable) != unusable


async def test_requests_beyond_the_bound_are_shed_and_service_returns(serve):
    server = await serve(max_requests=3)
    shed_before = (await scrape(server))["dicehall_shed_requests_total"]
    holding, released = threading.Event(), threading.Event()
    stall = asyncio.create_task(server.db.write(lambda _: (holding.set(), released.wait(60))))
    await eventually(holding.is_set)
    calls = [asyncio.create_task(server.nobody.request("POST", "/v1/guests", {})) for _ in range(8)]
    try:
        await eventually(lambda: sum(call.done() for call in calls) == 5)
        assert await server.nobody.get("/livez")
        assert (await scrape(server))["dicehall_shed_requests_total"] == shed_before + 5
    finally:
        released.set()
    await stall

    shed = [answer for answer in await asyncio.gather(*calls) if answer.status_code != 201]
    assert [refusal(answer) for answer in shed] == [(503, "unavailable")] * 5
    assert shed[0].headers["retry-after"] == "1"
    assert shed[0].headers["access-control-allow-origin"] == "*"
    assert await server.guest()


async def half_a_request(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    head = (
        "POST /v1/guests HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n"
    )
    writer.write(head.encode())
    assert b" 100 " in await reader.readuntil(b"\r\n\r\n")
    writer.write(b"{")
    return reader, writer


async def test_a_slow_client_takes_nobodys_place(serve):
    server = await serve(max_requests=1)
    reader, writer = await half_a_request(server)
    assert await server.guest()
    writer.write(b"}")
    assert b" 201 " in await reader.readline()
    writer.close()


async def test_a_body_that_never_comes_is_given_up(serve):
    reader, writer = await half_a_request(await serve(body_seconds=0.2))
    assert b" 422 " in await reader.readline()
    writer.close()


async def test_a_request_that_waits_for_a_solve_does_not_hold_up_a_shutdown(server, monkeypatch):
    solving = asyncio.Event()

    async def never_done(*_):
        solving.set()
        await asyncio.Future()

    monkeypatch.setattr(solver_queue, "_run_worker", never_done)
    monkeypatch.setattr(service, "_ANALYSIS_WAIT", 600)
    match, ada, _ = await server.table("farkle", options={"target": 19_950})
    await ada.act(match, RESIGN)
    asking = asyncio.create_task(ada.refused("GET", f"/v1/matches/{match}/analysis"))
    await eventually(solving.is_set)
    await server.stop()
    assert await asking == (503, "unavailable")


async def test_metrics_count_moves_commits_sockets_matches_and_lag(server):
    match, ada, _ = await server.table()
    before = await scrape(server)
    await (await ada.socket()).subscribe(match)
    await ada.act(match, ROLL)
    time.sleep(0.3)  # holds the event loop up
    await server.settle()
    after = await scrape(server)

    def grew(name):
        return after[f"dicehall_{name}"] - before[f"dicehall_{name}"]

    for name in ("moves_total", "commit_seconds_count", "commit_batch_size_sum"):
        assert grew(name) == 1
    assert (grew("sockets"), grew("subscriptions"), grew("http_requests_total")) == (1, 1, 2)
    assert after["dicehall_live_matches"] == 1
    assert grew("event_loop_lag_seconds_sum") >= 0.19
