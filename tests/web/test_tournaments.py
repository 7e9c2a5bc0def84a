"""Running a tournament, and playing in one, in real browsers."""

import csv
import io

from playwright.async_api import expect

from tests.support.browsers import PHONE, button, follow, go, match_of, shows

ENTRY_LIST = "Name;Rating;Paid\r\nZoë;1900;yes\r\n<b>Bo</b>;1700;no\r\n=1+1;1500;\r\nDee;1400;\r\n"


async def in_dialog(page, name):
    await button(page.get_by_role("dialog"), name).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def choose_file(page, text):
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    await page.get_by_label("CSV file").set_input_files(file)


async def enter_totals(page, totals):
    await page.locator(".pairing", has_text=next(iter(totals))).get_by_role("button").click()
    for name, total in totals.items():
        await page.get_by_label(f"Total of {name}").fill(str(total))


async def test_an_organiser_runs_a_knockout_from_a_csv_file(server, visit):
    page = await visit(f"{server.url}/tournaments")
    await follow(page, "Organise a tournament")
    await page.get_by_label("Name").fill("Thursday <i>Club</i>")
    await page.get_by_role("combobox", name="Format").select_option("single_elimination")
    await page.get_by_label("Played").select_option("false")
    await page.get_by_label("Next round").select_option("manual")
    await button(page, "Create the tournament").click()

    await button(page, "Import a CSV file").click()
    await choose_file(page, "name,rating\nAda,high\n")
    await shows(page, "Row 2")
    await choose_file(page, ENTRY_LIST)
    await shows(page, "Columns that are not used: Paid.")
    event = page.url.split("/t/")[1].split("/")[0]
    assert (await server.nobody.get(f"/v1/tournaments/{event}"))["entry_count"] == 0
    await in_dialog(page, "Import 4 entries")
    screen = await visit(f"{server.url}/t/{event}/screen")
    await shows(screen, "<b>Bo</b>")
    await button(page, "Start the tournament").click()
    await in_dialog(page, "Start")

    await follow(page, "Print pairings")
    await expect(page.locator("tbody bdi")).to_have_text(["Zoë", "Dee", "<b>Bo</b>", "=1+1"])
    await page.go_back()
    for totals in ({"Zoë": 120, "Dee": 200}, {"<b>Bo</b>": 180, "=1+1": 170}):
        await enter_totals(page, totals)
        await in_dialog(page, "Save the result")
    final = screen.locator(".slot").last
    await expect(final).to_contain_text("Dee")
    await enter_totals(page, {"Zoë": 210})
    await page.get_by_label("Reason").fill("Digits swapped")
    await in_dialog(page, "Save the result")
    await expect(final).to_contain_text("Zoë")
    await button(page, "Start the next round").click()
    await shows(page, "Round 2 is in play.")
    await enter_totals(page, {"Zoë": 190, "<b>Bo</b>": 150})
    await in_dialog(page, "Save the result")
    await shows(screen, "Zoë wins the tournament")

    await follow(page, "Log")
    await shows(page, "Digits swapped")
    await follow(page, "Files")
    async with page.expect_download() as saved:
        await button(page, "CSV").first.click()
    text = (await (await saved.value).path()).read_text("utf-8-sig")
    first, second, *_ = (row["name"] for row in csv.DictReader(io.StringIO(text)))
    assert (first, second) == ("Zoë", "<b>Bo</b>")


async def test_players_claim_enter_check_in_and_are_called_to_their_match(server, visit):
    boss = await server.guest()
    settings = {"name": "Open", "game": "farkle", "format": "swiss", "rounds": 1, "check_in": True}
    event = (await boss.post("/v1/tournaments", settings))["id"]
    await boss.post(f"/v1/tournaments/{event}/entries", {"name": "Ada"})
    desk = await visit(f"{server.url}/t/{event}/print/claims", boss)
    await button(desk, "Issue new links").click()
    await button(desk, "Issue them").click()
    await expect(desk.get_by_role("img", name="QR code")).to_be_visible()
    ada = await visit(await desk.locator(".claim-slip code").inner_text(), **PHONE)
    await button(ada, "Play as Ada").click()
    bob = await visit(f"{server.url}/t/{event}")
    await button(bob, "Enter").click()
    await bob.get_by_label("Your name").fill("Bob")
    await in_dialog(bob, "Enter")
    for page in (ada, bob):
        await button(page, "Check in").click()
        await shows(page, "You are checked in.")
    await go(bob, "/rules")

    await boss.post(f"/v1/tournaments/{event}/start")
    for page in (ada, bob):
        await shows(page, "Your match is ready")
        await follow(page, "Go to the table")
    assert match_of(ada) == match_of(bob)
    await go(desk, f"/t/{event}/standings")
    await button(bob, "Resign").click()
    await in_dialog(bob, "Resign")
    await expect(desk.locator("tbody tr").first).to_contain_text("1Ada 11–0–0")
    await follow(ada, "Back to the tournament")
    await shows(ada, "Ada wins the tournament")

    await go(bob, "/claim#no-such-code")
    await shows(bob, "This link does not work")
    await go(bob, f"/t/{event}/console")
    await shows(bob, "For the organisers")


async def test_the_console_manages_entries_people_settings_and_rounds(server, visit):
    boss, helper = await server.guest(), await server.guest("Helper")
    settings = {"name": "League", "game": "farkle", "format": "swiss", "online": False}
    event = (await boss.post("/v1/tournaments", {**settings, "rounds": 2}))["id"]
    path = f"/v1/tournaments/{event}"
    for name in ("Ada", "Bob", "Cy", "Dee"):
        await boss.post(f"{path}/entries", {"name": name})
    page = await visit(f"{server.url}/t/{event}/console/entries", boss)

    async def manage(name, choice):
        await button(page.locator("li", has_text=name), "Manage").click()
        await button(page, choice).click()

    await button(page, "Add by name").click()
    await page.get_by_label("Name", exact=True).fill("Eve")
    await in_dialog(page, "Add")
    await manage("Eve", "Make top seed")
    await expect(page.locator(".list li").first).to_contain_text("Eve")
    await manage("Bob", "Sit out a round")
    await page.get_by_label("Points").select_option("0.5")
    await in_dialog(page, "Request the bye")
    await manage("Cy", "Edit")
    await page.get_by_label("Name", exact=True).fill("Cyd")
    await in_dialog(page, "Save")
    await button(page, "Start the tournament").click()
    await in_dialog(page, "Start")
    await button(page, "Undo the round").click()
    await in_dialog(page, "Undo the round")
    await button(page, "Start the tournament").click()
    await in_dialog(page, "Start")
    await button(page, "Pause").click()
    await button(page, "Resume").click()
    await manage("Dee", "Disqualify")
    await page.get_by_label("Reason").fill("Loaded dice")
    await in_dialog(page, "Disqualify")
    await manage("Dee", "Reinstate")
    await in_dialog(page, "Reinstate")
    await manage("Ada", "Withdraw")
    await in_dialog(page, "Withdraw")
    entries = (await boss.get(f"{path}/entries"))["entries"]
    assert [(entry["name"], entry["status"], entry["byes"]) for entry in entries] == [
        ("Eve", "active", []),
        ("Ada", "withdrawn", []),
        ("Bob", "active", [{"round": 1, "points": 0.5}]),
        ("Cyd", "active", []),
        ("Dee", "active", []),
    ]

    await follow(page, "People")
    await button(page, "Add a co-organiser").click()
    await page.get_by_label("Their name").fill("helper")
    await in_dialog(page, "Add")
    assert (await helper.get(f"{path}/me"))["organiser"]
    before = await boss.get(path)
    await follow(page, "Settings")
    await page.get_by_label("Who can see it").select_option("public")
    await button(page, "Save settings").click()
    await shows(page, "Saved.")
    after = await boss.get(path)
    assert {key for key in after if after[key] != before[key]} == {"visibility", "version"}
    await button(page, "Cancel the tournament").click()
    await in_dialog(page, "Cancel it")
    assert (await boss.get(path))["status"] == "cancelled"
