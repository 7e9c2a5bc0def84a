"""The views that other sites may frame, and the previews of shared links."""

import asyncio
import re
from html import unescape

import pytest
from playwright.async_api import expect

from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, ROLL

NAME = '"><b>Ada {name}'


@pytest.fixture
async def other_site():
    """`await other_site(*addresses)` is the address of a page elsewhere that frames them."""
    servers = []

    async def publish(*addresses):
        page = "".join(
            f'<iframe src="{each}" width="360" height="700"></iframe>' for each in addresses
        )

        async def answer(reader, writer):
            await reader.read(65_536)
            writer.write(f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{page}".encode())
            writer.close()

        servers.append(await asyncio.start_server(answer, "127.0.0.1", 0))
        return f"http://127.0.0.1:{servers[-1].sockets[0].getsockname()[1]}/"

    yield publish
    for server in servers:
        server.close()


async def test_another_site_shows_a_match_a_player_and_standings_as_they_change(
    server, visit, other_site
):
    ada = await server.guest(NAME)
    match = (await ada.create("poker_dice"))["id"]
    hidden = (await ada.create("farkle", visibility="private"))["id"]
    cup = await Cup.offline(server, "round_robin", ["Bo", "Cy"])
    paths = [f"m/{match}", f"players/{ada.id}", f"t/{cup.id}", f"m/{hidden}"]
    page = await visit(await other_site(*(f"{server.url}/embed/{path}" for path in paths)), ada)
    table, player, standings, private = (page.frame_locator("iframe").nth(n) for n in range(4))

    await expect(table.locator(".plaques")).to_contain_text(NAME)
    await ada.act(match, ROLL)
    await expect(table.locator(".caption")).to_contain_text(f"{NAME} rolled")
    await expect(table.locator("button:enabled:not([aria-disabled=true])")).to_have_count(0)
    await expect(private.get_by_role("heading")).to_have_text("Nothing here")

    await expect(player.get_by_role("heading")).to_contain_text("not playing in public")
    await ada.create("farkle", visibility="public")
    await expect(player.get_by_role("heading", level=1)).to_have_text("Farkle")

    await expect(standings.locator("tbody tr").first).to_contain_text("Bo")
    [pairing] = await cup.all("pairings")
    result = {"winners": [cup.ids["Cy"]]}
    await cup.organiser.put(f"{cup.path}/pairings/{pairing['id']}/result", result)
    await expect(standings.locator("tbody tr").first).to_contain_text("Cy")


async def preview_of(server, path):
    text = (await server.http.get(path)).text
    assert "<b>" not in text
    fields = re.findall(r'property="og:(\w+)" content="([^"]*)"', text)
    return {field: unescape(content) for field, content in fields}


async def test_a_shared_link_has_a_preview_that_names_what_anyone_may_see(serve):
    server = await serve(name="The <b>Oak")
    ada, bo = await server.guest(NAME), await server.guest("Bo")
    match = (await ada.create("farkle", [{"kind": "open"}]))["id"]
    assert (await preview_of(server, f"/m/{match}"))["title"] == f"Farkle with {NAME}"
    await bo.post(f"/v1/matches/{match}/join")
    await bo.act(match, RESIGN)
    assert await preview_of(server, f"/m/{match}/review") == {
        "title": f"Farkle: {NAME} v Bo",
        "site_name": "The <b>Oak",
        "description": "It ended 0 – 0.",
    }
    cup = await Cup.new(server, name="Friday")
    assert (await preview_of(server, f"/t/{cup.id}"))["title"] == "Friday"

    private = (await ada.create("farkle", visibility="private"))["id"]
    for path in (f"/m/{private}", "/m/nothing", "/m/%00", "/stats"):
        assert (await preview_of(server, path))["title"] == "The <b>Oak"
    await server.stop()
    closed = await serve(members_only=True)
    assert (await preview_of(closed, f"/m/{match}"))["title"] == "Dicehall"
