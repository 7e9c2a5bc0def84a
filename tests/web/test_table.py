"""Playing at the table, in real browsers."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browsers import (
    CLUB,
    PHONE,
    button,
    faces,
    follow,
    go,
    match_of,
    play_by_keyboard,
    shows,
    your_turn,
)
from tests.support.servers import FixedChance
from tests.support.wire import OPEN, ROLL, eventually, play_out, quick_move

CASUAL = {"kind": "bot", "level": "casual"}
MARKUP = "<img src=x onerror=alert(1)>"
RECORD_VIBRATIONS = "window.buzzes = 0; void (navigator.vibrate = () => ++window.buzzes)"


async def expect_totals(page, state):
    totals = [f"{seat['total']:,}" for seat in state["seats"]]
    await expect(page.locator(".plaque .total")).to_have_text(totals)


async def test_two_browsers_play_poker_dice_over_plain_http(server, visit):
    host = await visit(f"http://{CLUB}:{server.port}/")
    assert await host.evaluate("crypto.subtle") is None
    await host.get_by_role("radio", name="Friend").check()
    await host.get_by_label("Your name").fill("Ada")
    await button(host, "Set the table").click()
    await expect(host.get_by_role("img", name="QR code")).to_be_visible()
    friend = await visit(await host.get_by_label("Link to this table").input_value(), **PHONE)
    await friend.get_by_label("Your name").fill(MARKUP)
    await button(friend, "Take a seat").tap()
    await shows(host, MARKUP)

    await asyncio.gather(play_by_keyboard(host), play_by_keyboard(friend))

    state = await server.nobody.state(match_of(host))
    assert state["result"]["reason"] == "completed"
    for seat, page in enumerate((host, friend)):
        await expect(button(page, "Dice verified")).to_be_visible()
        await expect_totals(page, state)
        won = state["result"]["winners"] == [seat]
        await expect(page.get_by_role("heading", name="You win!")).to_have_count(int(won))
    await button(host, "Rematch").click()
    await button(friend, "Accept the rematch").click()
    for page in (host, friend):
        await shows(page, "Round 1 of 13")
    assert match_of(friend) == match_of(host) != state["id"]


async def test_two_strangers_play_farkle_and_review_it(server, visit):
    pages = [await visit(server.url), await visit(server.url, **PHONE)]
    for page in pages:
        await page.get_by_role("radio", name="Farkle").check()
        await page.get_by_role("radio", name="Stranger").check()
        await page.get_by_text("Change the rules").click()
        await page.get_by_label("Target").fill("1000")
        await page.get_by_label("Entry score").fill("350")
        await button(page, "Find a match").click()
    for page in pages:
        await shows(page, "Race to 1,000")
        await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[01]:\d\d$"))
        await expect(button(page, "Hint")).to_be_hidden()

    await asyncio.gather(*map(play_by_keyboard, pages))

    state = await server.nobody.state(match_of(pages[0]))
    assert (state["result"]["reason"], state["options"]["entry"]) == ("completed", 350)
    for page in pages:
        await expect(button(page, "Dice verified")).to_be_visible()
        await expect_totals(page, state)
    await follow(page, "Review the match")
    await expect(page.get_by_role("img", name="Your winning chances")).to_be_visible()
    await page.get_by_role("slider").press("End")
    await expect_totals(page, state)


async def test_a_roster_match_begins_in_two_clicks_and_can_take_a_slot(server, visit):
    page = await visit(server.url)
    await button(page, "Play").click()
    await button(page, "Roll").click()
    await your_turn(page)
    await shows(page, "roll 1")
    match = match_of(page)
    state = await server.nobody.state(match)
    assert await faces(page) == state["table"]["dice"]
    previews = [str(entry["points"]) for entry in state["legal"] if "points" in entry]
    await expect(page.locator(".box")).to_have_text(previews)
    spoken = page.get_by_role("log", name="Announcements")
    await expect(spoken).to_contain_text(f"You rolled {str(state['table']['dice'])[1:-1]}.")

    while turn := await your_turn(page):
        if turn["rolled"]:
            await page.keyboard.press("h")
            await page.evaluate(TAKE_THE_HINT)
        else:
            await page.keyboard.press("r")

    state = await server.nobody.state(match)
    await expect(button(page, "Dice verified")).to_be_visible()
    # Perfect play all but always passes 150. The next test has both outcomes for certain.
    await shows(page, "is now recording" if state["roster_replaced"] else "not change your roster")
    analysis = await server.nobody.get(f"/v1/matches/{match}/analysis")
    assert max(it["judgement"]["loss"] for it in analysis["decisions"] if it["seat"] == 0) < 1e-6
    await go(page, "/stats")
    figures = page.locator(".card", has_text="This sitting").locator("dd")
    await expect(figures.nth(2)).to_have_text(str(state["seats"][0]["total"]))


TAKE_THE_HINT = """() => new Promise(function look(resolve) {
  const hinted = document.querySelector(".hinted");
  return hinted ? resolve(hinted.click()) : setTimeout(look, 10, resolve);
})"""


async def roster_match_with_advice(player):
    state = await player.create("poker_dice", [{"kind": "roster"}])
    boxes = await player.post("/v1/games/poker_dice/score", {"dice": [1] * 5})
    while (state := await player.state(state["id"]))["status"] == "playing":
        if state["turn"] == 0:
            table = state["table"]
            position = {"dice": table["dice"], "rolls_left": table["rolls_left"]}
            position["open"] = [box for box in boxes["scores"] if box not in table["sheets"][0]]
            question = {"objective": "game", **position}
            advice = await player.post("/v1/games/poker_dice/advice", question)
            await player.act(state["id"], advice["choices"][0]["action"])
    return state


async def test_a_recording_is_replayed_and_reset(serve, visit):
    server = await serve(chance=FixedChance(lot=4))
    ada = await server.guest()
    good = await roster_match_with_advice(ada)
    poor = await ada.create("poker_dice", [{"kind": "roster"}])
    await play_out(poor["id"], ada, choose=lambda state: state["legal"][-1]["action"])
    page = await visit(f"{server.url}/m/{poor['id']}", ada)
    await shows(page, "This game did not change your roster.")
    await follow(page, "Review the match")
    decisions = (await ada.get(f"/v1/matches/{poor['id']}/analysis"))["decisions"]
    marked = [it for it in decisions if it["seat"] == 0 and it["mark"] != "fine"]
    await expect(page.locator(".mistake:visible strong")).to_have_text(["You"] * len(marked))
    await expect(page.locator(".mistake").first).to_be_in_viewport()
    await page.locator(".mistake").first.click()
    worst = max(marked, key=lambda it: (it["mark"] == "blunder", it["judgement"]["loss"]))
    await expect(page.locator(".caption")).to_have_text(f"You rolled {str(worst['dice'])[1:-1]}.")
    assert await faces(page) == worst["dice"]
    await expect(page.locator(".coach")).to_contain_text(re.compile("Blunder.*Played.*Best"))
    await page.wait_for_url(re.compile(r"move=\d+"))
    caption = await page.locator(".caption").inner_text()
    await page.reload()
    await expect(page.locator(".caption")).to_have_text(caption)

    await go(page, f"/m/{good['id']}")
    await follow(page, "recording 5")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".plaque .total")).to_have_text(str(good["seats"][0]["total"]))
    await button(page, "Reset recording 5").click()
    await button(page, "Reset").click()
    await shows(page, "A starter game")
    await page.go_back()
    await shows(page, "This game was recording 5, until that was reset or replaced.")


async def test_a_reload_and_a_restart_in_mid_turn_lose_and_double_nothing(serve_process, visit):
    server = await serve_process()
    match, ada, _ = await server.table()
    page = await visit(f"{server.url}/m/{match}", ada)
    await button(page, "Roll").click()
    await your_turn(page)
    await shows(page, "Roll (2 left)")
    dice = await faces(page)
    for position in (0, 3):
        await page.locator(".die").nth(position).click()

    await page.reload()
    await expect(page.locator(".die[aria-pressed=true]")).to_have_count(2)
    assert await faces(page) == dice

    await server.kill()
    await expect(page.locator(".banner")).to_contain_text("Connection lost")
    await button(page, "Roll (2 left)").dblclick()
    await server.start()
    await your_turn(page)
    await shows(page, "Roll (1 left)")
    await expect(page.locator(".banner")).to_be_empty()
    rolls = [event for event in await ada.events(match) if event["type"] == "rolled"]
    assert [roll["hold"] for roll in rolls] == [[], [0, 3]]
    assert await faces(page) == rolls[1]["dice"]


async def test_a_move_whose_answer_is_lost_happens_once(server, visit):
    match, ada, _ = await server.table()
    page = await visit(f"{server.url}/m/{match}", ada)

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/actions", lose_the_answer, times=1)
    async with page.expect_response("**/actions") as resent:
        await button(page, "Roll").click()
    assert (await resent.value).ok
    await shows(page, "Roll (2 left)")
    assert [event["type"] for event in await ada.events(match)].count("rolled") == 1
    await expect(page.locator(".banner")).to_be_empty()


async def test_a_spectator_follows_the_match_and_is_heard_only_at_its_end(server, visit):
    match, ada, bob = await server.table(visibility="public")
    player = await visit(f"{server.url}/m/{match}", bob)
    await player.get_by_label("Message").fill(MARKUP)
    await player.get_by_label("Message").press("Enter")
    await player.evaluate(RECORD_VIBRATIONS)
    watcher = await visit(server.url)
    await follow(watcher, "Watch")
    await shows(player, "1 watching")
    await shows(watcher, MARKUP)
    await expect(player).not_to_have_title(re.compile("Your turn"))

    state = (await ada.act(match, ROLL))["state"]
    await shows(watcher, "roll 1")
    assert await faces(watcher) == state["table"]["dice"]
    await expect(watcher.locator(".box, .controls button:visible")).to_have_count(0)
    await shows(watcher, "Other spectators can read what you write now.")
    await watcher.get_by_label("Message").fill("Take the straight")
    await button(watcher, "Send").click()
    await expect(watcher.get_by_role("log", name="Chat")).to_contain_text("Take the straight")
    await ada.act(match, quick_move(state))
    await expect(player).to_have_title(re.compile("Your turn"))
    assert await player.evaluate("buzzes") == 1
    await expect(player.get_by_text("Take the straight")).to_have_count(0)

    await button(player, "Resign").click()
    await button(player.get_by_role("dialog"), "Resign").click()
    await shows(watcher, f"{ada.account['name']} wins")
    await shows(player, "Take the straight")


async def test_the_computer_moves_at_a_human_pace_until_skipped(server, visit):
    ada = await server.guest()
    match = (await ada.create("poker_dice", [CASUAL]))["id"]
    state = (await ada.act(match, ROLL))["state"]
    url = f"{server.url}/m/{match}"
    page = await visit(url, ada, pace="human", reduced_motion="no-preference")
    await your_turn(page)
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)
    await page.locator(".box").first.click()

    async def bot_has_moved():
        return len((await ada.state(match))["table"]["sheets"][1]) == 1

    async def bot_is_shown_rolling():
        await page.clock.run_for(100)
        return "bot rolled" in await page.locator(".caption").inner_text()

    await eventually(bot_has_moved)
    await eventually(bot_is_shown_rolling)
    assert await faces(page) == (await ada.events(match))[state["seq"] + 1]["dice"]
    await expect(button(page, "Roll")).to_be_disabled()
    await button(page, "Skip").click()
    await shows(page, "Your turn to roll.")
    await expect_totals(page, await ada.state(match))


async def test_farkle_shows_what_scores_what_is_at_stake_and_the_risk(serve, visit):
    server = await serve(chance=FixedChance())
    match, ada, _ = await server.table("farkle")
    await ada.act(match, {**ROLL, "salt": "abc"})  # 3 2 2 2 3 2: four alike and a pair
    page = await visit(f"{server.url}/m/{match}", ada, **PHONE)
    stakes = page.locator(".stakes dd")
    await page.locator(".die").nth(1).tap()
    await shows(page, "Every die that you keep must score.")
    await expect(button(page, "Roll")).to_be_disabled()
    for position in (2, 3):
        await page.locator(".die").nth(position).tap()
    await expect(stakes).to_have_text(["–", "200", "28%"])
    await shows(page, "300 more to get on the board")
    await expect(button(page, "Bank")).to_be_disabled()
    await button(page, "Keep all").tap()
    await shows(page, "Hot dice!")
    await expect(stakes).to_have_text(["–", "1,500", "2%"])
    await button(page, "Bank 1,500").tap()
    await shows(page, "8,500 to the target")


async def test_farkle_gives_a_hint_and_calls_a_lost_roll_by_the_games_own_word(serve, visit):
    server = await serve(chance=FixedChance())
    ada = await server.guest()
    match = (await ada.create("farkle"))["id"]
    update = await ada.act(match, {**ROLL, "salt": "abc"})
    page = await visit(f"{server.url}/m/{match}", ada)
    await expect(page.locator(".toolbar p")).to_have_text("to 10,000 · common table")
    await button(page, "Hint").click()
    await shows(page, "Best: keep 2 2 2 2 3 3 and roll.")
    await expect(page.locator(".hinted")).to_have_text("Roll 6 dice")
    while not update["events"][-1]["farkle"]:
        update = await ada.act(match, update["state"]["legal"][0]["action"])
    await expect(page.locator(".turns li")).to_contain_text("You farkled and lost")
    await ada.act(match, {"type": "resign"})
    await follow(page, "Review the match")
    await page.get_by_role("slider").press("End")
    await button(page, "Previous move").click()
    await expect(page.locator(".callout")).to_have_text("Farkle!")


async def test_the_mark_tells_when_the_secret_is_not_the_one_committed_to(server, visit):
    ada = await server.guest()
    match, other = [(await ada.create())["id"] for _ in range(2)]
    page = await visit(f"{server.url}/m/{match}", ada)
    await your_turn(page)
    await play_out(other, ada)
    swapped = {**await ada.get(f"/v1/matches/{other}/record"), "id": match}
    await page.route(f"**/{match}/record", lambda route: route.fulfill(json=swapped))
    await play_out(match, ada)
    await button(page, "Dice do not check out").click()
    await shows(page, "The secret is not the one that the server committed to.")

    await go(page, f"/m/{other}")
    await expect(button(page, "Dice consistent")).to_be_visible()


async def test_a_full_table_is_refused_in_plain_words(server, visit):
    ada, bob = await server.guest(), await server.guest()
    match = (await ada.create("farkle", [OPEN]))["id"]
    page = await visit(f"{server.url}/m/{match}", await server.guest())

    async def be_beaten_to_it(route):
        await bob.join(match)
        await route.continue_()

    await page.route("**/join", be_beaten_to_it)
    await button(page, "Take a seat").click()
    await shows(page, "Someone else took the last seat.")
