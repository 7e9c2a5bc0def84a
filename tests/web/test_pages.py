"""The pages around the table."""

import json

from playwright.async_api import expect

from tests.support.browsers import button, follow, shows
from tests.support.wire import (
    OPEN,
    PASSWORD,
    RESIGN,
    Player,
    play_out,
)


async def test_a_guest_registers_makes_a_token_and_leaves(server, visit):
    guest, _ = await server.guest(), await server.register("Taken")
    page = await visit(f"{server.url}/account", guest)
    joining = page.locator(".card", has_text="Create an account")
    await joining.get_by_label("Name").fill("TAKEN")
    await joining.get_by_label("Password").fill(PASSWORD)
    await button(page, "Create account").click()
    await expect(joining.get_by_role("alert")).to_contain_text("has that name already")
    await joining.get_by_label("Name").fill("Ada")
    await button(page, "Create account").click()

    await shows(page, "Your account.")
    await page.get_by_label("Token name").fill("my bot")
    await button(page, "Create token").click()
    bot = Player(server, await page.get_by_label("Token", exact=True).input_value())
    assert (await bot.get("/v1/me"))["id"] == guest.id
    await page.keyboard.press("Escape")
    await button(page, "Revoke").click()
    await button(page.get_by_role("dialog"), "Revoke").click()
    await shows(page, "A token lets a bot")
    assert await bot.refused("GET", "/v1/me") == (401, "unauthenticated")

    await button(page, "Sign out").click()
    await shows(page, "You need none to play.")
    returning = page.locator(".card", has_text="Welcome back")
    await returning.get_by_label("Name").fill("ada")
    await returning.get_by_label("Password").fill(PASSWORD)
    await button(page, "Sign in").click()
    async with page.expect_download() as saved:
        await button(page, "Download my data").click()
    assert json.loads((await (await saved.value).path()).read_text())["account"]["name"] == "Ada"

    elsewhere = await server.log_in("Ada")
    await elsewhere.put("/v1/me/password", {"old_password": PASSWORD, "password": "another one"})
    await shows(page, "You have been signed out.")


async def test_invitations_and_the_lobby_are_live_and_a_sitting_starts_at_zero(server, visit):
    ada, bob = await server.guest("Ada"), await server.guest("Bob")
    await play_out((await ada.create())["id"], ada)
    page = await visit(f"{server.url}/stats", ada)
    for period, played in (("This sitting", "0"), ("All time", "1")):
        figures = page.locator(".card", has=page.get_by_role("heading", name=period)).locator("dd")
        await expect(figures.first).to_have_text(played)

    await follow(page, "Play")
    await shows(page, "Nobody is waiting.")
    table = await bob.create("farkle", [OPEN], visibility="public")
    await expect(button(page, "Join")).to_be_visible()
    await bob.act(table["id"], RESIGN)
    await shows(page, "Nobody is waiting.")
    invitation = await bob.create("farkle", [{"kind": "invite", "account_id": ada.id}])
    await button(page, "Accept").click()
    await shows(page, "Race to 10,000")
    assert (await bob.state(invitation["id"]))["status"] == "playing"

    await follow(page, "Bob")
    await follow(page, "Invite to a match")
    await button(page, "Set the table").click()
    await shows(page, "Waiting for Bob to accept.")
    assert len((await bob.get("/v1/me/invitations"))["matches"]) == 1
