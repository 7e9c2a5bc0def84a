"""Cancelling, how long a match waits for its players, and rematches."""

from datetime import datetime

import pytest

from dicehall.games.verify import verify
from tests.support.online import all_rated, guests, members
from tests.support.wire import OPEN, RESIGN, ROLL, quick_move, start_match

DAY = 86_400
RATED = {"rated": True, "clock": {"turn_seconds": 60}}


def seconds_to(server, time):
    return pytest.approx(datetime.fromisoformat(time).timestamp() - server.clock() / 1000, abs=10)


async def test_cancelling_calls_off_or_leaves_and_never_resigns(server):
    ada, bo = await guests(server, 2)
    match = (await ada.create("farkle", [OPEN, OPEN]))["id"]
    path = f"/v1/matches/{match}/cancel"
    await bo.join(match)
    assert [seat["kind"] for seat in (await bo.post(path))["seats"]] == ["person", "open", "open"]
    cancelled = await ada.post(path)
    assert cancelled["result"] == {"winners": [], "reason": "cancelled"}
    assert await ada.post(path) == cancelled

    match = await start_match([ada, bo])
    before = await ada.state(match)
    for player in (ada, bo):
        assert await player.refused("POST", f"/v1/matches/{match}/cancel", {}) == (409, "conflict")
    assert await ada.state(match) == before


async def test_empty_seats_wait_as_long_as_a_turn_and_say_so(server):
    ada, bo = await guests(server, 2)
    invite = [{"kind": "invite", "account_id": bo.id}]
    quick, slow = [
        await ada.create("farkle", invite, clock={"turn_seconds": turn}) for turn in (60, 7 * DAY)
    ]
    assert seconds_to(server, quick["waits_until"]) == DAY
    assert seconds_to(server, slow["waits_until"]) == 7 * DAY
    await server.pass_time(7 * DAY - 60)
    assert [each["id"] for each in (await bo.get("/v1/me/invitations"))["matches"]] == [slow["id"]]
    await server.pass_time(61)
    assert (await bo.state(slow["id"]))["result"]["reason"] == "expired"


@pytest.mark.both_databases
@pytest.mark.parametrize("rated", [True, False])
async def test_the_clock_waits_until_the_absent_creator_has_come(server, rated):
    ada, bo = await members(server, "Ada", "Bo")
    match = (await ada.create("farkle", [OPEN], first_seat=0, **{**RATED, "rated": rated}))["id"]
    await server.pass_time(3600)
    joined = await bo.join(match)
    assert (joined["status"], joined["deadline"]) == ("playing", None)
    assert seconds_to(server, joined["waits_until"]) == 600
    await server.restart()
    await (await bo.socket()).subscribe(match)
    await server.pass_time(500)
    come = await ada.state(match)
    assert (come["seq"], seconds_to(server, come["deadline"])) == (joined["seq"], 60)
    assert "waits_until" not in come
    await server.pass_time(61)
    assert "timed_out" in [event["type"] for event in await ada.events(match)]


async def test_the_clock_starts_at_once_for_a_creator_at_the_table(server):
    ada, bo = await members(server, "Ada", "Bo")
    match = (await ada.create("farkle", [OPEN], **RATED))["id"]
    await (await ada.socket()).subscribe(match)
    assert seconds_to(server, (await bo.join(match))["deadline"]) == 60


async def test_a_creator_who_never_comes_loses_nothing(server):
    ada, bo = await members(server, "Ada", "Bo")
    match = await start_match([ada, bo], first_seat=1, **RATED)
    await bo.act(match, quick_move((await bo.act(match, ROLL))["state"]))
    await server.pass_time(601)
    record = await bo.get(f"/v1/matches/{match}/record")
    assert record["events"][-1]["result"] == {"winners": [], "reason": "expired"}
    verify(record)
    assert not await all_rated(server)


async def test_a_rematch_shows_its_true_state_and_one_that_was_played_makes_way(server):
    match, ada, bo = await server.table()
    path = f"/v1/matches/{match}/rematch"
    spectator = await server.nobody.socket()
    await spectator.subscribe(match)

    async def pushed():
        assert await spectator.next("rematch") == {"type": "rematch", "match": match}
        return (await server.nobody.get(path))["match"]

    await ada.act(match, RESIGN)
    assert await bo.get(path) == {"match": None, "refusal": None}
    offer = await ada.post(path)
    assert await pushed() == offer
    await ada.post(f"/v1/matches/{offer['id']}/cancel")
    assert await pushed() is None

    await ada.post(path), await pushed()
    played = await bo.post(path)
    assert (await pushed())["status"] == "playing"
    await bo.act(played["id"], RESIGN)
    assert await pushed() is None
    again = await ada.post(path)
    assert (again["status"], again["id"] == played["id"]) == ("waiting", False)

    await bo.post("/v1/me/deletion")
    assert (await ada.get(path))["refusal"] == "One of the players no longer has an account."
