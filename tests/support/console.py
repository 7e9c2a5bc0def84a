"""The things that an organiser and an entrant do on a tournament's pages."""

import re

from playwright.async_api import expect

from tests.support.browsers import button
from tests.support.tournaments import Cup


async def in_dialog(page, name):
    await button(page.get_by_role("dialog"), name).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def new_event(visit, server, name, format, *, real_dice=True):
    """An organiser, and their page with the settings form begun."""
    organiser = await server.guest("Olga")
    page = await visit(f"{server.url}/tournaments/new", organiser)
    await page.get_by_label("Name", exact=True).fill(name)
    await page.get_by_role("combobox", name="Game").select_option("farkle")
    await page.get_by_role("combobox", name="Format").select_option(format)
    await page.get_by_label("Played").select_option("false" if real_dice else "true")
    return organiser, page


async def create(organiser, page, label="Create the tournament"):
    await button(page, label).click()
    await page.wait_for_url("**/console")
    return Cup(organiser, {"id": page.url.split("/")[-2]})


async def start(page):
    await button(page, "Start the tournament").click()
    await in_dialog(page, "Start")


async def manage(page, name, choice):
    await button(page.locator("li", has_text=name), "Manage").click()
    await button(page.get_by_role("dialog"), choice).click()


def table_of(page, name):
    return page.locator(".pairing", has=page.get_by_text(name, exact=True))


async def more(page, name, choice):
    await button(table_of(page, name), "More").click()
    await button(page.get_by_role("dialog"), choice).click()


async def fill_totals(page, totals):
    for name, total in totals.items():
        await page.get_by_label(f"Total of {name}").fill(str(total))


async def enter_totals(page, totals):
    """Open the result form of the table of the first who is named, and type into it."""
    opens = re.compile("Enter result|Correct|Decide")
    await table_of(page, next(iter(totals))).get_by_role("button", name=opens).click()
    await fill_totals(page, totals)


async def agree_and_save(page, warning):
    await button(page, "Save the result").click()
    await expect(page.get_by_role("dialog").locator("[role=alert] .notice")).to_contain_text(
        [warning]
    )
    await page.get_by_label("I have read this").check()
    await in_dialog(page, "Save the result")
