import pytest

from dicehall.games.verify import verify
from dicehall.pairing.model import Result
from tests.support import formats
from tests.support.deals import FARKLE, own_match, timid
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, play_out

OPTIONS = {"turns": 3, "entry": 0}


async def new_cup(site, names, **settings):
    return await Cup.online(site, "duplicate", names, options=OPTIONS, **settings)


@pytest.mark.parametrize(
    ("scoring", "points"),
    [("match_points", [4.5, 4.5, 3, 2, 0, 0]), ("total", [500, 500, 300, 900, 0, 0])],
)
def test_a_round_is_scored_against_the_whole_field(scoring, points):
    def judge(pairing):
        (entry,) = entries = pairing.entries
        if total := {"1": 500, "2": 500, "3": 300, "4": 900}.get(entry):
            return Result(entries, totals={entry: total}, resigned=entries * (entry == "4"))
        return Result((), forfeits=entries)

    event = formats.play_out(formats.new_event("duplicate", 6, rounds=2, scoring=scoring), judge)
    rows = sorted(formats.standings(event), key=lambda row: row.entry)
    assert [row.points for row in rows] == [2 * each for each in points]
    assert [row.card[0].outcome for row in rows] == ["draw", "draw", *["loss"] * 4]


@pytest.mark.both_databases
async def test_each_round_has_one_deal_and_a_final_can_follow(serve):
    server = await serve()
    final = {"take": 2, "format": "single_elimination"}
    cup = await new_cup(server, "ABC", rounds=2, then=[final])
    commitments = []
    for round in (1, 2):
        matches = {name: await own_match(cup, name, round) for name in "ABC"}
        for name in "AB":
            ended = await play_out(matches[name], cup.players[name])
        await server.settle()
        deal = f"/v1/deals/{ended['deal']}"
        assert (await cup.organiser.get(deal))["secret"] is None
        outsider = await server.guest()
        assert await outsider.refused("POST", f"{deal}/attempts", {}) == (403, "forbidden")
        await cup.players["C"].act(matches["C"], RESIGN)
        await server.settle()
        commitments.append((await outsider.get(deal))["commitment"])
        for match in matches.values():
            verify(await outsider.get(f"/v1/matches/{match}/record"), commitments[-1])
        table = (await outsider.get(f"{deal}/results"))["results"]
        assert sorted((row["rank"], row["name"]) for row in table) == [(1, "A"), (1, "B"), (3, "C")]

    assert [deal["commitment"] for deal in await cup.all("deals")] == commitments[::-1]
    assert len(set(commitments)) == 2
    await cup.reaches(stage=2, round=3)
    first_stage = await cup.all("standings", stage=1)
    assert {row["name"]: row["points"] for row in first_stage} == {"A": 3, "B": 3, "C": 0}
    assert "deal" not in await server.nobody.state(await own_match(cup, "A", 3))
    assert {p["bye"] for p in await cup.all("pairings")} == {None}


async def test_time_outs_no_shows_and_corrections_all_count(server):
    cup = await new_cup(server, "ABC", rounds=1, grace_seconds=300, clock={"turn_seconds": 600})
    a, b = cup.players["A"], cup.players["B"]
    matches = [await own_match(cup, name, 1) for name in "ABC"]
    await play_out(matches[0], a, choose=timid)
    await b.state(matches[1])
    await server.pass_time(601)
    total = (await play_out(matches[1], b))["seats"][0]["total"]
    await cup.reaches(status="finished")
    assert (await cup.pairing("C"))["result"]["forfeits"] == [cup.ids["C"]]
    await server.settle()
    record = await a.get(f"/v1/matches/{matches[1]}/record")
    assert "timed_out" in [event["type"] for event in record["events"]]
    assert verify(record).totals == (total,)

    pairing = await cup.pairing("A")
    assert (await cup.attempt(pairing, "A", reason="No total")).status_code == 422
    await cup.result(totals={"A": 99_000}, reason="A ruling")
    assert await cup.points() == {"A": 2, "B": 1, "C": 0}
    cleared = f"{cup.path}/pairings/{pairing['id']}/result"
    assert await cup.organiser.refused("DELETE", cleared) == (409, "conflict")


async def test_the_last_entry_that_remains_may_finish(server):
    cup = await new_cup(server, "AB")
    match = await own_match(cup, "A", 1)
    await cup.organiser.delete(cup.entry("B"))
    await server.settle()
    assert (await play_out(match, cup.players["A"]))["status"] == "finished"
    await cup.reaches(status="finished")
    assert await cup.points() == {"A": 1, "B": 0}


async def test_a_private_tournaments_deal_stays_private_and_closes_if_it_is_cancelled(server):
    cup = await new_cup(server, "AB", start=False)
    await cup.organiser.patch(cup.path, {"visibility": "private"})
    await cup.post("start")
    match = f"/v1/matches/{await own_match(cup, 'A', 1)}"
    await cup.post("cancel")
    await server.settle()
    state = await cup.organiser.get(match)
    assert (state["status"], state["secret"] is None) == ("abandoned", False)
    for path in (match, f"/v1/deals/{state['deal']}", f"/v1/deals/{state['deal']}/results"):
        assert await server.nobody.refused("GET", path) == (404, "not_found")


async def test_settings_that_cannot_be_dealt_are_refused(server):
    ada = await server.guest()
    later = {"format": "swiss", "then": [{"take": 2, "format": "duplicate"}]}
    for field, settings in {
        "online": {"online": False},
        "rated": {"rated": True},
        "options.turns": {**later, "options": {}},
    }.items():
        body = {"name": "Cup", "format": "duplicate", **FARKLE, **settings}
        refusal = await ada.request("POST", "/v1/tournaments", body)
        assert refusal.json()["detail"].startswith(f"{field}: ")
