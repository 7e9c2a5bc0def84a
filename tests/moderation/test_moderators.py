"""Reports, and what moderators do about them."""

import pytest

from dicehall.moderation import reports, sanctions
from dicehall.ratings.skill import NEWCOMER
from tests.support.online import POKER, all_rated, appoint, ban, beat, members
from tests.support.wire import PASSWORD

pytestmark = pytest.mark.both_databases

HOME = "/v1/moderation"
FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")


@pytest.fixture
async def mo(server):
    return await appoint(server, *await members(server, "Mo"))


def about(player, part=""):
    return f"{HOME}/accounts/{player.id}{part}"


async def open_reports(mo):
    return (await mo.get(f"{HOME}/reports"))["reports"]


async def latest_act(mo):
    act = (await mo.get(f"{HOME}/log"))["acts"][0]
    return act["moderator_name"], act["action"], act["account_id"], act["detail"], act["reason"]


async def event(organiser, *entrants, name="Cup"):
    settings = {**POKER, "name": name, "format": "round_robin", "visibility": "public"}
    made = await organiser.post("/v1/tournaments", {**settings, "online": False})
    for entrant in entrants:
        await entrant.post(f"/v1/tournaments/{made['id']}/entries")
    return made["id"]


async def entries_of(viewer, tournament):
    found = (await viewer.get(f"/v1/tournaments/{tournament}/entries"))["entries"]
    return {entry["name"]: entry["status"] for entry in found}


async def listed(server):
    return [each["name"] for each in (await server.nobody.get("/v1/tournaments"))["tournaments"]]


async def test_a_reported_line_is_deleted_for_everyone_and_logged(server, mo):
    ada, bo = await members(server, "Ada", "Bo")
    invitation = [{"kind": "invite", "account_id": bo.id}]
    match = (await ada.create(opponents=invitation, visibility="private"))["id"]
    await bo.join(match)
    line = (await bo.post(f"/v1/matches/{match}/chat", {"text": "Rude"}))["chat_id"]
    report = {"kind": "chat", "subject": line, "match": match, "reason": "Unkind"}
    assert await (await server.guest()).refused("POST", "/v1/reports", report) == NOT_FOUND
    for _ in range(2):
        await ada.post("/v1/reports", report)
    (seen,) = await open_reports(mo)
    assert (seen["text"], seen["account_id"], seen["accused_id"]) == ("Rude", ada.id, bo.id)

    socket = await ada.socket()
    await socket.subscribe(match)
    await mo.post(f"{HOME}/matches/{match}/chat/{line}/removal", {"reason": "Insult"})
    assert (await socket.next("chat_removed"))["chat_id"] == line
    assert (await ada.get(f"/v1/matches/{match}/chat"))["messages"] == []
    assert await open_reports(mo) == []
    assert await latest_act(mo) == ("Mo", "line_deleted", bo.id, "Rude", "Insult")


async def test_one_account_has_only_so_many_reports_open(server, mo, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS", 1)
    ada, bo = await members(server, "Ada", "Bo")
    await ada.post("/v1/reports", {"kind": "name", "subject": bo.id})
    second = {"kind": "name", "subject": mo.id}
    assert await ada.refused("POST", "/v1/reports", second) == (409, "conflict")
    await mo.delete(f"{HOME}/reports/{(await open_reports(mo))[0]['id']}")
    await ada.post("/v1/reports", second)


async def test_a_muted_player_neither_chats_nor_changes_name_until_it_ends(server, mo):
    match, ada, _ = await server.table()
    socket = await ada.socket()
    muted = await mo.put(about(ada, "/mute"), {"seconds": 60})
    assert (await ada.get("/v1/me/standing"))["muted_until"] == muted["muted_until"]
    assert (await socket.ask("chat", match=match, text="Hi"))["code"] == "forbidden"
    assert await ada.refused("PATCH", "/v1/me", {"name": "Let me speak"}) == FORBIDDEN
    await server.pass_time(60)
    assert (await socket.ask("chat", match=match, text="Hi"))["type"] == "ok"


async def test_a_name_that_is_taken_away_goes_from_entries_and_cannot_be_taken_back(server, mo):
    (rude,) = await members(server, "Rude word")
    cup = await event(mo, rude)
    await mo.post("/v1/reports", {"kind": "name", "subject": rude.id})
    renamed = await mo.put(about(rude, "/name"), {})
    assert renamed["name"].startswith("Player ")
    assert list(await entries_of(mo, cup)) == [renamed["name"]]
    assert await rude.refused("PATCH", "/v1/me", {"name": "RUDE W0RD"}) == (409, "name_taken")
    assert await open_reports(mo) == []
    assert await latest_act(mo) == ("Mo", "renamed", rude.id, "Rude word", None)


async def test_a_ban_hides_their_events_and_withdraws_them_from_others(server, mo, monkeypatch):
    monkeypatch.setattr(sanctions, "TOURNAMENTS_AT_ONCE", 1)
    ada, bo, rude = await members(server, "Ada", "Bo", "Rude")
    await event(rude, name="Spam")
    await rude.post("/v1/seasons", {"name": "Spam", "visibility": "public"})
    running, coming = await event(ada, ada, bo, rude), await event(ada, bo, rude, name="Next")
    await ada.post(f"/v1/tournaments/{running}/start")
    await ban(server, rude)
    for _ in range(3):
        await server.settle()
    assert await listed(server) == ["Next", "Cup"]
    assert (await server.nobody.get("/v1/seasons"))["seasons"] == []
    assert (await entries_of(ada, running))["Rude"] == "withdrawn"
    assert list(await entries_of(ada, coming)) == ["Bo"]
    assert await latest_act(mo) == (None, "banned", rude.id, None, None)
    await mo.put(about(rude, "/ban"), {"banned": False})
    assert await listed(server) == ["Next", "Cup", "Spam"]


async def test_a_removed_event_is_gone_for_good(server, mo):
    ada, bo = await members(server, "Ada", "Bo")
    cup = await event(ada, ada, bo, name="Rude cup")
    await ada.post(f"/v1/tournaments/{cup}/start")
    await bo.post("/v1/reports", {"kind": "event", "subject": cup})
    await mo.post(f"{HOME}/tournaments/{cup}/removal")
    home = f"/v1/tournaments/{cup}"
    assert await server.nobody.refused("GET", home) == NOT_FOUND
    left = await bo.get(home)
    assert (left["name"], left["status"]) == ("Removed event", "cancelled")
    assert await ada.refused("PATCH", home, {"visibility": "public"}) == (409, "conflict")
    assert (await listed(server), await open_reports(mo)) == ([], [])
    assert await latest_act(mo) == ("Mo", "event_removed", ada.id, "Rude cup", None)


async def test_a_reset_link_works_once_within_a_day_and_ends_other_logins(server, mo):
    ada = await server.register("Ada")

    async def link():
        return {"code": (await mo.post(about(ada, "/reset-link")))["code"], "password": "new dice"}

    async def is_dead(body):
        return await server.nobody.refused("POST", "/v1/password-resets", body) == NOT_FOUND

    replaced, expired = await link(), await link()
    assert await is_dead(replaced)
    await server.pass_time(86_400)
    assert await is_dead(expired)
    outdated = await link()
    await ada.put("/v1/me/password", {"old_password": PASSWORD, "password": "remembered"})
    assert await is_dead(outdated)
    good = await link()
    assert (await server.nobody.post("/v1/password-resets", good))["account"]["id"] == ada.id
    assert await is_dead(good)
    assert await ada.refused("GET", "/v1/me") == (401, "unauthenticated")
    await server.log_in("Ada", "new dice")
    before_appointment = await link()
    await appoint(server, ada)
    assert await is_dead(before_appointment)


async def test_a_moderators_powers_need_a_login_and_spare_other_moderators(server, mo):
    other = await appoint(server, *await members(server, "Other"))
    assert await mo.refused("POST", about(other, "/reset-link"), {}) == FORBIDDEN
    assert await mo.refused("PUT", about(other, "/ban"), {"banned": True}) == FORBIDDEN
    token = await mo.with_scopes("play", "organise")
    assert await token.refused("GET", f"{HOME}/log") == FORBIDDEN
    await appoint(server, mo, False)
    assert await mo.refused("GET", f"{HOME}/log") == FORBIDDEN


async def test_striking_a_cheats_matches_gives_back_what_each_did_once(server, mo, monkeypatch):
    monkeypatch.setattr(sanctions, "MATCHES_AT_ONCE", 1)
    ada, bo, cy, cheat = await members(server, "Ada", "Bo", "Cy", "Cheat")
    for winner, loser in ((cheat, ada), (ada, bo), (cheat, cy), (cheat, ada)):
        await beat(winner, loser)
        before = await all_rated(server)
    path = f"/v1/accounts/{ada.id}/ratings/poker_dice"
    second_loss, honest_win, first_loss = (await ada.get(path))["history"]

    for _ in range(2):
        await mo.post(about(cheat, "/strike"))
        for _ in range(4):
            await server.hall.moderation.sanctions.job.run()
    after = {account: skill for (account, _), skill in (await all_rated(server)).items()}
    assert after[ada.id].rating == pytest.approx(1500 + honest_win["change"], abs=0.1)
    assert after[ada.id].games == 1
    assert after[cy.id] == after[cheat.id] == NEWCOMER
    assert after[bo.id] == before[bo.id, "poker_dice"]
    refunds = [each for each in (await ada.get(path))["history"] if each.get("struck")]
    assert [each["match"] for each in refunds] == [second_loss["match"], first_loss["match"]]
    board = (await ada.get("/v1/leaderboards/poker_dice"))["leaders"]
    assert [leader["name"] for leader in board] == ["Ada", "Bo"]
    await beat(cy, ada)
    assert (await all_rated(server))[cy.id, "poker_dice"].games == 1


async def test_export_and_deletion_cover_reports_and_the_log(server, mo):
    ada, rude = await server.guest("Ada"), await server.guest("Rude word")
    await mo.put(about(rude, "/name"), {"name": "Rudi", "reason": "Rude word is rude"})
    await ada.post("/v1/reports", {"kind": "name", "subject": rude.id})
    await rude.post("/v1/reports", {"kind": "name", "subject": ada.id, "reason": "Revenge"})
    kept = (await rude.get("/v1/me/export"))["moderation"]
    assert [report["reason"] for report in kept["reports"]] == ["Revenge"]
    assert [(act["action"], act["detail"]) for act in kept["acts"]] == [("renamed", "Rude word")]
    assert mo.id not in str(kept)
    await rude.post("/v1/me/deletion")
    assert await open_reports(mo) == []
    assert await latest_act(mo) == ("Mo", "renamed", rude.id, None, None)
