"""Running a tournament, and playing in one, in real browsers."""

import csv
import io
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

import dicehall_web
from dicehall.pairing import FORMATS
from tests.support.browsers import PHONE, button, follow, go, match_of, shows
from tests.support.console import enter_totals, in_dialog, manage
from tests.support.first_free import FirstFree
from tests.support.wire import eventually

ENTRY_LIST = "Name;Rating;Paid\r\nZoë;1900;yes\r\n<b>Bo</b>;1700;no\r\n=1+1;1500;\r\nDee;1400;\r\n"


async def choose_file(page, text):
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    await page.locator("input[type=file]").set_input_files(file)


async def test_an_organiser_runs_a_knockout_from_a_csv_file(server, visit):
    page = await visit(f"{server.url}/tournaments")
    await follow(page, "Organise a tournament")
    await page.get_by_label("Name").fill("Thursday <i>Club</i>")
    await page.get_by_role("combobox", name="Format").select_option("single_elimination")
    await page.get_by_label("Played").select_option("false")
    await page.get_by_label("Next round").select_option("manual")
    await button(page, "Create the tournament").click()

    await button(page, "Import a list").click()
    await choose_file(page, "name,rating\nAda,high\n")
    await expect(page.locator(".problem").first).to_contain_text("Row 2")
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
    organiser = await visit(f"{server.url}/t/{event}/print/claims", boss)
    await button(organiser, "Issue new links").click()
    await button(organiser, "Issue them").click()
    await expect(organiser.get_by_role("img", name="QR code")).to_be_visible()
    ada = await visit(await organiser.locator(".claim-slip code").inner_text(), **PHONE)
    await button(ada, "Play as Ada").click()
    bob = await visit(f"{server.url}/t/{event}")
    await button(bob, "Enter").click()
    await bob.get_by_label("Your name").fill("Bob")
    await in_dialog(bob, "Enter")
    for page in (ada, bob):
        await button(page, "Check in").click()
        await shows(page, "You are checked in.")
    await go(bob, "/rules")
    entries = (await boss.get(f"/v1/tournaments/{event}/entries"))["entries"]
    await eventually(lambda: all(server.hall.is_connected(it["account_id"]) for it in entries))

    await boss.post(f"/v1/tournaments/{event}/start")
    for page in (ada, bob):
        await shows(page, "Your match is ready")
        await follow(page, "Go to the table")
    assert match_of(ada) == match_of(bob)
    await go(organiser, f"/t/{event}/standings")
    await button(bob, "Resign").click()
    await in_dialog(bob, "Resign")
    await expect(organiser.locator("tbody tr").first).to_contain_text("1Ada 11–0–0")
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

    await button(page, "Add by name").click()
    await page.get_by_label("Name", exact=True).fill("Eve")
    await in_dialog(page, "Add")
    await manage(page, "Eve", "Make top seed")
    await expect(page.locator(".list li").first).to_contain_text("Eve")
    await manage(page, "Bob", "Sit out a round")
    await page.get_by_label("Points").select_option("0.5")
    await in_dialog(page, "Request the bye")
    await manage(page, "Cy", "Edit")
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
    await manage(page, "Dee", "Disqualify")
    await page.get_by_label("Reason").fill("Loaded dice")
    await in_dialog(page, "Disqualify")
    await manage(page, "Dee", "Reinstate")
    await in_dialog(page, "Reinstate")
    await manage(page, "Ada", "Withdraw")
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


def test_the_tournament_pages_name_no_format():
    static = Path(dicehall_web.__file__).parent / "static"
    sources = [*static.glob("organiser/*.js"), *static.glob("tournament/*.js")]
    quoted = re.compile(f"[\"'`](?:{'|'.join(FORMATS)})[\"'`]|_elimination")
    assert sources
    assert [path.name for path in sources if quoted.search(path.read_text())] == []


@pytest.fixture
async def first_free_server(serve, register):
    register(FORMATS, FirstFree)
    return await serve()


async def test_a_format_that_only_the_server_knows_is_created_run_and_followed(
    first_free_server, visit
):
    server = first_free_server
    boss = await server.guest()
    page = await visit(f"{server.url}/tournaments/new", boss, **PHONE)
    await page.get_by_label("Name").fill("Drop in")
    await page.get_by_role("spinbutton", name="Best of").fill("3")
    await page.get_by_role("combobox", name="Format").select_option(label="First free")
    await expect(page.get_by_role("spinbutton", name="Best of")).to_have_count(0)
    await expect(page.get_by_label("Half-point byes each")).to_be_hidden()
    await expect(page.get_by_label("Players may enter late")).to_be_visible()
    await page.get_by_label("Games each").fill("1")
    await page.get_by_label("Played").select_option("false")
    await button(page, "Create the tournament").click()
    await shows(page, "First free · 0 entries")
    path = "/v1/tournaments/" + (event := page.url.split("/t/")[1].split("/")[0])
    made = await boss.get(path)
    assert (made["games"], made["minutes"], made["best_of"]) == (1, 60, 1)

    for name in ("Ada", "Bob", "Cy"):
        await boss.post(f"{path}/entries", {"name": name})
    screen = await visit(f"{server.url}/t/{event}/screen")
    await button(page, "Start the tournament").click()
    await in_dialog(page, "Start")
    await follow(page, "Entries")
    await button(page.locator("li", has_text="Cy"), "Manage").click()
    await expect(button(page, "Withdraw")).to_be_visible()
    await expect(button(page, "Sit out a round")).to_have_count(0)
    await page.keyboard.press("Escape")
    await button(page, "Add by name").click()
    await page.get_by_label("Name", exact=True).fill("Dee")
    await in_dialog(page, "Add")
    await follow(page, "Rounds")
    await enter_totals(page, {"Ada": 100, "Bob": 200})
    await in_dialog(page, "Save the result")
    await enter_totals(page, {"Cy": 150, "Dee": 150})
    await page.get_by_label("Winner").select_option(label="A draw")
    await in_dialog(page, "Save the result")
    await shows(screen, "Bob wins the tournament")
    await expect(screen.locator("tbody tr").first).to_contain_text("1Bob 21–0–0200")


async def test_a_change_of_format_keeps_shared_settings_and_sends_its_own(server, visit):
    boss = await server.guest()
    settings = {"name": "Cup", "game": "farkle", "format": "swiss", "rounds": 4, "best_of": 3}
    event = (await boss.post("/v1/tournaments", settings))["id"]
    page = await visit(f"{server.url}/t/{event}/console/settings", boss)
    await page.get_by_role("combobox", name="Format").select_option("round_robin")
    await page.get_by_label("Everyone meets").select_option(label="Twice")
    await button(page, "Save settings").click()
    await shows(page, "Saved.")
    saved = await boss.get(f"/v1/tournaments/{event}")
    assert (saved["format"], saved["rounds"]) == ("round_robin", None)
    assert (saved["best_of"], saved["cycles"]) == (3, 2)
