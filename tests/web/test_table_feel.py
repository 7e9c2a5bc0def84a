"""The table under quick hands, on a small screen, and at its notable moments."""

import re
from itertools import count

import pytest
from playwright.async_api import expect

from dicehall.games.dice import draw
from tests.support.browsers import PHONE, button, faces, go, shows, your_turn
from tests.support.servers import FixedChance
from tests.support.wire import PASSWORD, RESIGN, ROLL, start_match

CASUAL = {"kind": "bot", "level": "casual"}
FOUR_AND_A_PAIR = {**ROLL, "salt": "abc"}  # 3 2 2 2 3 2
# As in a browser that does not count taps, and with every tap at the same instant.
COUNT_NO_TAPS = """() => {
  Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => 0 });
}"""


@pytest.fixture
async def server(serve):
    return await serve(chance=FixedChance())


def first_roll(dice, wanted):
    """A roll whose salt gives seat 0 dice that are `wanted`."""
    secret = FixedChance().secret()
    salt = next(salt for salt in map(str, count()) if wanted(draw(secret, 0, salt, 0, dice)))
    return {**ROLL, "salt": salt}


async def rolls(player, match):
    return [event for event in await player.events(match) if event["type"] == "rolled"]


async def test_a_second_press_never_throws_away_a_roll_and_no_key_is_dropped(server, visit):
    ada = await server.guest()
    match = (await ada.create())["id"]
    page = await visit(f"{server.url}/m/{match}", ada, has_touch=True)
    roll = page.locator(".controls .primary")
    await roll.hover()
    for clicks in (1, 2):  # the roll is answered between the two
        await page.mouse.down(click_count=clicks)
        await page.mouse.up(click_count=clicks)
        await shows(page, "Roll (2 left)")
    await expect(page.locator(".felt")).to_have_attribute("data-yours", "")
    assert len(await rolls(ada, match)) == 1

    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("r")
    await shows(page, "Roll (1 left)")
    await expect(page.locator(".box").nth(1)).to_be_focused()
    await page.keyboard.press("Enter")
    await shows(page, "Your turn to roll.")
    for _ in range(2):  # the key is held, so the second is a repeat
        await page.keyboard.down("Enter")
        await shows(page, "Roll (2 left)")
    await page.keyboard.up("Enter")
    await expect(page.locator(".felt")).to_have_attribute("data-yours", "")
    assert len(await rolls(ada, match)) == 3

    # With the page's clock stopped, any pause for the tumble would last for ever.
    await page.evaluate("localStorage['dicehall.preferences'] = '{\"pace\": \"human\"}'")
    await page.emulate_media(reduced_motion="no-preference")
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)
    await page.keyboard.press("r")
    await shows(page, "roll 2")
    await page.keyboard.press("2")
    await expect(page.locator(".die").nth(1)).to_have_attribute("aria-pressed", "true")
    assert len(await rolls(ada, match)) == 4


async def test_notable_dice_and_a_win_each_have_their_moment(server, visit):
    ada, bob = await server.register("Ada"), await server.register("Bob")
    match = await start_match([ada, bob], rated=True, visibility="public")
    page = await visit(f"{server.url}/m/{match}", ada)
    callout = page.locator(".callout")
    await your_turn(page)
    await ada.act(match, first_roll(5, lambda dice: len(set(dice)) == 1))
    await expect(callout).to_have_text("Five alike!")
    await expect(page.get_by_role("log", name="Announcements")).to_contain_text("Five alike!")
    await button(page, "Share").click()
    markup = page.get_by_label("Show it on another site")
    await expect(markup).to_have_value(re.compile(f'<iframe src="{server.url}/embed/m/{match}"'))
    await button(page, "Close").click()
    await page.locator(".box").first.click()
    await expect(callout).to_have_count(0)
    await bob.act(match, ROLL)
    await bob.act(match, RESIGN)
    await expect(page.locator(".trophy")).to_be_visible()
    await server.settle()
    rating = (await ada.get(f"/v1/accounts/{ada.id}"))["ratings"]["poker_dice"]["rating"]
    await shows(page, re.compile(rf"Your rating became {rating:,.0f} \(\+\d+\)"))
    await go(page, f"/players/{bob.id}")
    await expect(page.locator(".past-match .badge")).to_have_text("Resigned")
    ended = (await ada.events(match))[-1]["at"]
    await expect(page.locator(".past-match time")).to_have_attribute("datetime", ended)
    await bob.post("/v1/me/deletion", {"password": PASSWORD})
    await go(page, f"/m/{match}")
    await shows(page, "There can be no rematch.")
    await expect(button(page, "Rematch")).to_have_count(0)
    await expect(page.locator(".plaque a")).to_have_text(["Ada"])

    match = (await ada.create("farkle", visibility="private"))["id"]
    await ada.act(match, FOUR_AND_A_PAIR)
    await go(page, f"/m/{match}")
    await expect(button(page, "Share")).to_be_hidden()
    await page.locator(".die").nth(1).click()
    looks = await page.locator(".die .face").evaluate_all(
        "faces => faces.map(face => getComputedStyle(face).backgroundImage)"
    )
    assert looks[1] != looks[2] == looks[3]  # kept, and two that may score
    await button(page, "Keep all").click()
    await expect(callout).to_have_text("Hot dice!")
    await expect(page.locator(".tray.lucky")).to_be_visible()

    # Without three pairs, six dice fail more often than the usual odds say.
    match = (await ada.create("farkle", options={"points": {"three_pairs": 0}}))["id"]
    await go(page, f"/m/{match}")
    await expect(page.locator(".stakes dt").last).to_have_text("Risk, 6 dice")
    await expect(page.locator(".stakes dd").last).to_have_text("–")


async def test_your_own_farkle_is_shown_and_bots_do_not_play_on_without_you(server, visit):
    ada = await server.guest()
    match = (await ada.create("farkle", [CASUAL] * 3, options={"turns": 5}, first_seat=0))["id"]
    page = await visit(f"{server.url}/m/{match}", ada)
    await your_turn(page)
    await expect(page.get_by_role("heading", name="Chat")).to_be_hidden()
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)
    await ada.act(match, first_roll(6, lambda dice: sorted(dice) == [2, 2, 3, 3, 4, 6]))
    await expect(page.locator(".callout")).to_have_text("Farkle!")
    assert sorted(await faces(page)) == [2, 2, 3, 3, 4, 6]
    await page.clock.run_for(1300)
    await shows(page, "Your turn to roll.")

    await page.evaluate("localStorage['dicehall.preferences'] = '{\"pace\": \"human\"}'")
    await button(page, "Resign").click()
    await button(page.get_by_role("dialog"), "Resign").click()
    await shows(page, "Review the match")  # though the page's clock stands still


async def test_a_phone_takes_a_double_tap_once_and_keeps_dice_names_and_labels_in_view(
    server, visit
):
    ada = await server.guest()
    table = {"first_seat": 0, "clock": {"turn_seconds": 600}}
    match = (await ada.create("yatzy", [CASUAL] * 5, **table))["id"]
    page = await visit(f"{server.url}/m/{match}", ada, **PHONE)
    await page.evaluate(COUNT_NO_TAPS)
    for _ in range(2):
        await page.locator(".controls .primary").tap()
        await shows(page, "Roll (2 left)")
    await your_turn(page)
    assert len(await rolls(ada, match)) == 1
    names = page.locator(".sheet thead").first.locator("bdi")
    await expect(names).to_have_text(["You", "C 1", "C 2", "C 3", "C 4", "C 5"])
    await page.locator(".box").last.focus()
    await page.mouse.wheel(0, 100)
    for needed in (".box >> nth=-1", ".tray", ".controls .primary", ".clock"):
        await expect(page.locator(needed)).to_be_in_viewport(ratio=1)
    await expect(page.get_by_role("timer")).to_have_css("font-size", "16px")
    labels = await page.locator(".tool:visible").all_inner_texts()
    assert labels == ["Hint", "Rules", "Share", "Settings", "Resign"]
