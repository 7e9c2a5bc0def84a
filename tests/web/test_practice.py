"""From the statistics page to practice, on a phone."""

from playwright.async_api import expect

from tests.support.browsers import PHONE, accessibility_faults, button, follow, go, shows
from tests.support.practice import play_badly
from tests.support.servers import FixedChance


async def check(page):
    assert await accessibility_faults(page) == []


async def test_a_player_sees_their_trends_and_practises_their_mistakes(serve, visit):
    server = await serve(FixedChance())
    ada = await server.guest()
    for turns in (1, 2, 3, 4):
        await play_badly(ada, turns=turns)
    farkle = await play_badly(ada, "farkle", turns=6)
    page = await visit(f"{server.url}/stats", ada, **PHONE)
    await expect(page.get_by_role("img", name="over 4 matches")).to_have_count(3)
    await shows(page, "Scoring too soon")
    await expect(page.locator(".reviewing")).to_be_hidden()
    await check(page)
    assert (await ada.get("/v1/me/trends/farkle"))["waiting"] == 1

    await follow(page, "Practise these")
    worst = (await ada.get("/v1/me/practice"))["positions"][0]
    decisions = (await ada.get(f"/v1/matches/{worst['match']}/analysis"))["decisions"]
    made = next(each["made"] for each in decisions if each["seq"] == worst["seq"])
    await page.locator(f".box[data-key={made['category']}]").dblclick()
    await shows(page, "Missed: that costs")
    await expect(page.locator(".remarks tr.mine")).to_contain_text("In the match")
    await check(page)
    await button(page, "Next position").click()
    await expect(page.locator(".remarks")).to_be_hidden()
    assert (await ada.get("/v1/me/practice"))["later"] == 1
    await server.pass_time(600)
    await page.reload()
    await shows(page, "You missed this one before")

    await go(page, f"/practice?match={farkle}")
    await shows(page, "Choose again")
    listed = (await ada.get("/v1/me/practice", match=farkle))["positions"]
    decisions = (await ada.get(f"/v1/matches/{farkle}/analysis"))["decisions"]
    for position in listed:
        best = next(d["judgement"]["best"] for d in decisions if d["seq"] == position["seq"])
        await expect(
            page.locator(f".felt[data-yours][data-seq='{position['seq'] - 1}']")
        ).to_be_visible()
        for at in best["hold"]:
            if await page.locator(".tray .die").nth(at).get_attribute("aria-pressed") != "true":
                await page.keyboard.press(str(at + 1))
        await page.keyboard.press(best["type"][0])
        await shows(page, "Right: that is the best move.")
        await button(page, "Next position").click()
    await shows(page, f"You got {len(listed)} of {len(listed)} right.")

    await go(page, f"/practice?match={(await ada.create())['id']}")
    await shows(page, "A match can be practised once it has ended.")
