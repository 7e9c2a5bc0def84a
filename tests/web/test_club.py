"""A members-only club in a browser: coming in, reporting and moderating."""

from playwright.async_api import expect

from dicehall.moderation import invitations
from dicehall.moderation.log import Act
from tests.support.browsers import PHONE, accessibility_faults, arrived, button, follow, go, shows
from tests.support.online import POKER, appoint
from tests.support.wire import PASSWORD, RESIGN


async def submit(page, label, /, **values):
    form = page.locator("form").filter(has=button(page, label)).last
    for name, value in values.items():
        await form.locator(f"[name={name}]").fill(value)
    await form.get_by_role("button", name=label, exact=True).click()
    return form


async def test_a_members_only_club_from_invitation_to_ban(serve, visit):
    hall = {"name": "The Thursday Evening <Dice> Club", "welcome": "Mind the step."}
    server = await serve(members_only=True, registration="invite", **hall)
    first = await server.db.write(lambda conn: invitations.issue(Act(conn, server.clock()), 1, 1))
    body = {"name": "Mo", "password": PASSWORD, "invitation": first["code"]}
    await server.nobody.post("/v1/accounts", body)
    mo = await appoint(server, await server.log_in("Mo"))
    desk = await visit(f"{server.url}/moderation/invitations", mo)
    await button(desk, "Make a link").click()
    link = await desk.get_by_role("textbox", name="Link").input_value()

    page = await visit(f"{server.url}/leaderboards", **PHONE)
    await shows(page, "This hall is for its members.")
    await shows(page, "Mind the step.")
    await expect(page).to_have_title(f"Welcome · {hall['name']}")
    await expect(page.locator(".brand")).to_have_text(hall["name"])
    assert await accessibility_faults(page) == []
    await go(page, link)
    form = await submit(page, "Create account", name="M\u043e", password=PASSWORD)
    await expect(form.locator(".field").first).to_contain_text("looks too like")
    await submit(page, "Create account", name="Rudy")
    await expect(page.locator(".who")).to_have_text("Rudy")

    await go(page, "/account")
    for scope in ("Read", "Play"):
        await page.get_by_role("checkbox", name=scope).uncheck()
    form = await submit(page, "Create token", label="Mine")
    await expect(form.locator("fieldset").get_by_role("alert")).to_have_text("Choose at least one.")
    await go(page, f"/players/{mo.id}")
    await button(page, "Report this name").click()
    await submit(page, "Send report", reason="<b>Too short</b>")
    await shows(page, "The moderators have your report.")

    await go(desk, "/moderation")
    await shows(desk, "<b>Too short</b>")
    assert await accessibility_faults(desk) == []
    await follow(desk, "Rudy")
    await button(desk, "Issue a password-reset link").click()
    await submit(desk, "Issue a password-reset link")
    await go(page, await desk.get_by_role("textbox", name="Link").input_value())
    await submit(page, "Set password", password="a better one")
    await shows(page, "Your password is set")
    await button(desk, "Close").click()
    await button(desk, "Ban").click()
    await submit(desk, "Ban", reason="Spite")
    await shows(page, "This account has been banned")
    await expect(page.locator(".who")).to_have_text("Sign in")
    await expect(page.locator(".banner")).to_be_empty()
    await follow(desk, "Log")
    await shows(desk, "Spite")

    event = await mo.post("/v1/tournaments", {**POKER, "name": "Open night", "format": "swiss"})
    home = f"/v1/tournaments/{event['id']}"
    entry = await mo.post(f"{home}/entries", {"name": "Cy"})
    await mo.post(f"{home}/entries")
    await go(page, entry["claim_url"])
    await button(page, "Play as Cy").click()
    await page.wait_for_url(f"**/t/{event['id']}")
    await arrived(page)
    await mo.post(f"{home}/start")
    await page.locator(".call").get_by_role("link", name="Go to the table").click()
    await expect(page.locator(".felt")).to_be_visible()
    await go(page, "/")
    await shows(page, "you can take part in these alone")
    await submit(page, "Sign in", name="Mo", password=PASSWORD)
    await follow(page, "Go to the match")
    await expect(page.locator(".felt")).to_be_visible()
    await expect(page.locator(".who")).to_contain_text("Guest")


async def test_a_hall_without_guests_asks_for_an_account_and_then_goes_on(serve, visit):
    server = await serve(no_guests=True)
    page = await visit(f"{server.url}/roster")
    await shows(page, "You need an account to do that")
    await submit(page, "Create account", name="Ada", password=PASSWORD)
    await expect(page.get_by_role("heading", level=1)).to_contain_text("oster")


async def test_a_guest_who_has_played_is_asked_to_register(server, visit):
    match, ada, bo = await server.table()
    await bo.act(match, RESIGN)
    page = await visit(f"{server.url}/m/{match}", ada)
    await button(page, "Register").click()
    await submit(page, "Create account", name="Ada", password=PASSWORD)
    await expect(page.get_by_label("Keep your games")).to_have_count(0)
    assert (await server.log_in("Ada")).id == ada.id
