"""What the console, the entrant's page and the projector say in the awkward cases."""

from datetime import UTC, datetime

from playwright.async_api import expect

from tests.support.browsers import PHONE, button, follow, go, shows
from tests.support.console import (
    agree_and_save,
    enter_totals,
    fill_totals,
    in_dialog,
    manage,
    table_of,
)
from tests.support.tournaments import Cup


async def test_the_result_form_keeps_what_was_recorded_and_asks_before_the_odd(server, visit):
    cup = await Cup.offline(server, "swiss", "ABCD", advance="manual")
    page = await visit(f"{server.url}/t/{cup.id}/console", cup.organiser)
    await enter_totals(page, {"A": 600, "C": 640})
    await page.get_by_label("Winner").select_option(label="A")
    await agree_and_save(page, "600")
    await enter_totals(page, {"A": 610})
    await expect(page.get_by_label("Total of C")).to_have_value("640")
    await page.get_by_label("Reason").fill("Misread")
    await agree_and_save(page, "610")
    result = (await cup.pairing("A"))["result"]
    assert (result["winners"], result["totals"][cup.ids["A"]]) == ([cup.ids["A"]], 610)

    organiser = cup.organiser
    cup = await Cup.offline(server, "tables", "ABCD", rounds=1)
    await cup.organiser.put(f"{cup.path}/organisers/{organiser.id}")
    await go(page, f"/t/{cup.id}/console")
    await button(page, "Enter result").click()
    await page.get_by_label("Winner").select_option(label="A draw")
    await fill_totals(page, {"A": 10_000, "B": 500, "C": 10_000, "D": 3000})
    await in_dialog(page, "Save the result")
    assert set((await cup.pairing("A"))["result"]["winners"]) == {cup.ids["A"], cup.ids["C"]}

    await cup.reaches(status="finished")
    await follow(page, "Entries")
    await manage(page, "Seed 4", "Edit")
    await page.get_by_label("Name", exact=True).fill("Dee")
    await in_dialog(page, "Save")
    assert "Dee" in await cup.points()


async def test_a_brackets_early_pairings_and_its_finals_are_in_view(server, visit):
    cup = await Cup.offline(server, "double_elimination", "ABCDEF")
    await cup.result("D")
    page = await visit(f"{server.url}/t/{cup.id}/console", cup.organiser)
    for view in ("console", "pairings", "screen"):
        await go(page, f"/t/{cup.id}/{view}")
        await expect(table_of(page, "A").filter(has_text="Round 2 · Table")).to_be_visible()
    for slot in await page.locator(".slot").all():
        await expect(slot).to_be_in_viewport(ratio=0.99)
    await go(page, f"/t/{cup.id}/print/pairings")
    await expect(page.locator("tr", has_text="Round 2 · Table").locator("bdi")).to_have_text(
        ["A", "D"]
    )

    await page.set_viewport_size(PHONE["viewport"])
    await go(page, f"/t/{cup.id}")
    tabs = page.get_by_role("navigation", name="Tournament", exact=True).get_by_role("link")
    widths = await tabs.evaluate_all("all => all.map((tab) => tab.offsetWidth)")
    assert len(widths) == 5
    assert min(widths) > 100

    # Level on points and on the first tie-break, so the projector shows the one that decides.
    cup = await Cup.offline(
        server, "swiss", "ABCD", tiebreaks=["wins", "buchholz", "dice_points"], advance="manual"
    )
    await cup.result(totals={"A": 900, "C": 100})
    await cup.result(totals={"B": 800, "D": 200})
    await go(page, f"/t/{cup.id}/screen")
    await expect(page.locator("tbody tr").first.locator("td").last).to_have_text("900")
    await expect(page.locator("thead th")).to_have_count(6)


async def test_entering_checking_in_and_being_left_out(server, visit):
    next_year = str(datetime.now(UTC).year + 1)
    settings = {"check_in": True, "seeding": "rating", "starts_at": f"{next_year}-07-01T12:00:00Z"}
    cup = await Cup.offline(server, "swiss", ["Ann", "Bea"], start=False, rounds=2, **settings)
    address = f"{server.url}/t/{cup.id}"
    player = await visit(address, await server.guest(), **PHONE)
    await button(player, "Enter").click()
    await player.get_by_label("Your name").fill("Ann")
    await button(player.get_by_role("dialog"), "Enter").click()
    await shows(player, "There is already an entry called Ann.")
    await player.get_by_label("Your name").fill("Ann B")
    await in_dialog(player, "Enter")
    await expect(player.locator(".call")).to_contain_text("Ann B. You are entered. It starts")
    await expect(player.locator(".call")).to_contain_text(next_year)

    page = await visit(f"{address}/print/claims", cup.organiser)
    await button(page, "Issue new links").click()
    await in_dialog(page, "Issue them")
    await expect(page.locator(".claim-slip")).to_have_count(2)
    await cup.post(f"entries/{cup.ids['Ann']}/claim-link")
    await expect(page.locator(".claim-slip h2")).to_have_text(["Bea"])

    await follow(page, "Back to the console")
    await button(player, "Sit out a round").click()
    await player.get_by_label("Round", exact=True).fill("2")
    await in_dialog(player, "Request the bye")
    await shows(player, "You sit out round 2.")
    await shows(page, "A player has asked to sit out a round.")
    await cup.organiser.patch(cup.entry("Bea"), {"rating": 1500})
    await shows(page, "rated 1,500")
    await manage(page, "Bea", "Edit")
    await page.get_by_label("Rating").fill("")
    await in_dialog(page, "Save")
    assert (await cup.organiser.get(cup.entry("Bea")))["rating"] is None
    await manage(page, "Bea", "Make top seed")
    await shows(page, "This turns off seeding by rating.")
    await in_dialog(page, "Seed by hand")

    await cup.add("Cal", "Dot")
    for name in ("Ann", "Bea", "Cal", "Dot"):
        await cup.organiser.put(f"{cup.entry(name)}/check-in")
    await button(page, "Start the tournament").click()
    await shows(page, "It starts with 4 entries.")
    await shows(page, "Left out for not checking in: Ann B.")
    await in_dialog(page, "Start")
    await shows(player, "You were left out")
    await expect(button(player, "Check in")).to_be_visible()
    await cup.finish_round()
    await shows(player, "Round 2 of 2")
    await expect(player.locator(".call").get_by_role("button")).to_have_count(0)
    await follow(player, "Entries")
    await shows(player, "5 entries, of which 1 has left.")
    await go(page, f"/t/{cup.id}")
    await expect(page.get_by_text("you can still enter")).to_have_count(0)

    online = await Cup.online(server, "swiss", ["Cy"], start=False)
    await go(player, f"/t/{online.id}")
    await button(player, "Enter").click()
    await shows(player, "You are entered.")
    await online.post("start")
    await shows(player, "or you forfeit.")
    await go(player, "/rules")
    await online.post("cancel")
    await shows(player, "A tournament that you are in has been cancelled.")


async def test_a_click_counts_once_though_the_page_is_redrawn_under_it(server, visit):
    cup = await Cup.offline(server, "swiss", "AB", start=False)
    page = await visit(f"{server.url}/t/{cup.id}/console", cup.organiser)
    await button(page, "Start the tournament").hover()
    await page.mouse.down()
    await cup.add("C")
    await shows(page, "3 entries")
    await page.mouse.up()
    await shows(page, "It starts with 3 entries.")
    await expect(page.locator("dialog")).to_have_count(1)
