"""Getting in and out of a tournament, and who may do what."""

import asyncio

import pytest

from dicehall.times import to_wire
from tests.support.tournaments import Cup
from tests.support.wire import eventually

pytestmark = pytest.mark.both_databases


async def seeds(cup):
    return "".join(entry["name"] for entry in await cup.all("entries"))


async def test_the_cap_holds_when_many_enter_at_once(server):
    cup = await Cup.new(server, max_entries=3)
    guests = [await server.guest() for _ in range(8)]
    answers = await asyncio.gather(*(g.request("POST", f"{cup.path}/entries", {}) for g in guests))
    assert sorted(answer.status_code for answer in answers) == [201] * 3 + [409] * 5
    assert [entry["seed"] for entry in await cup.all("entries")] == [1, 2, 3]


async def test_an_account_may_have_only_so_many_unfinished_tournaments(serve):
    cup = await Cup.new(await serve(max_open_tournaments=1))
    another = {"name": "Another", "game": "farkle", "format": "swiss"}
    assert await cup.organiser.refused("POST", "/v1/tournaments", another) == (429, "rate_limited")
    await cup.post("cancel")
    assert (await cup.organiser.post("/v1/tournaments", another))["status"] == "open"


async def test_nobody_is_entered_twice(server):
    cup = await Cup.online(server, "swiss", "A", start=False)
    path = f"{cup.path}/entries"
    assert await cup.players["A"].refused("POST", path, {}) == (409, "conflict")
    assert await cup.organiser.refused("POST", path, {"name": "ａ"}) == (409, "name_taken")
    key = {"Idempotency-Key": "once"}
    answers = [await cup.organiser.post(path, {"bot": "casual"}, headers=key) for _ in range(2)]
    assert answers[0] == answers[1]
    assert (await cup.state())["entry_count"] == 2


async def test_a_private_tournament_by_invitation_is_for_those_invited(server):
    cup = await Cup.new(server, visibility="private", admission="invitation")
    guest = await server.guest()
    for part in ("", "/entries", "/pairings", "/standings", "/crosstable", "/bracket", "/me"):
        assert await guest.refused("GET", cup.path + part) == (404, "not_found")
    socket = await guest.socket()
    assert (await socket.ask("watch", topic=f"tournament:{cup.id}"))["code"] == "not_found"
    await cup.organiser.patch(cup.path, {"visibility": "unlisted"})
    assert await guest.refused("POST", f"{cup.path}/entries", {}) == (403, "forbidden")

    await cup.organiser.patch(cup.path, {"visibility": "private"})
    await cup.organiser.put(f"{cup.path}/invitations/{guest.id}")
    assert (await socket.next("notice", kind="tournament_invited"))["tournament"] == cup.id
    await cup.enter(guest)
    assert [t["id"] for t in (await guest.get("/v1/me/tournaments"))["tournaments"]] == [cup.id]


async def test_only_public_tournaments_are_listed_newest_first(server):
    cups = [await Cup.new(server, visibility=v) for v in ("public", "unlisted", "public")]
    first = await server.nobody.get("/v1/tournaments", limit=1)
    second = await server.nobody.get("/v1/tournaments", limit=1, cursor=first["next"])
    listed = [t["id"] for t in first["tournaments"] + second["tournaments"]]
    assert (listed, second["next"]) == ([cups[2].id, cups[0].id], None)
    assert (await server.nobody.get("/v1/tournaments", status="running"))["tournaments"] == []


async def test_only_organisers_run_it_and_only_the_creator_chooses_them(server):
    cup = await Cup.online(server, "swiss", "AB", start=False)
    a, b = cup.players.values()
    for method, path, body in [
        ("POST", f"{cup.path}/start", {}),
        ("PATCH", cup.path, {"name": "Mine"}),
        ("POST", f"{cup.path}/entries", {"name": "Friend"}),
        ("GET", f"{cup.path}/audit", None),
        ("DELETE", cup.entry("B"), None),
        ("POST", f"{cup.entry('B')}/claim-link", {}),
    ]:
        assert await a.refused(method, path, body) == (403, "forbidden")
    await cup.organiser.put(f"{cup.path}/organisers/{a.id}")
    assert await a.refused("PUT", f"{cup.path}/organisers/{b.id}") == (403, "forbidden")
    limited = await a.with_scopes("read")
    assert await limited.refused("DELETE", cup.entry("A")) == (403, "forbidden")
    assert (await a.post(f"{cup.path}/start"))["status"] == "running"
    await cup.organiser.delete(f"{cup.path}/organisers/{a.id}")
    assert await a.refused("POST", f"{cup.path}/pause", {}) == (403, "forbidden")


async def test_settings_that_do_not_fit_are_refused_by_name(server):
    cup = await Cup.offline(server, "swiss", "AB", start=False)
    for name, value in {
        "third_place": True,
        "rounds": "3",
        "best_of": True,
        "tiebreaks": ["wins", "wins"],
        "options": {"target": 7},
        "starts_at": "2001-01-01T00:00:00Z",
        "description": "\0",
        "colour": "red",
    }.items():
        status, detail = await cup.refusal("PATCH", **{name: value})
        assert (status, detail.startswith(name)) == (422, True), detail
    changed = await cup.organiser.patch(cup.path, {"format": "tables", "game": "poker_dice"})
    assert (changed["tiebreaks"], changed["options"]) == (["wins", "dice_points"], {})
    await cup.post("start")
    assert (await cup.refusal("PATCH", table_size=5))[0] == 409


async def test_seeds_are_set_by_hand_by_rating_or_by_lot(server):
    cup = await Cup.offline(server, "swiss", "ABCD", start=False)
    await cup.organiser.put(f"{cup.path}/seeding", {"entries": [cup.ids["C"], cup.ids["B"]]})
    assert await seeds(cup) == "CBAD"
    await cup.organiser.patch(cup.entry("C"), {"seed": 3})
    assert await seeds(cup) == "BACD"
    for name, rating in {"D": 1800, "A": 1650.5}.items():
        await cup.organiser.patch(cup.entry(name), {"rating": rating})
    await cup.organiser.patch(cup.path, {"seeding": "rating"})
    await cup.post("start")
    assert await seeds(cup) == "DABC"

    letters = "ABCDEFGHIJKLMN"
    drawn = await seeds(await Cup.offline(server, "swiss", letters, seeding="lot"))
    assert drawn != letters == "".join(sorted(drawn))


async def test_it_starts_on_schedule_or_says_why_not(server):
    when = to_wire(server.clock() + 3_600_000)
    full = await Cup.offline(server, "swiss", "AB", start=False, starts_at=when)
    empty = await Cup.offline(server, "swiss", "A", start=False, starts_at=when)
    await server.pass_time(3000)
    assert (await full.state())["status"] == "open"
    await server.restart(down_for=700)
    await full.reaches(round=1, starts_at=when)
    assert "at least 2 entries" in (await empty.reaches(starts_at=None, status="open"))["note"]


async def test_those_not_checked_in_are_left_out_and_may_come_late(server):
    cup = await Cup.online(server, "swiss", "ABC", start=False, check_in=True, online=False)
    await cup.add("D", "E")
    await cup.players["B"].put(f"{cup.entry('B')}/check-in")
    for name in "CDE":
        await cup.organiser.put(f"{cup.entry(name)}/check-in")
    await cup.post("start")
    assert set(await cup.points()) == set("BCDE")
    await cup.players["A"].put(f"{cup.entry('A')}/check-in")
    await cup.finish_round()
    assert (await cup.pairing("A"))["round"] == 2


async def test_a_late_entry_scores_nothing_for_the_rounds_missed(server):
    cup = await Cup.offline(server, "swiss", "ABC", rounds=3)
    await cup.enter(await server.guest("D"))
    await cup.finish_round()
    row = (await cup.all("crosstable"))[-1]
    assert (row["name"], row["points"]) == ("D", 0)
    assert [cell["kind"] for cell in row["rounds"]] == ["absent", "pending"]
    await cup.organiser.patch(cup.path, {"late_entry": False})
    assert await (await server.guest()).refused("POST", f"{cup.path}/entries") == (409, "conflict")


async def test_a_player_takes_one_half_point_bye_and_any_for_nothing(server):
    cup = await Cup.online(server, "swiss", "ABCDE", start=False, rounds=3, online=False)
    player, byes = cup.players["A"], f"{cup.entry('A')}/byes"
    await player.put(f"{byes}/1", {"points": 0.5})
    assert await player.refused("PUT", f"{byes}/2", {"points": 0.5}) == (409, "conflict")
    assert await player.refused("PUT", f"{byes}/2", {"points": 1}) == (422, "invalid_request")
    assert await player.refused("PUT", f"{byes}/4", {"points": 0}) == (422, "invalid_request")
    await player.put(f"{byes}/2", {"points": 0})
    await cup.post("start")
    assert await player.refused("DELETE", f"{byes}/1") == (409, "conflict")
    await cup.finish_round()
    assert ((await cup.pairing("A"))["bye"], (await cup.points())["A"]) == ("requested", 0.5)


async def test_a_second_no_show_withdraws_until_it_is_corrected(server):
    cup = await Cup.offline(server, "round_robin", "ABCD")
    await cup.result(forfeits="D", round=1)
    await cup.result(forfeits="D", round=2)
    assert (await cup.organiser.get(cup.entry("D")))["left_because"] == "no_shows"
    await cup.result("D", round=2, reason="Was at the bar")
    entry = await cup.organiser.get(cup.entry("D"))
    assert (entry["status"], entry["no_shows"]) == ("active", 1)


async def test_a_disqualified_entry_forfeits_comes_last_and_cannot_return_unbidden(server):
    cup = await Cup.online(server, "swiss", "ABCD", online=False)
    await cup.finish_round()
    await cup.organiser.post(f"{cup.entry('A')}/disqualify", {"reason": "Loaded dice"})
    assert (await cup.ranks())[-1] == (4, "A")
    assert (await cup.pairing("A"))["result"]["forfeits"] == [cup.ids["A"]]
    assert await cup.players["A"].refused("POST", f"{cup.path}/entries") == (409, "conflict")
    assert await cup.players["A"].refused("PUT", f"{cup.entry('A')}/check-in") == (409, "conflict")
    assert (await cup.organiser.post(f"{cup.entry('A')}/reinstate"))["status"] == "active"


async def test_a_deleted_account_leaves_its_results_but_not_its_name(server):
    cup = await Cup.online(server, "swiss", ["Ada", "B", "C", "D"], online=False)
    await cup.finish_round()
    ada = cup.players["Ada"]
    await cup.organiser.patch(cup.entry("Ada"), {"name": "Ada L"})
    await cup.organiser.put(f"{cup.path}/organisers/{ada.id}")
    await cup.organiser.delete(f"{cup.path}/organisers/{ada.id}")
    assert (await cup.all("audit"))[0]["text"] == "Ada is no longer an organiser."
    assert (await ada.get("/v1/me/export"))["tournaments"][0]["entry"]["seed"] == 1
    await ada.post("/v1/me/deletion")
    assert (await cup.points())["Deleted account"] == 1
    assert "Ada" not in str([await cup.all(part) for part in ("audit", "pairings", "entries")])


async def test_a_player_who_withdrew_comes_back_while_late_entry_is_open(server):
    cup = await Cup.online(server, "swiss", "ABCD", online=False, rounds=3, late_entry=False)
    await cup.players["A"].delete(cup.entry("A"))
    assert await cup.players["A"].refused("POST", f"{cup.path}/entries") == (409, "conflict")
    await cup.organiser.patch(cup.path, {"late_entry": True})
    back = await cup.players["A"].post(f"{cup.path}/entries")
    assert (back["id"], back["status"]) == (cup.ids["A"], "active")
    await cup.finish_round()
    assert (await cup.pairing("A"))["round"] == 2


@pytest.mark.parametrize("passed_on_first", [False, True])
async def test_passing_a_link_on_is_no_way_round_a_disqualification(server, passed_on_first):
    cup = await Cup.offline(server, "swiss", "ABCD")
    cheat, friend, code = await server.guest(), await server.guest(), {"code": cup.codes["A"]}
    await cheat.post("/v1/claims", code)
    if passed_on_first:
        await friend.post("/v1/claims", code)
    await cup.organiser.post(f"{cup.entry('A')}/disqualify", {"reason": "Loaded dice"})
    await friend.post("/v1/claims", code)
    assert await cheat.refused("POST", f"{cup.path}/entries") == (409, "conflict")
    assert await cheat.refused("POST", "/v1/claims", {"code": cup.codes["B"]}) == (409, "conflict")
    await cup.enter(await server.guest("E"))


async def test_audit_lines_follow_the_entry_and_not_its_name(server):
    cup = await Cup.offline(server, "swiss", ["Ann"], start=False)
    first = cup.entry("Ann")
    await cup.organiser.patch(first, {"name": "Anna"})
    await cup.add("Ann")
    await cup.organiser.post(f"{cup.entry('Ann')}/disqualify", {"reason": "Loaded dice"})
    await cup.organiser.delete(first)
    assert [line["text"] for line in await cup.all("audit")][1:] == [
        "“Ann” was disqualified.",
        "“Removed entry” was renamed “Removed entry”.",
    ]


async def test_a_private_event_is_open_to_its_organiser_and_closed_to_the_expelled(server):
    cup = await Cup.new(server, visibility="private")
    for name in "ABCD":
        player = await server.guest(name)
        await cup.organiser.put(f"{cup.path}/invitations/{player.id}")
        await cup.enter(player)
    await cup.post("start")
    match = f"/v1/matches/{(await cup.pairing('A'))['matches'][0]}"
    assert (await cup.organiser.get(match))["visibility"] == "private"
    assert await cup.players["B"].refused("GET", match) == (404, "not_found")
    helper = await server.guest()
    await cup.organiser.put(f"{cup.path}/organisers/{helper.id}")
    socket, match_id = await helper.socket(), match.rpartition("/")[2]
    assert "code" not in await socket.ask("subscribe", match=match_id)
    audience = server.hall.matches.cache.peek(match_id).audience
    assert len(audience) == 1
    await cup.organiser.delete(f"{cup.path}/organisers/{helper.id}")

    async def dropped():
        return len(audience) == 0

    await eventually(dropped)
    await cup.organiser.post(f"{cup.entry('B')}/disqualify", {"reason": "Loaded dice"})
    assert await cup.players["B"].refused("GET", f"{cup.path}/standings") == (404, "not_found")
    await cup.organiser.post(f"{cup.entry('B')}/reinstate")
    assert await cup.players["B"].get(f"{cup.path}/standings")


async def test_a_name_is_mended_after_the_end(server):
    cup = await Cup.offline(server, "swiss", "AB", rounds=1)
    await cup.result("A")
    await cup.organiser.patch(cup.entry("A"), {"name": "Ada"})
    assert ((await cup.state())["status"], (await cup.ranks())[0]) == ("finished", (1, "Ada"))


async def test_a_top_seed_leaves_the_others_in_order_of_rating(server):
    cup = await Cup.offline(server, "swiss", "ABCD", start=False, seeding="rating")
    for name, rating in {"A": 1900, "B": 1500, "D": 1800}.items():
        await cup.organiser.patch(cup.entry(name), {"rating": rating})
    assert (await cup.organiser.patch(cup.entry("A"), {"rating": None}))["rating"] is None
    await cup.organiser.put(f"{cup.path}/seeding", {"entries": [cup.ids["C"]]})
    assert await seeds(cup) == "CDBA"
    assert "Seeding by rating is now off" in (await cup.all("audit"))[0]["text"]


async def test_a_bye_request_and_a_withdrawal_for_no_shows_are_announced(server):
    cup = await Cup.online(server, "swiss", "ABCD", online=False, rounds=3, max_no_shows=1)
    await cup.players["A"].put(f"{cup.entry('A')}/byes/3", {"points": 0})
    await cup.result(forfeits="D")
    for who, kind in ((cup.organiser, "bye_requested"), (cup.players["D"], "withdrawn")):
        assert [each["kind"] for each in (await who.get("/v1/me/notices"))["notices"]] == [kind]
    assert (await cup.organiser.post(f"{cup.entry('D')}/reinstate"))["no_shows"] == 0


async def test_no_shows_withdraw_nobody_once_the_limit_is_off(server):
    cup = await Cup.offline(server, "round_robin", "ABCD", max_no_shows=None)
    for round in (1, 2, 3):
        await cup.result(forfeits="D", round=round)
    entry = await cup.organiser.get(cup.entry("D"))
    assert (entry["status"], entry["no_shows"]) == ("active", 3)
