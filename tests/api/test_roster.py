import random
from datetime import UTC, datetime
from functools import cache
from itertools import count

from dicehall import roster
from dicehall.games.base import Action
from dicehall.games.verify import verify
from dicehall.matches import referee
from tests.support.records import opened
from tests.support.servers import FixedChance
from tests.support.wire import RESIGN, ROLL, eventually, play_out, quick_move

ROSTER = [{"kind": "roster"}]


@cache
def secret_for(total=None, five_of_a_kinds=0):
    """A secret with which `quick_move` scores this much from seat 0."""
    for seed in count():
        secret = random.Random(seed).randbytes(32)
        match = opened("poker_dice", 1, secret).match
        while not match.ended:
            move = quick_move({"legal": match.setup.game.legal(match.play)})
            match = referee.move(match, 0, Action.from_wire(move), 0).match
        alike = match.setup.game.feats(match.play)[0]
        if total in (None, match.play.totals[0]) and alike == five_of_a_kinds:
            return secret
    raise AssertionError


async def play_roster(player):
    return await play_out((await player.create("poker_dice", ROSTER))["id"], player)


async def test_151_replaces_the_slot_that_was_faced_even_in_defeat(serve):
    server = await serve(FixedChance(secret_for(151), lot=12))
    ada, bo = await server.guest(), await server.guest()
    starters, faced = await ada.get("/v1/me/roster"), await ada.get("/v1/me/roster/12")
    assert [(s["slot"], s["source"]) for s in starters["slots"]] == [
        (n, "starter") for n in range(13)
    ]

    state = await play_roster(ada)
    assert [seat["total"] for seat in state["seats"]] == [151, faced["total"]]
    assert (state["result"]["winners"], state["roster_replaced"]) == ([1], True)
    record = await ada.get(f"/v1/matches/{state['id']}/record")
    assert verify(record).replayed_dice > 0
    assert roster.record_turns(record["events"], 1) == faced["turns"]

    await server.restart()
    own = {"slot": 12, "total": 151, "source": "own"}
    assert (await ada.get("/v1/me/roster"))["slots"] == [*starters["slots"][:12], own]
    assert (await ada.get("/v1/me/roster/12"))["turns"] == roster.record_turns(record["events"], 0)
    assert await bo.get("/v1/me/roster") == starters
    await ada.delete("/v1/me/roster/12")
    assert await ada.get("/v1/me/roster/12") == faced


async def test_exactly_150_a_resignation_and_solo_play_change_nothing(serve):
    chance = FixedChance(secret_for(150))
    ada = await (await serve(chance)).guest()
    starters = await ada.get("/v1/me/roster")
    state = await play_roster(ada)
    assert (state["seats"][0]["total"], state["roster_replaced"]) == (150, False)

    chance.next_secret = secret_for(None, 1)
    solo = await play_out((await ada.create())["id"], ada)
    assert (solo["seats"][0]["total"] > 150, solo["result"]["winners"]) == (True, [])

    def resign_when_ahead(state):
        return RESIGN if state["seats"][0]["total"] > 150 else quick_move(state)

    match = (await ada.create("poker_dice", ROSTER))["id"]
    assert (await play_out(match, ada, choose=resign_when_ahead))["result"]["reason"] == "resigned"
    assert await ada.get("/v1/me/roster") == starters


async def test_overlapping_matches_each_replay_the_recording_that_they_began_with(serve):
    server = await serve(FixedChance(secret_for(151), lot=3))
    ada = await server.guest()
    starter = (await ada.get("/v1/me/roster/3"))["total"]
    earlier = (await ada.create("poker_dice", ROSTER))["id"]
    await play_roster(ada)
    await server.restart()
    assert (await play_out(earlier, ada))["seats"][1]["total"] == starter
    assert (await play_roster(ada))["result"]["winners"] == [0, 1]
    assert (await ada.get("/v1/me/stats"))["poker_dice"]["wins"] == 0


async def test_the_answer_to_a_move_has_none_of_the_computers_events(server):
    ada = await server.guest()
    match = (await ada.create("poker_dice", ROSTER))["id"]
    await ada.act(match, ROLL)
    answer = await ada.act(match, {"type": "score", "category": "chance"})
    assert ([e["type"] for e in answer["events"]], answer["state"]["turn"]) == (["scored"], 1)

    async def my_turn_again():
        return (await ada.state(match))["turn"] == 0

    await eventually(my_turn_again)


async def test_the_roster_takes_no_clock_and_no_other_first_seat(server):
    ada = await server.guest()
    for extra in ({"clock": {"turn_seconds": 60}}, {"first_seat": 1}, {"rated": True}):
        body = {"game": "poker_dice", "opponents": ROSTER, **extra}
        assert await ada.refused("POST", "/v1/matches", body) == (422, "invalid_request")
    for slot in ("13", "-1", "x", "9" * 5000):
        assert await ada.refused("GET", f"/v1/me/roster/{slot}") == (404, "not_found")


async def test_statistics_count_for_all_time_or_since_a_sitting_began(serve):
    server = await serve(FixedChance(secret_for(None, 1)))
    ada = await server.guest()
    state = await play_roster(ada)
    figures = {
        "played": 1,
        "wins": 1,
        "best_total": state["seats"][0]["total"],
        "five_of_a_kinds": 1,
    }
    assert (await ada.get("/v1/me/stats"))["poker_dice"] == figures
    finished = (await ada.events(state["id"]))[-1]["at"]
    assert (await ada.get("/v1/me/stats", since=finished))["poker_dice"] == figures
    later = datetime.fromtimestamp(server.clock() / 1000 + 1, UTC).isoformat()
    assert (await ada.get(f"/v1/me/stats?since={later}"))["poker_dice"] == dict.fromkeys(figures, 0)
    for since in ("yesterday", "1700000000", "2026-01-01T00:00:00", "2026-13-01T00:00:00Z"):
        assert await ada.refused("GET", f"/v1/me/stats?since={since}") == (422, "invalid_request")
