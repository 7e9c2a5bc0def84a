"""A challenge, the daily deal and a duplicate tournament, in browsers."""

from playwright.async_api import expect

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
from tests.support.deals import SECRET, own_match, play, timid
from tests.support.servers import FixedChance
from tests.support.tournaments import Cup
from tests.support.wire import play_out


async def check(page):
    assert await accessibility_faults(page) == []


async def test_friends_play_a_challenge_the_daily_deal_and_a_duplicate_round(serve, visit):
    server = await serve(FixedChance(SECRET))
    ada, bo = await server.guest("<b>Ada</b>"), await server.guest("Bo")
    page = await visit(server.url, ada, **PHONE)
    await follow(page, "Challenge a friend on the same dice")
    await button(page, "Challenge a friend").click()
    await page.locator("[name=game]").select_option(label="Farkle")
    await page.get_by_text("Change the rules").click()
    await page.get_by_label("Number of turns").fill("3")
    await button(page, "Make the deal").dblclick()
    await shows(page, "Farkle: a challenge from <b>Ada</b>")
    (made,) = (await ada.get("/v1/me/deals"))["deals"]
    link = page.url
    await play(ada, f"/v1/deals/{made['id']}", choose=timid)

    friend = await visit(link)
    await friend.get_by_label("Your name").fill("Cy")
    await check(friend)
    await button(friend, "Play this deal").dblclick()
    await your_turn(friend)
    await expect(button(friend, "Hint")).to_be_hidden()
    await play_by_keyboard(friend)
    await shows(friend, "The dice can be verified once the deal closes.")
    await expect(button(friend, "Play again")).to_have_count(0)
    await follow(friend, "Back to the deal")
    await expect(friend.locator("tbody bdi")).to_have_text(["Cy", "<b>Ada</b>"])

    await button(page, "Close the deal").click()
    await button(page, "Close it").click()
    await shows(page, SECRET.hex())
    await check(page)
    await friend.reload()
    await expect(button(friend, "Dice verified")).to_be_visible()
    await page.get_by_role("link", name="Compare").first.click()
    await shows(page, "They parted in turn")
    await check(page)

    await go(page, "/")
    await button(page, "Take it on").first.click()
    await your_turn(page)
    total = (await play_out(match_of(page), ada))["seats"][0]["total"]
    await follow(page, "Back to the deal")
    await shows(page, "The expert")
    await go(page, "/")
    await shows(page, "Streak: 1 day")
    await check(page)
    await button(page, "Share your result").click()
    daily = (await ada.get("/v1/deals/daily"))["deals"][0]
    await expect(page.get_by_label("It gives no dice away")).to_have_value(
        f"Daily Poker Dice, {daily['day']}. I scored {total}. The expert bot scored "
        f"{daily['expert_total']}. Play the same dice: {server.url}/d/{daily['id']}"
    )

    await go(page, "/tournaments/new")
    await page.locator("[name=name]").fill("Same dice")
    await page.get_by_role("combobox", name="Format").select_option("duplicate")
    await page.get_by_role("spinbutton", name="Rounds").fill("1")
    await button(page, "Create the tournament").click()
    await page.wait_for_url("**/console")
    cup = Cup(ada, {"id": page.url.split("/")[-2]})
    for player in (ada, bo):
        await cup.enter(player)
    await cup.post("start")
    await play_out(await own_match(cup, "Bo", 1), bo, choose=timid)
    await go(page, f"/t/{cup.id}/pairings")
    await shows(page, "Nobody can watch until everyone has played.")
    await check(page)
    await page.locator(".call").get_by_role("link", name="Go to the table").click()
    await your_turn(page)
    await play_out(match_of(page), ada)
    await follow(page, "Back to the tournament")
    await shows(page, "<b>Ada</b> wins the tournament")
    await follow(page, "Crosstable")
    await expect(page.locator(".cross").first).to_have_text(f"1 ({total})")
    await check(page)
    await follow(page, "Pairings")
    await follow(page, "This round's deal")
    await page.get_by_role("link", name="Compare").first.click()
    await shows(page, "They parted in turn 1")
    await check(page)
