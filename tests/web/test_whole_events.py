"""The events of the organiser's guide, from start to end and through a restart of the server.

The organiser and an entrant or two use browsers, and the rest of the field uses the API.
"""

import asyncio
import re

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
from tests.support.console import (
    agree_and_save,
    create,
    enter_totals,
    fill_totals,
    in_dialog,
    manage,
    more,
    new_event,
    start,
    table_of,
)
from tests.support.tournaments import Cup
from tests.support.wire import play_out

WEEK = 7 * 86_400
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lena"]
TOTALS = {name: 10_000 - 500 * place for place, name in enumerate(NAMES)}


async def enter_guests(server, cup, names):
    for name in names:
        await cup.enter(await server.guest(name))


async def entrant(visit, server, cup, name):
    return await visit(f"{server.url}/t/{cup.id}", cup.players[name], **PHONE)


async def add_stage(page, take, format):
    await button(page, "Add a stage").click()
    await page.get_by_label("How many go on").fill(str(take))
    await page.get_by_label("They play").select_option(format)


async def players_report(cup, pairing):
    totals = {cup.ids[name]: TOTALS[name] for name in pairing["names"]}
    for name in pairing["names"][:2]:
        path = f"{cup.path}/pairings/{pairing['id']}/report"
        await cup.players[name].put(path, {"totals": totals})


async def test_a_charity_night_with_reports_from_the_tables_and_a_final_table(server, visit):
    olga, page = await new_event(visit, server, "Charity night", "tables")
    await page.get_by_role("spinbutton", name="Rounds").fill("2")
    await page.get_by_label("Results come from").select_option("players")
    await page.get_by_label("Round timer").fill("25")
    await add_stage(page, 4, "tables")
    await (
        page.get_by_role("group", name="Stage 2").get_by_role("spinbutton", name="Rounds").fill("1")
    )
    cup = await create(olga, page)
    await enter_guests(server, cup, NAMES)
    await start(page)
    screen = await visit(f"{server.url}/t/{cup.id}/screen")
    await expect(screen.get_by_role("timer")).to_have_text(re.compile(r"2[45]:\d\d"))

    # One player reports, and another confirms.
    first, disputed, last = await cup.open()
    one, other = [await entrant(visit, server, cup, name) for name in first["names"][:2]]
    await button(one, "Report the result").click()
    await fill_totals(one, {name: TOTALS[name] for name in first["names"]})
    await in_dialog(one, "Send the report")
    await shows(one, "Another player at the table must confirm it.")
    await server.restart(down_for=60)
    await shows(other, f"{first['names'][0]} reports:")
    assert await accessibility_faults(other) == []
    await button(other, "Confirm").dblclick()
    await shows(one, "You have no match just now.")
    assert (await cup.pairing(first["names"][0]))["result"]["source"] == "players"

    # Two disagree, and the organiser decides.
    for name in disputed["names"][:2]:
        totals = {cup.ids[each]: 9000 if each == name else 100 for each in disputed["names"]}
        await cup.players[name].put(
            f"{cup.path}/pairings/{disputed['id']}/report", {"totals": totals}
        )
    await expect(table_of(page, disputed["names"][0])).to_contain_text("Disputed")
    await enter_totals(page, {name: TOTALS[name] for name in disputed["names"]})
    await expect(page.get_by_role("dialog").locator(".report")).to_have_count(2)
    await in_dialog(page, "Save the result")
    await players_report(cup, last)
    await cup.reaches(round=2)
    for pairing in await cup.open():
        await players_report(cup, pairing)

    await shows(screen, "Goes on")
    finalists = [row["name"] for row in await cup.all("standings")][:4]
    await button(page, "Review the cut").click()
    await in_dialog(page, "Make the cut")
    await cup.reaches(stage=2)
    (final,) = await cup.open()
    assert sorted(final["names"]) == sorted(finalists)
    lena = await entrant(visit, server, cup, "Lena")
    await shows(lena, "You did not make the cut.")
    await players_report(cup, final)
    await shows(screen, "Ada wins the tournament")
    await expect(lena.get_by_role("group", name="Stage 2: ").locator("tbody tr")).to_have_count(4)
    await expect(lena.get_by_role("group", name="Stage 1: ").locator("tbody tr")).to_have_count(8)
    assert await accessibility_faults(lena) == []


async def test_a_ten_week_league_with_dated_rounds_and_a_postponement(server, visit):
    olga, page = await new_event(visit, server, "Winter league", "round_robin")
    await page.get_by_label("Everyone meets").select_option(label="Twice")
    await page.get_by_label("No-shows that withdraw").fill("")
    for _ in range(10):
        await button(page, "Add a round's date").click()
    cup = await create(olga, page)
    await enter_guests(server, cup, NAMES[:6])
    await start(page)
    ada = await entrant(visit, server, cup, "Ada")
    delayed = await cup.pairing("Ada", 1)
    await more(page, "Ada", "Postpone")
    await in_dialog(page, "Postpone it")
    await shows(ada, "It is postponed.")

    for week in range(1, 11):
        await cup.reaches(round=week)
        for pairing in await cup.open():
            if pairing["id"] != delayed["id"]:
                assert (await cup.attempt(pairing, [min(pairing["names"])])).is_success
        if week == 1:
            await shows(ada, "The next round begins")
            assert (await cup.state())["round"] == 1
        if week == 2:
            name = min(set(NAMES[:6]) - set(delayed["names"]))
            await shows(page, "Round 2 of 10")
            await expect(button(table_of(page, name), "Correct")).to_be_visible()
            await more(page, name, "Clear the result")
            await in_dialog(page, "Clear it")
            cleared = await cup.pairing(name, 2)
            assert cleared["result"] is None
            assert (await cup.attempt(cleared, [min(cleared["names"])])).is_success
        if week == 5:
            await server.restart()
        # An hour more, in case the clocks have gone back.
        await server.pass_time(WEEK + 3600)

    assert (await cup.state())["status"] == "running"
    late = page.locator(".pairing", has_text="Postponed")
    await expect(late).to_contain_text("Round 1 · Table")
    await button(late, "Enter result").click()
    await page.get_by_label("Winner").select_option(label="Ada")
    await in_dialog(page, "Save the result")
    await shows(ada, "Ada wins the tournament")
    assert await cup.points() == dict(zip(NAMES, (10, 8, 6, 4, 2, 0), strict=False))


async def test_a_ten_week_league_as_a_season(server, visit):
    olga = await server.guest("Olga")
    page = await visit(f"{server.url}/tournaments", olga)
    await follow(page, "Seasons")
    await button(page, "Organise a season").click()
    await page.get_by_label("Name", exact=True).fill("Winter")
    await page.get_by_label("Points for each place").fill("5, 3, 2, 1")
    await page.get_by_label("Events that count").fill("8")
    await in_dialog(page, "Create the season")
    await button(page, "Add members").click()
    await page.get_by_label("Names").fill("\n".join(NAMES[:4]))
    await page.get_by_role("dialog").locator(".submit .primary").click()
    await follow(page, "On to the first event")
    season = page.url.split("/")[-2]
    await button(page, "First event").click()
    await page.get_by_role("combobox", name="Format").select_option("tables")
    await page.get_by_role("spinbutton", name="Rounds").fill("1")
    await page.get_by_label("Played").select_option("false")
    await create(olga, page)
    await start(page)
    await enter_totals(page, {name: TOTALS[name] for name in NAMES[:4]})
    await in_dialog(page, "Save the result")
    await follow(page, "Season")
    await follow(page, "Events")
    await button(page, "Next event").click()
    cup = await create(olga, page, "Create the event")
    await expect(page.locator(".list li")).to_have_count(4)

    for week in range(2, 11):
        if week > 2:
            made = await olga.post(f"/v1/seasons/{season}/events", {"name": f"Week {week}"})
            cup = Cup(olga, made["tournament"])
        cup.ids = {entry["name"]: entry["id"] for entry in await cup.all("entries")}
        # Ada misses two weeks, and is entered again after them.
        if week in (4, 5):
            await olga.delete(cup.entry("Ada"))
            del cup.ids["Ada"]
        await cup.post("start")
        await cup.result(totals={name: TOTALS[name] for name in cup.ids})
        await cup.reaches(status="finished")
        if week == 5:
            await server.restart(down_for=WEEK)

    await go(page, f"/s/{season}")
    points = page.locator("tbody td:nth-child(3)")
    await expect(points).to_have_text(["40", "28", "18", "10"])
    await expect(page.locator("tbody bdi")).to_have_text(NAMES[:4])


async def test_a_swiss_with_a_top_four_cut(server, visit):
    olga, page = await new_event(visit, server, "Club championship", "swiss")
    await page.get_by_role("spinbutton", name="Rounds").fill("2")
    await page.get_by_label("Tie-break 1").select_option("wins")
    await add_stage(page, 4, "single_elimination")
    cup = await create(olga, page)
    await enter_guests(server, cup, NAMES[:8])
    await expect(page.locator(".list li")).to_have_count(8)
    await button(page, "Keep apart").click()
    for name in ("Ada", "Eve"):
        await page.get_by_role("checkbox", name=name).check()
    await button(page, "Keep these apart").click()
    await shows(page, "Ada and Eve")
    await page.keyboard.press("Escape")
    await start(page)
    assert "Eve" not in (await cup.pairing("Ada"))["names"]

    (rival,) = set((await cup.pairing("Ben"))["names"]) - {"Ben"}
    await more(page, "Ada", "Swap a player")
    await page.get_by_label("Move").select_option(cup.ids["Ada"])
    await page.get_by_label("In place of").select_option(cup.ids["Ben"])
    await in_dialog(page, "Swap")
    assert sorted((await cup.pairing("Ada"))["names"]) == ["Ada", rival]
    await cup.finish_round()
    await cup.reaches(round=2)
    await cup.finish_round()

    # Two have won twice, and four once. Those four are level for two places.
    await cup.reaches(awaiting_cut=True)
    await server.restart()
    cut = await olga.get(f"{cup.path}/cut")
    out, brought_in, reserve = (row["name"] for row in (cut["qualifiers"][3], *cut["reserves"][:2]))
    await button(page, "Review the cut").click()
    await shows(page, "are level across the line")
    await page.get_by_role("checkbox", name=out).uncheck()
    await button(page, "Make the cut").click()
    await shows(page, "Tick 4, not 3.")
    await page.get_by_role("checkbox", name=brought_in).check()
    await in_dialog(page, "Make the cut")
    player = await entrant(visit, server, cup, brought_in)
    await shows(player, "Round 3: table")

    # That qualifier has to go home, and a reserve plays instead.
    await button(player, "Withdraw").click()
    await in_dialog(player, "Withdraw")
    await shows(player, "You have withdrawn.")
    await button(page, "Replace a qualifier").click()
    await expect(page.get_by_label("Qualifier", exact=False).last).to_have_value(
        cup.ids[brought_in]
    )
    await page.get_by_role("combobox", name="Reserve").select_option(label=reserve)
    await in_dialog(page, "Replace")
    await expect(table_of(page, reserve)).to_contain_text("In play")

    # A correction to the Swiss says what it would change.
    await follow(page, "2")
    (beaten,) = set((await cup.pairing("Ada", 2))["names"]) - {"Ada"}
    await shows(page, "Table 4")
    await enter_totals(page, {beaten: 9000, "Ada": 100})
    await page.get_by_label("Winner").select_option(label="The highest total")
    await page.get_by_label("Reason").fill("The cards were swapped")
    await agree_and_save(page, "With this result")

    # The settings of a stage that has begun go back unchanged.
    before = await cup.state()
    await follow(page, "Settings")
    await shows(page, "Stage 2 has begun")
    await page.get_by_label("No-shows that withdraw").fill("3")
    await button(page, "Save settings").click()
    after = await cup.reaches(max_no_shows=3)
    assert {key for key in after if after[key] != before[key]} == {"max_no_shows", "version"}

    await cup.finish_round()
    await cup.reaches(round=4)
    knocked_out = await entrant(visit, server, cup, reserve)
    await shows(knocked_out, "You are knocked out.")
    await expect(button(knocked_out, "Withdraw")).to_have_count(0)
    await cup.finish_round()
    await shows(knocked_out, "Ada wins the tournament")
    await follow(knocked_out, "Standings")
    await expect(knocked_out.locator("tbody tr")).to_have_count(8)
    await follow(knocked_out, "Stage 1: Swiss")
    await expect(knocked_out.locator("tbody")).to_have_count(1)
    assert await accessibility_faults(knocked_out) == []


async def sit_down(cup):
    """Everyone who uses the API opens their match, so that nobody is a no-show."""
    for pairing in await cup.open():
        for name in cup.players.keys() & pairing["names"]:
            await cup.players[name].state(await cup.match(name))


async def play_open_matches(cup):
    """Finish the matches in play between those who use the API."""

    async def play(pairing):
        match = await cup.match(pairing["names"][0])
        await play_out(match, *(cup.players[name] for name in pairing["names"]))

    await asyncio.gather(*(play(each) for each in await cup.open() if "Ada" not in each["names"]))


async def test_an_arena_of_thirty(server, visit):
    olga, page = await new_event(visit, server, "Lunch arena", "arena", real_dice=False)
    await page.get_by_label("Duration").select_option(label="30 minutes")
    await page.get_by_label("Time for a turn").select_option(label="No clock")
    cup = await create(olga, page)
    await olga.patch(cup.path, {"options": {"target": 1000, "entry": 0}})
    await enter_guests(server, cup, [f"Player {number}" for number in range(2, 31)])
    await start(page)
    await expect(page.locator(".pairing")).to_have_count(14)

    async def play_in_browser():
        pairing = await cup.pairing("Ada")
        (opponent,) = set(pairing["names"]) - {"Ada"}
        await asyncio.gather(play_by_keyboard(ada), play_out(match_of(ada), cup.players[opponent]))
        return opponent

    # She joins late, and is taken to a match with the one who was free.
    ada = await visit(f"{server.url}/t/{cup.id}", **PHONE)
    await expect(ada.get_by_role("timer")).to_have_text(re.compile(r"(29|30):\d\d"))
    await button(ada, "Join").click()
    await ada.get_by_label("Your name").fill("Ada")
    await in_dialog(ada, "Enter")
    await ada.wait_for_url("**/m/*")
    first_match = match_of(ada)
    cup.ids = {entry["name"]: entry["id"] for entry in await cup.all("entries")}
    assert len(cup.ids) == 30
    await sit_down(cup)
    first_opponent = await play_in_browser()
    await play_open_matches(cup)
    await ada.wait_for_url(lambda url: "/m/" in url and first_match not in url)
    second_match = match_of(ada)

    await sit_down(cup)
    await server.restart(down_for=120)
    await follow(ada, "Tournament")
    await button(ada, "Pause").click()
    await shows(ada, "You have paused")
    await follow(ada, "Go to the table")
    assert await play_in_browser() != first_opponent
    assert match_of(ada) == second_match
    await follow(ada, "Back to the tournament")
    await shows(ada, "giving up costs 1")
    await button(ada, "Leave").click()
    await in_dialog(ada, "Leave")
    await expect(button(ada, "Come back")).to_be_visible()
    await go(page, f"/t/{cup.id}/console/entries")
    await manage(page, "Player 30", "Pause")
    await expect(page.locator("li", has_text="Player 30")).to_contain_text("Paused")

    # Time runs out. The matches in play are finished, and count.
    await sit_down(cup)
    await server.pass_time(30 * 60)
    unfinished = await cup.open()
    assert unfinished
    await play_open_matches(cup)
    await cup.reaches(status="finished")
    await expect(ada.locator(".champion")).to_be_visible()
    await expect(ada.locator("tbody tr")).to_have_count(30)
    standings = await cup.all("standings")
    pairings = await cup.all("pairings")
    assert all(pairing["result"] for pairing in pairings)
    assert sum(row["points"] for row in standings) == len(pairings)
    assert next(row["played"] for row in standings if row["name"] == "Ada") == 2
