"""The inbox, push and webhooks, as a player meets them."""

import asyncio
import json
import re
from itertools import count

import pytest
from playwright.async_api import expect

from tests.support.browsers import (
    CLUB,
    PHONE,
    accessibility_faults,
    button,
    follow,
    go,
    shows,
)
from tests.support.receivers import LOOPBACK, Browser, listen  # noqa: F401
from tests.support.wire import OPEN, RESIGN, eventually, start_match

# Subscribing is the one step that needs the browser maker's service, so the test stands in for it.
PUSH_SERVICE = """(given) => {
  const unsubscribe = async () => delete localStorage.vapid;
  const subscription = { ...given, toJSON: () => given, unsubscribe };
  PushManager.prototype.getSubscription = async () => (localStorage.vapid ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.vapid = applicationServerKey;
    return subscription;
  };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data])"""


async def test_a_player_who_comes_back_is_shown_what_was_missed(serve, visit, listen):  # noqa: F811
    server, receiver = await serve(webhook_networks=LOOPBACK), await listen()
    ada, bo = await server.register("Ada"), await server.guest("<b>Bo</b>")
    await ada.create("farkle", [OPEN])
    await server.pass_time(server.settings.waiting_seconds + 1)
    declined = (await ada.create("farkle", [{"kind": "invite", "account_id": bo.id}]))["id"]
    await bo.post(f"/v1/matches/{declined}/decline")
    ended = await start_match([ada, bo], "farkle", visibility="public")
    await bo.act(ended, RESIGN)

    page = await visit(server.url.replace("127.0.0.1", CLUB) + "/rules", ada, **PHONE)
    await shows(page, "Your Farkle match with <b>Bo</b> has ended. You won.")
    await expect(page).to_have_title(re.compile(r"^\(4\) [^(]+$"))
    await go(page, f"/m/{ended}")
    await follow(page, "Inbox, 2 unread")
    await shows(page, "Your Farkle match expired before it began.")
    await shows(page, "The invitation to your Farkle match with <b>Bo</b> was declined.")
    await expect(page.get_by_text("New", exact=True)).to_have_count(2)
    await expect(page).to_have_title("Inbox · Dicehall")
    assert await accessibility_faults(page) == []

    await follow(page, "Recent results")
    await shows(page, "Ada 0 (won) · <b>Bo</b> 0")
    await ada.act(await start_match([bo, ada], "farkle", visibility="public"), RESIGN)
    await shows(page, "<b>Bo</b> 0 (won) · Ada 0")
    await expect(page).to_have_title("(2) Recent results · Dicehall")

    await page.goto(page.url.replace("/results", "/inbox/settings"))
    await shows(page, "only on a site that is served over HTTPS")
    await page.get_by_label("Address").fill("http://127.0.0.2/")
    await button(page, "Add webhook").click()
    await shows(page, "private, loopback or link-local")
    await page.get_by_label("Address").fill(receiver.url)
    await page.get_by_text("JSON for a program").click()
    await button(page, "Add webhook").dblclick()
    await expect(page.get_by_label("Secret", exact=True)).to_have_value(re.compile("^whsec_"))
    await page.keyboard.press("Escape")
    receiver.status = 410
    await button(page, "Test").click()
    await shows(page, "It answered with the status 410.")
    assert await accessibility_faults(page) == []

    settings = {"name": "Cup", "game": "farkle", "format": "swiss"}
    cup = (await ada.post("/v1/tournaments", settings))["id"]
    receiver.status = 200
    await go(page, f"/t/{cup}/console/webhooks")
    await page.get_by_label("Address").fill(receiver.url)
    await button(page, "Add webhook").click()
    await button(page, "Delete").click()
    await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    await shows(page, "There are none.")


@pytest.mark.whole_browser
async def test_a_push_reaches_the_service_worker_and_is_shown(serve, visit, listen):  # noqa: F811
    server = await serve(webhook_networks=LOOPBACK)
    ada, bo, service, browser = (
        await server.guest(),
        await server.guest("Bo"),
        await listen(),
        Browser(),
    )
    page = await visit(f"{server.url}/inbox/settings", ada, permissions=["notifications"])
    subscription = json.dumps({"endpoint": service.url, "keys": browser.keys})
    await page.evaluate(f"({PUSH_SERVICE})({subscription})")
    await page.get_by_label("A match is ready").uncheck()
    await button(page, "Notify this device").click()
    await shows(page, "This device")

    async def saved():
        settings = await ada.get("/v1/me/push")
        return not all(each["on"] for each in settings["kinds"]) and settings

    settings = await eventually(saved)
    assert await page.evaluate("localStorage.vapid") == settings["public_key"]
    assert [each["kind"] for each in settings["kinds"] if not each["on"]] == ["match_ready"]

    tools, found = await page.context.new_cdp_session(page), []
    manifest = await tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], f"{server.url}/")
    faults = (await tools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    await tools.send("ServiceWorker.enable")
    (registration, *_) = await eventually(lambda: found)

    match = await start_match([ada, bo], "farkle")
    await server.pass_time(3)
    push = {"origin": server.url, "registrationId": registration["registrationId"]}
    push["data"] = json.dumps(browser.decrypt(await service.next()))

    pauses = count(0.3, 0.3)

    async def deliver():
        # Chromium forgets a notification if it is listed in the instant before it is displayed.
        await tools.send("ServiceWorker.deliverPushMessage", push)
        await asyncio.sleep(next(pauses))
        return await page.evaluate(SHOWN)

    shown = ["Dicehall", "It is your turn in your Farkle match with Bo.", f"{server.url}/m/{match}"]
    assert await eventually(deliver) == [shown]

    await button(page, "Stop").click()
    await shows(page, "No device is being notified.")
    assert await page.evaluate("localStorage.vapid") is None
