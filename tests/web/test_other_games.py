"""Games that the client knows only from their description."""

import re

import pytest
from playwright.async_api import expect

from dicehall.games import GAMES
from dicehall.games.sheet.boxes import Box
from tests.extension.game import FOUR_SQUARE, FourSquare
from tests.support.browsers import (
    PHONE,
    accessibility_faults,
    button,
    follow,
    go,
    match_of,
    play_by_keyboard,
    shows,
    your_turn,
)

ONE_THROW = FourSquare(
    "one_throw",
    "One Throw",
    summary="Eight dice, thrown once.",
    sample=(1, 2, 3, 4, 5, 6, 6, 6),
    how_to_play=["Roll, and fill a box."],
    rolls=1,
    boxes=[Box(id, id.title(), "Anything", (6,) * 8, sum) for id in ("first", "second")],
)


@pytest.fixture
async def server(serve, register):
    register(GAMES, FOUR_SQUARE)
    register(GAMES, ONE_THROW)
    return await serve()


async def describe_as(page, **changes):
    """Reload the page, with other fields in the description of Four Square."""

    async def answer(route):
        games = (await (await route.fetch()).json())["games"]
        games = [{**game, **changes} if game["id"] == FOUR_SQUARE.id else game for game in games]
        await route.fulfill(json={"games": games})

    await page.route("**/v1/games", answer)
    await page.reload()


async def test_a_sheet_without_a_strategy_is_played_verified_reviewed_and_counted(server, visit):
    page = await visit(server.url, **PHONE)
    await page.get_by_role("radio", name="Four Square").check()
    for opponent in ("Roster", "Bot"):
        await expect(page.get_by_role("radio", name=re.compile(f"^{opponent}"))).to_be_disabled()
    await page.get_by_role("radio", name="Solo").check()
    await button(page, "Play").click()
    await shows(page, "Round 1 of 5")
    await expect(button(page, "Hint")).to_be_hidden()
    labels = [box.label for box in FOUR_SQUARE.boxes]
    await expect(page.locator(".sheet tbody th")).to_have_text(labels)
    await expect(page.locator(".die")).to_have_count(4)
    await button(page, "Roll").click()
    await your_turn(page)
    await shows(page, "Roll (1 left)")
    await page.keyboard.press("4")
    await button(page, "Roll (1 left)").click()
    await shows(page, "Fill a box on your sheet.")

    await play_by_keyboard(page)

    await expect(button(page, "Dice verified")).to_be_visible()
    record = await server.nobody.get(f"/v1/matches/{match_of(page)}/record")
    assert [3] in [event.get("hold") for event in record["events"]]
    total = str(record["seats"][0]["total"])
    await follow(page, "Review the match")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".sheet tfoot td")).to_have_text(total)
    await expect(page.get_by_text("Luck against skill")).to_have_count(0)
    await go(page, "/stats")
    figures = page.locator("h3:text('Four Square') + dl").first
    await expect(figures.locator("dt")).to_have_text(["Played", "Wins", "Best total", "All alike"])
    await expect(figures.locator("dd").nth(2)).to_have_text(total)
    await go(page, "/rules/four_square")
    await shows(page, "Then fill a box.")
    await expect(page.locator(".grid strong")).to_have_text(labels)
    await go(page, "/leaderboards/four_square")
    await shows(page, "Nobody is ranked yet.")


async def test_eight_dice_that_are_rolled_once_fit_a_phone(server, visit):
    ada = await server.guest()
    page = await visit(f"{server.url}/m/{(await ada.create('one_throw'))['id']}", ada, **PHONE)
    await button(page, "Roll").tap()
    await shows(page, "Fill a box on your sheet.")
    await expect(page.locator(".die")).to_have_count(8)
    for end in (page.locator(".die").first, page.locator(".die").last):
        await expect(end).to_be_in_viewport(ratio=1)
    assert await accessibility_faults(page) == []
    await play_by_keyboard(page)
    await expect(button(page, "Dice verified")).to_be_visible()


async def test_a_game_of_an_unknown_kind_is_not_offered_and_its_table_says_why(server, visit):
    ada = await server.guest()
    match = await ada.create("four_square")
    page = await visit(f"{server.url}/m/{match['id']}", ada)
    await shows(page, "Round 1 of 5")
    await describe_as(page, kind="bluffing")
    await shows(page, "cannot show Four Square, because it has no board for games of the kind")
    await go(page, "/")
    await expect(page.get_by_role("radio", name="One Throw")).to_have_count(1)
    await expect(page.get_by_role("radio", name="Four Square")).to_have_count(0)


async def test_the_set_up_asks_for_each_type_of_option_and_remembers_the_answers(server, visit):
    turns = {"anyOf": [{"type": "integer", "minimum": 1}, {"type": "null"}], "default": None}
    words = {"type": "string", "enum": ["a", "b"], "default": "a", "x-labels": {"b": "Brisk"}}
    options = {
        "jokers": {"title": "Jokers", "type": "boolean", "default": False},
        "turns": {"title": "Turns each", **turns},
        "limit": {"title": "Limit", **turns},
        "level": {"title": "Tempo", **words},
    }
    page = await visit(server.url)
    await shows(page, "Pull up a chair.")
    accepted = {"options": {}, "rules": [], "scoring": [], "differences": []}
    await page.route("**/four_square/rules", lambda route: route.fulfill(json=accepted))
    await describe_as(page, options={"properties": options})
    await page.get_by_role("radio", name="Four Square").check()
    await page.get_by_label("Jokers").check()
    await page.get_by_label("Turns each").fill("7")
    await page.get_by_label("Tempo").select_option(label="Brisk")
    async with page.expect_request("**/v1/matches") as sent:
        await button(page, "Set the table").click()
    chosen = {"jokers": True, "turns": 7, "limit": None, "level": "b"}
    assert (await sent.value).post_data_json["options"] == chosen
    await page.reload()
    await expect(page.get_by_label("Turns each")).to_have_value("7")
