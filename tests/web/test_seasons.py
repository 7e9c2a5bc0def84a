"""A season on a phone, from its list of members to its second event."""

from playwright.async_api import expect

from tests.support.browsers import PHONE, accessibility_faults, button, follow, go, shows
from tests.support.tournaments import Cup
from tests.support.workbooks import workbook


async def check(page):
    assert await accessibility_faults(page) == []


async def test_an_organiser_runs_a_season_on_a_phone(server, visit):
    organiser = await server.guest("Olga")
    page = await visit(f"{server.url}/seasons", organiser, **PHONE)
    await button(page, "Organise a season").click()
    await page.get_by_label("Name").fill("Winter <i>league</i>")
    await page.get_by_label("Points for each place").fill("10, 6, 3")
    await check(page)
    await button(page, "Create the season").dblclick()
    await button(page, "Add members").click()
    await page.get_by_label("Names").fill("1. Ada\n2. <b>Ben</b>")
    await button(page, "Add them").click()
    await shows(page, "<b>Ben</b>")
    await check(page)
    season = page.url.removesuffix("/members")
    assert len((await organiser.get("/v1/me/seasons"))["seasons"]) == 1

    await follow(page, "On to the first event")
    await button(page, "First event").click()
    await button(page, "Create the tournament").click()
    await page.wait_for_url("**/console")
    cup = Cup(organiser, {"id": page.url.split("/")[-2]})
    await button(page, "Import a list").click()
    book = workbook(List=[["Who", "With", "Elo"], ["Cleo Park", "Dan Roe", 1840]])
    file = {"name": "list.xlsx", "mimeType": "application/octet-stream", "buffer": book}
    await page.locator("input[type=file]").set_input_files(file)
    await shows(page, "It is not clear which column holds the names")
    await page.locator("[name=name_column]").select_option(label="With")
    await expect(page.locator(".preview tbody td")).to_have_text(["3", "Dan Roe", "1840"])
    await check(page)
    await button(page, "Import 1 entry").click()
    await shows(page, "Imported 1 entry.")

    await organiser.patch(cup.path, {"online": False, "format": "tables", "rounds": 1})
    cup.ids = {entry["name"]: entry["id"] for entry in await cup.all("entries")}
    await cup.post("start")
    public = await visit(season, **PHONE)
    await shows(public, "The table begins when the first event has finished.")
    await cup.result(totals={"Ada": 5, "<b>Ben</b>": 9, "Dan Roe": 1})
    await expect(public.locator("tbody bdi")).to_have_text(["<b>Ben</b>", "Ada", "Dan Roe"])
    await expect(public.locator("tbody strong")).to_have_text(["10", "6", "3"])
    await expect(public.get_by_role("link", name="Settings", exact=True)).to_have_count(0)
    await check(public)

    await go(page, f"{season}/events")
    await check(page)
    await button(page, "Next event").click()
    await button(page, "Create the event").click()
    await page.wait_for_url("**/console")
    await page.reload()
    await shows(page, "Dan Roe")
