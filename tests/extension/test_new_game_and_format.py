"""A game and a format that are defined in this folder work wherever the built-in ones do."""

import asyncio
import json
import re

from playwright.async_api import expect
from typer.testing import CliRunner

from dicehall import cli
from dicehall.api import specs
from tests.support.browsers import PHONE, button, go, play_by_keyboard, shows
from tests.support.wire import eventually


async def test_the_game_is_played_in_a_browser_and_a_terminal_then_verified_and_rated(
    server, visit, player, terminal, tmp_path
):
    ada, bob = [await player(name, registered=True) for name in ("Ada", "Bob")]
    new = {"game": "four_square", "opponents": [{"kind": "open"}], "rated": True}
    match = (await ada.http.request("POST", "/v1/matches", body=new)).json()["id"]
    await bob.matches.join(match)
    page = await visit(f"{server.url}/m/{match}", ada, **PHONE)
    screen = await terminal(bob, match=match)
    await screen.see("Four Square[\\s\\S]*Even dice")
    await shows(page, "Even dice")

    await asyncio.gather(play_by_keyboard(page), screen.play_to_the_end())

    await expect(button(page, "Dice verified")).to_be_visible()
    state = await server.nobody.get(f"/v1/matches/{match}")
    assert state["result"]["reason"] == "completed"
    boxes = {"fives", "sixes", "evens", "square", "steps"}
    assert [set(sheet) for sheet in state["table"]["sheets"]] == [boxes, boxes]

    record, file = await server.nobody.get(f"/v1/matches/{match}/record"), tmp_path / "record.json"
    file.write_text(json.dumps(record))
    assert CliRunner().invoke(cli.build(), ["verify", str(file)]).exit_code == 0
    next(event for event in record["events"] if event["type"] == "scored")["points"] += 1
    file.write_text(json.dumps(record))
    assert CliRunner().invoke(cli.build(), ["verify", str(file)]).exit_code == 1

    async def profile():
        found = await server.nobody.get(f"/v1/accounts/{state['seats'][0]['account_id']}")
        return found if "four_square" in found["ratings"] else None

    found = await eventually(profile)
    assert found["ratings"]["four_square"]["games"] == 1
    assert found["stats"]["four_square"]["best_total"] == state["seats"][0]["total"]


async def test_a_tournament_of_the_format_is_set_up_in_a_browser_and_played(server, visit):
    page = await visit(f"{server.url}/tournaments/new")
    await page.get_by_label("Name").fill("Hill")
    await page.get_by_role("combobox", name="Game").select_option(label="Four Square")
    await page.get_by_role("combobox", name="Format").select_option(label="Winner stays on")
    await page.get_by_label("Challenges").fill("2")
    await button(page, "Create the tournament").click()
    await page.wait_for_url(re.compile("/t/"))
    event = page.url.split("/t/")[1].split("/")[0]
    path = f"/v1/tournaments/{event}"
    players = [await server.guest(name) for name in ("Ada", "Bob", "Cy")]
    for each in players:
        await each.post(f"{path}/entries")
    await shows(page, "Cy")
    await button(page, "Start the tournament").click()
    await button(page.get_by_role("dialog"), "Start").click()

    async def finished():
        for each in players:
            for state in (await each.get("/v1/me/matches", status="playing"))["matches"]:
                if state["seats"][state["turn"]]["account_id"] == each.id:
                    move = {"action": state["legal"][-1]["action"], "seq": state["seq"]}
                    await each.post(f"/v1/matches/{state['id']}/actions", move)
        return (await server.nobody.get(path))["status"] == "finished"

    await eventually(finished)
    first, second = (await server.nobody.get(f"{path}/pairings"))["pairings"]
    assert second["entries"][0] == first["result"]["winners"][0]
    assert len({entry for each in (first, second) for entry in each["entries"]}) == 3
    standings = (await server.nobody.get(f"{path}/standings"))["standings"]
    assert sum(row["points"] for row in standings) == 2
    await go(page, f"/t/{event}")
    await shows(page, "Winner stays on")
    await shows(page, standings[0]["name"])


async def test_without_a_strategy_advice_analysis_and_bots_are_refused_with_the_reason(server):
    ada = await server.guest()
    match = (await ada.create("four_square"))["id"]
    await ada.post(f"/v1/matches/{match}/actions", {"action": {"type": "resign"}})
    bot = {"game": "four_square", "opponents": [{"kind": "bot", "level": "casual"}]}
    refusals = [
        await ada.request("POST", "/v1/games/four_square/advice", {"objective": "turn"}),
        await ada.request("GET", f"/v1/matches/{match}/analysis"),
        await ada.request("POST", "/v1/matches", bot),
    ]
    assert [each.status_code for each in refusals] == [409, 409, 422]
    assert all("Four Square has no" in each.json()["detail"] for each in refusals)


async def test_the_specifications_and_the_scoring_route_know_them(server):
    schemas = specs.openapi()["components"]["schemas"]
    assert "four_square" in schemas["NewMatch"]["properties"]["game"]["enum"]
    assert "challenges" in schemas["TournamentSettings"]["properties"]
    assert "FourSquareTable" in specs.asyncapi()["components"]["schemas"]
    scored = await server.nobody.post("/v1/games/four_square/score", {"dice": [6, 6, 2, 2]})
    assert scored["scores"] == {"fives": 0, "sixes": 12, "evens": 16, "square": 16, "steps": 0}
