"""deploy/nginx.conf, run by a real nginx with only its addresses and scratch folder changed."""

import asyncio
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from playwright.async_api import expect

from dicehall_client import Client
from tests.support.browsers import button, follow, match_of, play_by_keyboard, shows
from tests.support.services import ROOT, free_port, require_program
from tests.support.wire import ROLL, Site, eventually, refusal
from tests.web.conftest import visit  # noqa: F401


@pytest.fixture
def public_url():
    return None


@pytest.fixture
async def nodes(postgres_url, redis, serve, public_url):
    settings = {
        "trusted_proxies": "0.0.0.0/0,::/0",
        "rate_guests": "6/hour",
        "public_url": public_url,
    }
    return [await serve(database=postgres_url, bus=redis.url, **settings) for _ in range(2)]


@pytest.fixture
async def proxy(nodes):
    nginx, site = require_program("nginx", package="nginx"), Site(free_port())
    with tempfile.TemporaryDirectory(prefix="dicehall-nginx-") as folder:
        Path(folder).chmod(0o755)  # under root, its workers run as nobody
        text = (ROOT / "deploy/nginx.conf").read_text()
        for old, new in {
            "/tmp/": f"{folder}/",
            "listen 8080": f"listen 127.0.0.1:{site.port}",
            "node1:8000": f"127.0.0.1:{nodes[0].port}",
            "node2:8000": f"127.0.0.1:{nodes[1].port}",
        }.items():
            assert old in text
            text = text.replace(old, new)
        Path(folder, "nginx.conf").write_text(text)
        command = [nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"]

        async def serving():
            assert process.poll() is None
            with suppress(httpx.TransportError):
                return (await site.http.get("/healthz")).is_success

        with subprocess.Popen(command) as process:
            try:
                await eventually(serving)
                yield site
            finally:
                await site.hang_up()
                process.terminate()


async def test_play_goes_through_the_proxy_to_both_nodes_and_outlives_one(proxy, nodes):
    match, ada, bob = await proxy.table()
    sockets = []
    while not all(node.sockets.sessions for node in nodes):
        sockets.append(await bob.socket())
        await sockets[-1].subscribe(match)
    events = (await ada.act(match, ROLL))["events"]
    for socket in sockets:
        assert await socket.events_until(match, events[-1]["seq"]) == events

    await nodes[0].stop()
    await eventually(lambda: 1012 in [each.connection.close_code for each in sockets])
    for _ in range(4):
        await ada.act(match, (await ada.state(match))["legal"][-1]["action"])
        ada, bob = (bob, ada) if (await ada.state(match))["table"]["dice"] == [] else (ada, bob)
    assert (await (await bob.socket()).subscribe(match))["state"]["seq"] > events[-1]["seq"] + 3

    await nodes[1].stop()
    answer = await ada.request("POST", f"/v1/matches/{match}/actions", {"action": ROLL})
    assert refusal(answer) == (503, "unavailable")
    assert answer.headers["retry-after"] == "1"
    assert answer.headers["access-control-allow-origin"] == "*"


async def test_bodies_that_the_nodes_refuse_do_not_make_the_proxy_give_up_on_them(proxy):
    for size in (65_537, 2**20) * 50:
        refused = await proxy.nobody.refused("POST", "/v1/guests", content=b" " * size)
        assert refused == (413, "too_large")


async def test_the_proxy_hides_metrics_bounds_bodies_and_believes_no_claimed_address(proxy):
    assert refusal(await proxy.http.get("/metrics")) == (404, "not_found")
    for size in (65_537, 2**20 + 1):
        refused = await proxy.nobody.refused("POST", "/v1/guests", content=b" " * size)
        assert refused == (413, "too_large")

    claims = [{"X-Forwarded-For": f"198.51.100.{number}"} for number in range(7)]
    answers = [await proxy.nobody.request("POST", "/v1/guests", {}, headers=h) for h in claims]
    assert [answer.status_code for answer in answers] == [201] * 6 + [429]


async def test_curls_offer_of_http2_loses_no_body_with_or_without_the_proxy(proxy, nodes):
    curl = [require_program("curl", package="curl"), "-s", "--noproxy", "*", "--http2"]
    for site, name in ((proxy, b'"name":"Ada"'), (nodes[0], b'"name":"Ben"')):
        command = [*curl, "-d", b"{%s}" % name, f"{site.url}/v1/guests"]
        assert name in await asyncio.to_thread(subprocess.check_output, command)


@pytest.mark.parametrize("public_url", ["https://club.example/dice/"])
async def test_under_a_path_everything_stays_under_it(proxy, visit):  # noqa: F811
    hall, asked = f"{proxy.url}/dice", []
    page = await visit("about:blank")
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws:", "http:")))
    await page.goto(f"{hall}/stats/")
    await follow(page, "Play")
    await page.get_by_role("radio", name="Solo").check()
    await button(page, "Play").click()
    await shows(page, "Round 1 of 13")
    await page.reload()
    await play_by_keyboard(page)
    await expect(button(page, "Dice verified")).to_be_visible()
    assert page.url == f"{hall}/m/{match_of(page)}"
    links = await page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")
    assert f"{hall}/v1/ws" in asked
    assert [url for url in asked + links if not url.startswith(f"{hall}/")] == []

    async with Client(hall) as client:
        assert (await client.matches.get(match_of(page))).status == "finished"
    assert (await proxy.http.get("/dice/v1/openapi.json")).json()["servers"] == [{"url": "/dice"}]
    assert (await proxy.http.get("/dice/metrics")).status_code == 404
