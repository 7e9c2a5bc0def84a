"""Keeping the score of a game with real dice."""

from playwright.async_api import expect

from tests.support.browsers import PHONE, accessibility_faults, button, follow, go, shows
from tests.support.console import in_dialog
from tests.support.tournaments import Cup


async def one_table(server, players, format="swiss", **settings):
    cup = await Cup.new(server, format, online=False, reporting="players", **settings)
    for player in players:
        await cup.enter(player)
    await cup.post("start")
    return cup


async def shows_totals(page, totals):
    for name, total in totals.items():
        await expect(page.locator(".figure", has_text=name).locator("dd")).to_have_text(total)


async def reported(cup):
    (report,) = (await cup.pairing("Ada"))["reports"]
    return {name: report["totals"][id] for name, id in cup.ids.items()}


async def test_the_pad_adds_up_survives_a_reload_and_fills_in_the_report(server, visit):
    players = [await server.guest("Ada"), await server.guest("Ben")]
    options = {"penalty": 500, "entry": 500, "target": 1000}
    cup = await one_table(server, players, "single_elimination", options=options)
    page = await visit(f"{server.url}/t/{cup.id}", players[0], **PHONE)
    await follow(page, "Score pad")

    async def bank(points):
        await page.get_by_label("Points").fill(str(points))
        await button(page, "Bank").click()

    await bank(350)  # too little for a first bank
    await bank(600)
    await button(page, "Farkle").dblclick()
    await bank(350)
    await button(page, "Farkle").click()
    await bank(5000)
    await button(page, "Undo").click()
    await page.reload()
    await shows_totals(page, {"Ada": "950", "Ben": "0"})
    await bank(50)
    await button(page, "Farkle").click()
    await shows(page, "Ada reached 1,000.")
    await shows_totals(page, {"Ada": "1,000", "Ben": "\N{MINUS SIGN}500"})
    assert await accessibility_faults(page) == []
    await button(page, "Fill in the report").click()
    await in_dialog(page, "Send the report")
    await shows(page, "Another player at the table must confirm it.")
    assert await reported(cup) == {"Ada": 1000, "Ben": -500}

    # A sheet, with its bonuses, over two games.
    players.append(await server.guest("Cy"))
    settings = {"game": "poker_dice_bonus", "games_per_round": 2, "table_size": 3}
    cup = await one_table(server, players, "tables", **settings)
    await go(page, f"/t/{cup.id}")
    await follow(page, "Score pad")
    await page.get_by_role("radio", name="Ada").check()
    for box, points in {"Fours": 16, "Fives": 20, "Sixes": 24}.items():
        await page.get_by_label(box).fill(str(points))
    await page.get_by_label("Threes").fill("4")  # which no dice can make
    await shows_totals(page, {"Ada": "60"})
    await page.get_by_label("Threes").fill("3")
    await shows_totals(page, {"Ada": "98"})
    await page.get_by_label("how often").fill("2")
    assert await accessibility_faults(page) == []
    await button(page, "Next game").click()
    await page.get_by_role("radio", name="Ben").check()
    await page.get_by_label("Chance").fill("22")
    await page.reload()
    await shows(page, "Game 2")
    await button(page, "Fill in the report").click()
    await in_dialog(page, "Send the report")
    assert await reported(cup) == {"Ada": 298, "Ben": 22, "Cy": 0}
