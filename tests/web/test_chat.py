"""A table's chat, on a phone with a poor connection."""

import asyncio

from playwright.async_api import expect

from tests.support.browsers import PHONE, button, shows
from tests.support.wire import ROLL


async def test_chat_covers_nothing_and_each_line_is_sent_once_and_whole(server, visit):
    match, ada, bob = await server.table()
    path = f"/v1/matches/{match}/chat"
    await ada.act(match, ROLL)
    page = await visit(f"{server.url}/m/{match}", ada, **PHONE)
    box, lines = page.get_by_label("Message"), page.get_by_role("log", name="Chat").locator("p")

    async def say(text):
        await box.fill(text)
        await box.press("Enter")

    await expect(page.locator(".plaque .here")).to_have_count(1)  # the socket is listening
    for text in ("One", "Two", "Three"):
        await bob.post(path, {"text": text})
    await button(page, "Chat 3 unread").tap()
    await expect(page.locator(".toast")).to_have_count(0)
    await expect(lines.last).to_be_in_viewport()
    await expect(button(page, "Chat")).to_be_attached()

    slow = asyncio.Event()

    async def lose_the_answer(route):
        await slow.wait()
        await route.fetch()
        await route.abort()

    await page.route("**/chat", lose_the_answer, times=1)
    await say("First")
    await say("Second")
    await box.fill("Half a thou")
    await expect(page.locator(".unsent p")).to_have_text(["Sending… First", "Sending… Second"])
    slow.set()
    await expect(page.locator(".unsent p")).to_have_count(0)
    said = ["One", "Two", "Three", "First", "Second"]
    assert [line["text"] for line in (await ada.get(path))["messages"]] == said
    await expect(lines).to_contain_text(said)
    await expect(box).to_have_value("Half a thou")

    await say("🎲" * 501)
    await shows(page, "Take out 1.")
    await say("🎲" * 500)
    await expect(lines.last).to_contain_text("🎲" * 500)

    refusal = {"code": "forbidden", "detail": "Not here."}
    await page.route("**/chat", lambda route: route.fulfill(status=403, json=refusal), times=1)
    await say("Refused")
    await shows(page, "Not here.")
    await expect(box).to_have_value("Refused")

    def never_send(route):
        return route.abort() if route.request.method == "POST" else route.continue_()

    await page.route("**/chat", never_send)
    await say("Cut off")
    await box.fill("and more")
    await page.reload()
    await expect(box).to_have_value("Cut off and more")
    await expect(lines).to_have_count(6)
