"""Choosing, saving, sharing and playing by other rules."""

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
)
from tests.support.servers import FixedChance

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


async def test_rules_are_chosen_saved_shared_and_shown_before_sitting_down(server, visit):
    host = await visit(server.url, **PHONE)
    await host.get_by_role("radio", name="Roster").check()
    await host.get_by_role("radio", name="Farkle").check()
    await button(host, "Kitchen").click()
    await shows(host, "Hot dice: Must roll again")
    await host.locator("[name=game][value=poker_dice]").check()
    await expect(host.get_by_role("radio", name="Roster")).to_be_checked()
    await host.get_by_role("radio", name="Farkle").check()
    await host.reload()
    await expect(button(host, "Kitchen")).to_have_attribute("aria-pressed", "true")

    await host.get_by_text("Change the rules").click()
    pairs = host.get_by_label("Three pairs")
    await pairs.fill("20000")
    await expect(host.locator("[data-option='points.three_pairs']")).to_contain_text("It should be")
    await pairs.fill("650")
    await host.get_by_label("Number of turns").fill("5")
    await expect(host.get_by_label("Target")).to_be_hidden()
    await host.locator("summary:visible", has_text="What scores").click()
    await expect(host.get_by_role("row", name="Three pairs")).to_contain_text("650")
    await button(host, "Save these rules").click()
    await host.get_by_role("dialog").get_by_label("Name").fill("<i>Gran</i> & co")
    await button(host, "Save").dblclick()
    await expect(button(host, "<i>Gran</i> & co")).to_have_count(1)
    assert await accessibility_faults(host) == []
    await button(host, "Share them").click()
    link = await host.get_by_label("Link to these rules").input_value()
    await button(host, "Close").click()
    await host.get_by_role("radio", name="Friend").check()
    await host.get_by_label("Your name").fill("Ada")
    await host.get_by_label("Who may join").select_option("public")
    await button(host, "Set the table").click()
    await host.wait_for_url("**/m/*")
    await shows(host, "A lot decides who starts.")
    options = (await server.nobody.state(match_of(host)))["options"]
    assert (options["turns"], options["points"]["three_pairs"]) == (5, 650)

    friend = await visit(link)
    await expect(button(friend, "<i>Gran</i> & co")).to_have_attribute("aria-pressed", "true")
    await expect(friend.get_by_label("Three pairs")).to_have_value("650")
    table = friend.locator(".lobby li", has_text="Ada")
    await expect(table).to_contain_text("Entry score: 750 (usually: 500)")
    await go(friend, link.replace("650", "651"))
    await shows(friend, "The rules in this link cannot be used.")
    await go(friend, f"/m/{match_of(host)}")
    await expect(friend.locator(".waiting")).to_contain_text("Three pairs: 650")
    await button(friend, "Take a seat").click()
    await shows(host, "Most points in 5 turns")
    await button(host, "Rules").click()
    await expect(host.get_by_role("row", name="Three pairs")).to_contain_text("650")

    await go(host, "/")
    await host.get_by_text("Change the rules").click()
    await button(host, "Delete them").click()
    await button(host, "Delete").click()
    await expect(button(host, "<i>Gran</i> & co")).to_have_count(0)


async def test_boards_count_penalties_turns_and_bonuses_as_the_server_does(server, visit):
    ada = await server.guest()
    state = await ada.create("farkle", options={"turns": 4, "penalty": 500})
    while state["table"]["round"] < 4:
        state = (await ada.act(state["id"], state["legal"][0]["action"]))["state"]
        state["legal"].sort(key=lambda entry: entry["action"]["type"] != "roll")
    page = await visit(f"{server.url}/m/{state['id']}", ada, **PHONE)
    await expect(page.locator(".race strong")).to_have_text("−500")
    await shows(page, "The penalty is 500.")
    await expect(page.locator(".round")).to_contain_text("Last round")
    await play_by_keyboard(page)
    await expect(page.get_by_text("Last round")).to_have_count(0)
    await follow(page, "Review the match")
    await page.get_by_role("slider").press("End")
    total = (await ada.state(state["id"]))["seats"][0]["total"]
    await expect(page.locator(".race strong")).to_have_text(f"{total:,}".replace("-", "−"))

    state = await ada.create("yatzy")
    await go(page, f"/m/{state['id']}")
    await expect(page.locator(".bonus td")).to_have_text("0/63")
    while not state["result"]:
        advice = state["table"]["dice"] and await ada.get(f"/v1/matches/{state['id']}/advice")
        action = advice["choices"][0]["action"] if advice else {"type": "roll"}
        state = (await ada.act(state["id"], action))["state"]
    upper = sum(state["table"]["sheets"][0][box] for box in UPPER)
    await go(page, f"/m/{state['id']}/review?move=999")
    await expect(page.locator(".bonus td")).to_have_text("50" if upper >= 63 else f"{upper}/63")
    await expect(page.locator(".sheet tfoot td")).to_have_text(str(state["seats"][0]["total"]))
    await shows(page, "Not one. Every choice was sound.")
    assert await accessibility_faults(page) == []


async def test_a_last_turn_says_what_is_needed_and_a_hint_shows_its_progress(serve, visit):
    server = await serve(chance=FixedChance())
    ada, bo = await server.guest(), await server.guest()
    options = {"turns": 1, "entry": 0}
    match = (await ada.create("farkle", [{"kind": "open"}], options=options, first_seat=0))["id"]
    await bo.join(match)
    state = (await ada.act(match, {"type": "roll", "salt": "abc"}))["state"]
    bank = max(state["legal"], key=lambda it: (it["action"]["type"] == "bank", it["points"]))
    await ada.act(match, bank["action"])
    page = await visit(f"{server.url}/m/{match}", bo)
    await shows(page, f"You need more than {bank['points']:,} to lead.")

    solo = (await bo.create("farkle"))["id"]
    await bo.act(solo, {"type": "roll", "salt": "abc"})
    await go(page, f"/m/{solo}")
    solving = {"code": "unavailable", "detail": "Solving.", "progress": 0.4}
    await page.route("**/advice", lambda route: route.fulfill(status=503, json=solving))
    await button(page, "Hint").click()
    await shows(page, "40% done")
    await page.unroute("**/advice")
    await shows(page, "Expect to need")
