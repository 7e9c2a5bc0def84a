"""A season's table and members, through the API."""

import asyncio

import pytest

from dicehall.seasons import service
from tests.support.tournaments import Cup

pytestmark = pytest.mark.both_databases

NIGHT = {"name": "Night", "game": "farkle", "format": "tables", "rounds": 1, "online": False}


class Club:
    @classmethod
    async def new(cls, server, names, **settings):
        club = cls()
        club.organiser = await server.guest()
        made = await club.organiser.post("/v1/seasons", {"name": "Winter", **settings})
        club.path = f"/v1/seasons/{made['id']}"
        for name in names:
            await club.organiser.post(f"{club.path}/members", {"name": name})
        return club

    async def event(self, **body):
        added = await self.organiser.post(f"{self.path}/events", body)
        cup = Cup(self.organiser, added["tournament"])
        cup.ids = {entry["name"]: entry["id"] for entry in added["entries"]}
        cup.codes = {entry["name"]: entry["claim_code"] for entry in added["entries"]}
        return cup

    async def table(self):
        rows = (await self.organiser.get(f"{self.path}/standings"))["standings"]
        return [(row["rank"], row["name"], row["points"]) for row in rows]

    async def members(self):
        listed = (await self.organiser.get(f"{self.path}/members"))["members"]
        return {member["name"]: member for member in listed}

    async def member(self, name):
        return f"{self.path}/members/{(await self.members())[name]['id']}"


async def play(cup, **totals):
    await cup.post("start")
    await cup.result(totals=totals)
    return cup


async def test_the_best_events_count_and_the_table_follows_a_correction(server):
    club = await Club.new(server, "ABC", place_points=[10, 6, 3], best=2)
    first = await play(await club.event(settings=NIGHT), A=9, B=5, C=1)
    await play(await club.event(), A=1, B=5, C=5)
    third = await club.event()
    assert [entry["name"] for entry in await third.all("entries")] == ["B", "A", "C"]
    assert await club.table() == [(1, "B", 14), (2, "A", 13), (3, "C", 11)]
    await play(third, A=5, B=1, C=9)
    assert await club.table() == [(1, "C", 18), (2, "A", 16), (3, "B", 14)]

    await first.result(totals={"A": 4, "B": 5, "C": 1}, reason="Misread")
    assert await club.table() == [(1, "B", 18), (1, "C", 18), (3, "A", 12)]
    file = await club.organiser.request("GET", f"{club.path}/standings?format=csv")
    assert file.content.decode("utf-8-sig").splitlines()[:2] == [
        "rank,name,points,played,dropped,event: Night,event: Winter 2,event: Winter 3",
        "1,B,18,3,3,10,8,3",
    ]
    await club.organiser.patch(club.path, {"scoring": "dice", "best": None, "attendance_points": 1})
    assert await club.table() == [(1, "C", 18), (2, "B", 14), (3, "A", 13)]


async def test_points_by_score_leave_out_the_absent_and_the_disqualified(server):
    club = await Club.new(server, "ABCD", scoring="score", attendance_points=0.25)
    cup = await club.event(settings=NIGHT | {"format": "swiss"})
    await cup.post("start")
    await cup.result(forfeits="C")
    await cup.result("B")
    await cup.organiser.post(f"{cup.entry('B')}/disqualify", {"reason": "Loaded dice"})
    assert await club.table() == [(1, "A", 1.25), (2, "D", 0.25)]


async def test_an_event_in_stages_gives_its_overall_places_and_all_its_scores(server):
    club = await Club.new(server, "ABC")
    final = [{"take": 2, "format": "single_elimination"}]
    cup = await play(await club.event(settings=NIGHT | {"then": final}), A=9, B=5, C=1)
    assert await club.table() == []
    await cup.result(totals={"A": 1, "B": 2})
    assert await club.table() == [(1, "B", 10), (2, "A", 8), (3, "C", 6)]
    await club.organiser.patch(club.path, {"scoring": "dice"})
    assert await club.table() == [(1, "A", 10), (2, "B", 7), (3, "C", 1)]
    assert len((await (await club.event()).state())["stages"]) == 2


async def test_members_keep_their_accounts_and_newcomers_become_members(server):
    club = await Club.new(server, "AB")
    cup = await club.event(settings=NIGHT)
    claimant, walk_in = await server.guest(), await server.guest("C")
    await claimant.post("/v1/claims", {"code": cup.codes["A"]})
    await cup.enter(walk_in)
    await play(cup, A=9, B=5, C=1)
    await club.organiser.patch(await club.member("A"), {"name": "Ada", "rating": 1800})

    second = await club.event(name="Second")
    own = [(await who.get(f"{second.path}/me"))["entry"] for who in (claimant, walk_in)]
    assert [(entry["name"], entry["rating"]) for entry in own] == [("Ada", 1800), ("C", None)]
    assert await walk_in.refused("DELETE", await club.member("B")) == (403, "forbidden")
    await walk_in.delete(await club.member("C"))
    assert list((await club.event()).ids) == ["Ada", "B"]
    assert (3, "C", 6) in await club.table()


async def test_past_events_join_by_name_and_a_misspelling_is_merged(server, monkeypatch):
    monkeypatch.setattr(service, "_STORED_AT_ONCE", 2)
    club = await Club.new(server, "")
    for names in ("ABC", "aBX"):
        cup = Cup(club.organiser, await club.organiser.post("/v1/tournaments", NIGHT))
        await cup.add(*names)
        await play(cup, **dict(zip(names, (9, 5, 1), strict=True)))
        await club.event(tournament=cup.id)
    again = await club.organiser.refused("POST", f"{club.path}/events", {"tournament": cup.id})
    assert again == (409, "conflict")
    into = {"into": (await club.members())["C"]["id"]}
    await club.organiser.post(f"{await club.member('X')}/merge", into)
    assert await club.table() == [(1, "A", 20), (2, "B", 16), (3, "C", 12)]
    await club.organiser.delete(f"{club.path}/events/{cup.id}")
    assert await club.table() == [(1, "A", 10), (2, "B", 8), (3, "C", 6)]
    others = {"tournament": (await Cup.new(server)).id}
    assert await club.organiser.refused("POST", f"{club.path}/events", others) == (403, "forbidden")


async def test_a_stranger_who_takes_a_members_name_does_not_take_their_place(server):
    club = await Club.new(server, "ABC")
    cup, ada = await club.event(settings=NIGHT), await server.guest()
    await ada.post("/v1/claims", {"code": cup.codes["A"]})
    await play(cup, A=9, B=5, C=1)
    cup = await club.event()
    await ada.delete(cup.entry("A"))
    await cup.enter(await server.guest("A"))
    await play(cup, A=1, B=5, C=9)
    assert (await club.members())["A"]["account_id"] == ada.id
    assert (await club.table())[2:] == [(3, "A", 10), (4, "A (2)", 6)]


async def test_changes_that_come_together_are_all_made_once(server):
    club = await Club.new(server, "")
    path = f"{club.path}/members"
    answers = await asyncio.gather(
        *(club.organiser.request("POST", path, {"name": n}) for n in "ABCA")
    )
    assert sorted(answer.status_code for answer in answers) == [201, 201, 201, 409]
    added = await club.organiser.request("POST", f"{path}/import", content="Player\nc\nD\n")
    assert added.json()["warnings"] == ["Members already: 1."]
    assert list(await club.members()) == ["A", "B", "C", "D"]


async def test_a_deleted_account_leaves_its_points_but_not_its_name(server):
    club = await Club.new(server, ["Ada", "B", "C"], visibility="private")
    cup, ada = await club.event(settings=NIGHT), await server.guest()
    assert await ada.refused("GET", club.path) == (404, "not_found")
    assert await ada.get(f"{cup.path}/season") == {"season": None}
    await ada.post("/v1/claims", {"code": cup.codes["Ada"]})
    await play(cup, Ada=9, B=5, C=1)
    assert (await ada.get(club.path))["name"] == "Winter"
    assert (await ada.get("/v1/me/export"))["seasons"][0]["members"][0]["name"] == "Ada"
    await ada.post("/v1/me/deletion")
    assert (await club.table())[0] == (1, "Deleted account", 10)
    assert list((await club.event()).ids) == ["B", "C"]
    await club.organiser.patch(club.path, {"visibility": "public"})
    await club.organiser.post("/v1/me/deletion")
    assert (await server.nobody.get("/v1/seasons"))["seasons"][0]["organiser_id"] is None


async def test_an_account_is_kept_through_a_night_without_it_but_not_past_a_new_link(server):
    club = await Club.new(server, "ABC")
    cup, ada = await club.event(settings=NIGHT), await server.guest()
    await ada.post("/v1/claims", {"code": cup.codes["A"]})
    await play(cup, A=9, B=5, C=1)
    cup = await club.event()
    await ada.delete(cup.entry("A"))
    await cup.add("A")
    await play(cup, A=9, B=5, C=1)
    cup = await club.event()
    assert (await ada.get(f"{cup.path}/me"))["entry"]["name"] == "A"
    await club.organiser.post(f"{cup.entry('A')}/claim-link")
    assert (await club.members())["A"]["account_id"] is None
