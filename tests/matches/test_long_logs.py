import orjson
import pytest
from sqlalchemy import select, update

from dicehall.games.verify import verify
from dicehall.matches import length, loading
from dicehall.matches.model import Match
from dicehall.storage.tables.matches import matches
from tests.support.wire import OPEN, RESIGN, ROLL, eventually, play_out

pytestmark = pytest.mark.both_databases


def never_bank(state):
    return next(each["action"] for each in state["legal"] if each["action"]["type"] == "roll")


@pytest.fixture
def followed(monkeypatch):
    """Every event that the server follows through the rules."""
    events, after = [], Match.after
    monkeypatch.setattr(Match, "after", lambda *given: events.append(given[1]) or after(*given))
    return events


async def test_a_match_that_reaches_the_limit_expires_and_verifies(server, monkeypatch):
    monkeypatch.setattr(length, "MAX_EVENTS", 12)
    match, ada, ben = await server.table("farkle")
    state = await play_out(match, ada, ben, choose=never_bank)
    assert (state["status"], state["seq"]) == ("abandoned", 13)
    assert state["result"] == {"winners": [], "reason": "expired"}
    assert verify(await ada.get(f"/v1/matches/{match}/record")).dice > 0


async def test_coming_and_going_cannot_make_a_log_longer_than_the_limit(server, monkeypatch):
    monkeypatch.setattr(length, "MAX_EVENTS", 5)
    ada, ben = await server.guest(), await server.guest()
    match = (await ada.create(opponents=[OPEN, OPEN]))["id"]
    for _ in range(2):
        await ben.join(match)
        await ben.act(match, RESIGN)
    assert await ben.refused("POST", f"/v1/matches/{match}/join") == (409, "match_full")


async def test_an_ended_match_is_read_without_a_replay(server, followed):
    match, ada, ben = await server.table("farkle")
    await ada.act(match, ROLL)
    resigned = await ben.act(match, RESIGN)
    await server.settle()
    followed.clear()
    assert await ada.state(match) == resigned["state"]
    assert (await ada.get("/v1/me/matches"))["matches"] == [resigned["state"]]
    assert (await (await ada.socket()).subscribe(match))["state"] == resigned["state"]
    assert (await ada.events(match))[-2:] == resigned["events"]
    assert len((await ada.get(f"/v1/matches/{match}/events", limit=1))["events"]) == 1
    assert await ben.act(match, RESIGN) == resigned
    assert await ada.act_refused(match, ROLL) == (409, "match_over")
    assert followed == []


async def test_a_list_does_not_replay_the_matches_in_play(server, followed):
    match, ada, _ = await server.table()
    state = (await ada.act(match, ROLL))["state"]
    followed.clear()
    assert ((await ada.get("/v1/me/matches"))["matches"], followed) == ([state], [])


async def test_a_state_stored_with_fewer_fields_is_replayed_once(server):
    match, ada, _ = await server.table("farkle")
    state = (await ada.act(match, RESIGN))["state"]

    def stored():
        return server.db.read(lambda conn: orjson.loads(conn.scalar(select(matches.c.final_state))))

    whole = await stored()
    older = update(matches).values(final_state=orjson.dumps({**whole, "table": {}}).decode())
    await server.db.write(lambda conn: conn.execute(older).close())
    assert (await ada.get("/v1/me/matches"))["matches"] == [state]

    async def renewed():
        return await stored() == whole

    await eventually(renewed)


async def test_a_long_log_is_loaded_a_page_at_a_time(server, monkeypatch):
    monkeypatch.setattr(loading, "PAGE", 3)
    ada = await server.guest()
    state = await ada.create("farkle")
    for _ in range(11):
        state = (await ada.act(state["id"], never_bank(state)))["state"]
    await server.restart()
    assert await ada.state(state["id"]) == state
