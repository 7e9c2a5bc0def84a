"""Finding a match: the home page, the search for a stranger, the waiting room and the rematch."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import accessibility_faults, box_of, button, follow, go, shows
from tests.support.online import IDLE, POKER, members
from tests.support.wire import OPEN, ROLL, eventually, quick_move, start_match

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
HOUR = {"turn_seconds": 3600}


async def test_the_home_page_is_live_and_a_search_is_never_out_of_sight(server, visit):
    ada, bo, rollo = await members(server, "Ada", "Bartholomew Featherstonehaugh", "Rollo")
    await rollo.patch("/v1/me", {"bot": True})
    await rollo.socket()
    oldest = await start_match([bo, ada], clock=HOUR)
    for _ in range(20):
        await start_match([bo, ada])
    page = await visit(server.url, ada, **SMALL_PHONE)
    lines = page.locator(".yours li")
    await expect(lines).to_have_count(21)
    await expect(page.locator(".yours").get_by_text("Your turn")).to_have_count(0)
    await bo.act(oldest, quick_move((await bo.act(oldest, ROLL))["state"]))
    await expect(lines.first).to_contain_text(re.compile(r"Your turn(59:\d\d|1h 0m) left"))
    assert (await box_of(lines.first.locator(".grow")))["width"] > 250
    assert await accessibility_faults(page) == []

    await follow(page, "Challenge")
    await button(page, "Set the table").click()
    await shows(page, "Waiting for Rollo to accept.")
    await shows(page, "The table is kept until")

    async def search():
        await go(page, "/")
        await page.get_by_role("radio", name="Stranger").check()
        await button(page, "Find a match").click()

    await search()
    await button(page, "Stop looking").click()
    await shows(page, "The search for an opponent has ended.")
    assert await ada.get("/v1/queue") == IDLE
    await search()
    await shows(page, "Looking for an opponent")
    await page.goto(f"{server.url}/rules")
    await shows(page, "Looking for an opponent at Poker Dice")
    await server.restart()
    await eventually(lambda: server.hall.is_connected(ada.id))
    await expect(button(page, "Stop looking")).to_be_visible()

    reads = asyncio.Queue()
    await page.route("**/presence", lambda route: reads.put_nowait(route))
    match = (await bo.post("/v1/queue", POKER))["match"]
    await page.wait_for_url(f"**/m/{match}")
    read, seats = await reads.get(), page.locator(".plaques")
    await expect(seats).to_contain_text("Away")
    await (await bo.socket()).subscribe(match)
    await expect(seats).not_to_contain_text("Away")
    async with page.expect_request_finished(lambda request: request == read.request):
        await read.fulfill(json={"present": [False, False], "spectators": 0})
    await page.evaluate("new Promise(requestAnimationFrame)")
    assert "Away" not in await seats.inner_text()
    await expect(button(page, "Stop looking")).to_have_count(0)
    await search()
    await shows(page, "Your Poker Dice match against a stranger is still being played.")


async def test_a_newcomer_sees_the_opponents_and_the_whole_of_play_and_gets_a_rated_seat(
    server, visit
):
    (ada,) = await members(server, "Ada")
    match = (await ada.create("farkle", [OPEN], rated=True, clock={"turn_seconds": 60}))["id"]
    page = await visit(server.url, **SMALL_PHONE)
    await shows(page, "You start with 13 of these")
    await shows(page, "The computer")
    play, menu = await box_of(button(page, "Play")), await box_of(page.locator(".menu"))
    assert play["y"] + play["height"] <= menu["y"]

    await go(page, f"/m/{match}")
    await button(page, "Take a seat").click()
    sign_up = page.get_by_role("dialog")
    await sign_up.get_by_label("Name").first.fill("Newcomer")
    await sign_up.get_by_label("Password").first.fill("six dice, no luck")
    await page.keyboard.press("Enter")
    await shows(page, "The clock waits until everyone is here")
    assert (await ada.state(match))["seats"][1]["name"] == "Newcomer"
    await expect(page.get_by_text("The clock waits")).to_have_count(0)


async def test_from_the_waiting_room_to_a_claim_and_a_rematch(server, visit):
    ada, bo, cy = [await server.guest(name) for name in ("Ada", "Bo", "Cy")]
    invited = [{"kind": "invite", "account_id": each.id} for each in (bo, cy)]
    match = (await ada.create("farkle", invited, visibility="private"))["id"]
    page = await visit(f"{server.url}/m/{match}", ada, **SMALL_PHONE)
    await shows(page, "Waiting for Bo and Cy to accept.")
    await expect(button(page, "Share")).to_have_count(0)
    await bo.join(match)
    await shows(page, "Waiting for Cy to accept.")

    async def sit_down_first(route):
        await cy.join(match)
        await route.continue_()

    await page.route("**/cancel", sit_down_first)
    await button(page, "Cancel the match").click()
    await shows(page, "Too late to cancel")
    assert not any(seat["left"] for seat in (await ada.state(match))["seats"])

    match = await start_match([bo, ada], clock={"turn_seconds": 60})
    await go(page, f"/m/{match}")
    await server.pass_time(61)
    await button(page, "Claim the win").click()
    await shows(page, "You win!")

    offer = await bo.post(f"/v1/matches/{match}/rematch")
    await page.reload()
    await shows(page, "You are offered a rematch.")
    await bo.post(f"/v1/matches/{offer['id']}/cancel")
    await expect(button(page, "Rematch")).to_be_visible()
    spectator = await visit(f"{server.url}/m/{match}")
    offer = await bo.post(f"/v1/matches/{match}/rematch")
    await button(page, "Accept the rematch").click()
    await follow(spectator, "Watch the rematch")
    for each in (page, spectator):
        await each.wait_for_url(f"**/m/{offer['id']}")

    await bo.post("/v1/me/deletion", {})
    await go(page, f"/m/{match}")
    await shows(page, "One of the players no longer has an account.")
    await expect(button(page, "Rematch")).to_have_count(0)
