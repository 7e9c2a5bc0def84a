"""Making, joining and playing matches over REST."""

import asyncio
import json
import logging
from collections import Counter

import pytest

from dicehall.games.dice import draw
from dicehall.games.verify import verify
from tests.support.races import in_order
from tests.support.servers import FixedChance
from tests.support.wire import OPEN, RESIGN, ROLL, play_out

CHANCE = {"type": "score", "category": "chance"}


def types(events):
    return [event["type"] for event in events]


@pytest.mark.parametrize(("game", "options"), [("poker_dice", {}), ("farkle", {"target": 1000})])
async def test_two_people_play_a_whole_match_that_verifies(server, game, options):
    match, ada, bo = await server.table(game, options=options)
    commitment = (await ada.state(match))["commitment"]
    state = await play_out(match, ada, bo)
    totals = [seat["total"] for seat in state["seats"]]
    best = [seat for seat in (0, 1) if totals[seat] == max(totals)]
    assert state["result"] == {"winners": best, "reason": "completed"}
    assert (state["status"], state["turn"], state["legal"]) == ("finished", None, [])
    record = await server.nobody.get(f"/v1/matches/{match}/record")
    assert list(verify(record, commitment).totals) == totals
    assert (await bo.get("/v1/me/matches"))["matches"] == [state] == [await bo.state(match)]
    stats = (await ada.get("/v1/me/stats"))[game]
    assert (stats["played"], stats["wins"], stats["best_total"]) == (1, best == [0], totals[0])


async def test_dice_follow_from_the_secret_and_the_first_salt_alone(serve):
    ada = await (await serve(FixedChance())).guest()
    match = (await ada.create())["id"]
    first = (await ada.act(match, {**ROLL, "salt": "abc"}))["events"][0]
    second = (await ada.act(match, {"type": "roll", "hold": [4, 0], "salt": "late"}))["events"][0]
    assert (first["dice"], first["salt"]) == ([3, 2, 2, 2, 3], "abc")
    assert second["dice"] == [3, *draw(bytes(range(32)), 0, "abc", 1, 3), 3]
    assert (second["hold"], "salt" in second) == ([0, 4], False)


async def test_lots_are_drawn_among_people_and_seat_0_starts_against_the_computer(serve):
    server = await serve(FixedChance(lot=1))
    match, ada, _ = await server.table(first_seat=None)
    assert (await ada.state(match))["turn"] == 1
    assert (await ada.create("farkle", [{"kind": "bot", "level": "casual"}]))["turn"] == 0


async def test_of_twenty_who_join_one_seat_at_once_one_is_seated(server):
    ada, *others = await asyncio.gather(*(server.guest() for _ in range(21)))
    match = (await ada.create("farkle", [OPEN]))["id"]
    path = f"/v1/matches/{match}/join"
    answers = await asyncio.gather(*(other.request("POST", path, {}) for other in others))
    assert Counter(a.json().get("code") for a in answers) == {None: 1, "match_full": 19}
    assert types(await ada.events(match)) == ["created", "joined", "started"]
    assert (await ada.join(match))["seq"] == 3


@pytest.mark.parametrize(
    ("first", "second", "logged"), [(ROLL, CHANCE, "rolled"), (CHANCE, ROLL, "scored")]
)
async def test_of_two_actions_on_one_seq_the_first_applies(server, first, second, logged):
    match, ada, _ = await server.table()
    seq = (await ada.act(match, ROLL))["state"]["seq"]
    calls = ada.act(match, first, seq), ada.act_refused(match, second, seq)
    _, refused = await in_order(server, match, *calls)
    assert refused == (409, "stale_seq")
    assert types(await ada.events(match))[seq:] == [logged]


async def test_a_move_sent_again_gives_the_same_dice_even_after_the_end_and_a_restart(server):
    match, ada, bo = await server.table()
    await ada.act(match, ROLL, 3)
    first = await ada.act(match, {"type": "roll", "hold": [2, 0]}, 4)
    assert await ada.act(match, {"type": "roll", "hold": [0, 2], "salt": "x"}, 4) == first
    assert await ada.act_refused(match, {"type": "roll", "hold": [0]}, 4) == (409, "stale_seq")
    assert await bo.act_refused(match, {"type": "roll", "hold": [0, 2]}, 4) == (409, "stale_seq")
    end = await bo.act(match, RESIGN)
    await server.restart()
    again = await ada.act(match, {"type": "roll", "hold": [0, 2]}, 4)
    assert again == {"events": first["events"], "state": end["state"]}
    assert await bo.act(match, RESIGN, 1) == end


async def test_creation_with_one_key_makes_one_match(server):
    ada, bo = await server.guest(), await server.guest()
    body, key = {"game": "farkle", "opponents": [OPEN]}, {"Idempotency-Key": "k"}
    answers = await asyncio.gather(*(ada.post("/v1/matches", body, headers=key) for _ in range(5)))
    await bo.join(answers[0]["id"])
    assert answers == [await ada.post("/v1/matches", body, headers=key)] * 5
    assert len((await ada.get("/v1/me/matches"))["matches"]) == 1
    assert (await bo.post("/v1/matches", body, headers=key))["id"] != answers[0]["id"]
    await server.pass_time(86_401)
    assert (await ada.post("/v1/matches", body, headers=key))["id"] != answers[0]["id"]


async def test_checks_run_in_the_order_of_the_protocol(server):
    ada, bo, stranger = [await server.guest() for _ in range(3)]
    match = (await ada.create("poker_dice", [OPEN], first_seat=0))["id"]
    bad = {"type": "score", "category": "sevens"}
    assert await server.nobody.act_refused("none", bad) == (401, "unauthenticated")
    assert await ada.act_refused("none", bad) == (422, "invalid_request")
    assert await ada.act_refused("none", CHANCE, 9) == (404, "not_found")
    assert await stranger.act_refused(match, CHANCE, 9) == (403, "forbidden")
    assert await ada.act_refused(match, CHANCE, 9) == (409, "stale_seq")
    assert await ada.act_refused(match, CHANCE) == (409, "match_not_started")
    await bo.join(match)
    assert await bo.act_refused(match, CHANCE) == (409, "not_your_turn")
    assert await ada.act_refused(match, CHANCE) == (422, "illegal_action")
    await ada.act(match, RESIGN)
    assert await bo.act_refused(match, CHANCE) == (409, "match_over")
    assert await bo.act_refused(match, RESIGN) == (409, "match_over")
    assert await stranger.refused("POST", f"/v1/matches/{match}/join", {}) == (409, "match_over")


async def test_an_impossible_hold_or_supplied_dice_change_nothing(server):
    match, ada, _ = await server.table()
    before = (await ada.act(match, ROLL))["state"]
    for hold in ([0, 0], [5], [-1], [0, 1, 2, 3, 4], [10**40]):
        assert await ada.act_refused(match, {**ROLL, "hold": hold}) == (422, "illegal_action")
    assert await ada.act_refused(match, {"type": "bank", "hold": [0]}) == (422, "illegal_action")
    for extra in ({"dice": [6] * 5}, {"hold": [True]}, {"hold": ["1"]}, {"salt": "a b"}):
        assert await ada.act_refused(match, ROLL | extra) == (422, "invalid_request")
    assert await ada.state(match) == before


async def test_resigning_before_the_start_reopens_a_seat_or_abandons_the_match(server):
    ada, bo = await server.guest(), await server.guest()
    match = (await ada.create("farkle", [OPEN, OPEN]))["id"]
    await bo.join(match)
    left = await bo.act(match, RESIGN)
    assert types(left["events"]) == ["left"]
    assert [seat["kind"] for seat in left["state"]["seats"]] == ["person", "open", "open"]
    assert await bo.act(match, RESIGN) == left
    assert (await bo.get("/v1/me/matches"))["matches"] == []
    state = (await ada.act(match, RESIGN))["state"]
    assert state["status"] == "abandoned"
    assert state["result"] == {"winners": [], "reason": "cancelled"}
    assert verify(await ada.get(f"/v1/matches/{match}/record")).events == 5
    assert (await ada.get("/v1/me/stats"))["farkle"]["played"] == 0


async def test_the_others_play_on_while_two_remain(server):
    match, ada, bo, cy = await server.table(seats=3)
    await ada.act(match, ROLL)
    await ada.act(match, CHANCE)
    dice = (await bo.act(match, ROLL))["state"]["table"]["dice"]
    state = (await ada.act(match, RESIGN))["state"]
    assert (state["turn"], state["table"]["dice"], state["seats"][0]["left"]) == (1, dice, True)
    assert (await bo.act(match, RESIGN))["state"]["result"] == {
        "winners": [2],
        "reason": "resigned",
    }
    assert (await cy.get("/v1/me/stats"))["poker_dice"]["wins"] == 1


async def test_a_resignation_just_behind_a_move_applies_after_it(server):
    match, ada, bo = await server.table()
    await in_order(server, match, ada.act(match, ROLL), bo.act(match, RESIGN, 3))
    assert types(await ada.events(match))[3:] == ["rolled", "resigned", "finished"]


async def test_a_move_just_behind_a_resignation_is_refused(server):
    match, ada, bo = await server.table()
    move = ada.act_refused(match, ROLL)
    _, refused = await in_order(server, match, bo.act(match, RESIGN, 3), move)
    assert refused == (409, "match_over")
    assert types(await ada.events(match))[3:] == ["resigned", "finished"]


async def test_a_private_match_does_not_exist_for_outsiders(server):
    ada, bo, stranger = [await server.guest() for _ in range(3)]
    invite = {"kind": "invite", "account_id": bo.id}
    match = (await ada.create("farkle", [invite], visibility="private"))["id"]
    for outsider in (stranger, server.nobody):
        for path in ("", "/events", "/record", "/presence"):
            assert await outsider.refused("GET", f"/v1/matches/{match}{path}") == (404, "not_found")
    assert await stranger.refused("POST", f"/v1/matches/{match}/join", {}) == (404, "not_found")
    assert await stranger.act_refused(match, RESIGN) == (404, "not_found")
    assert (await (await stranger.socket()).ask("subscribe", match=match))["code"] == "not_found"
    assert (await bo.state(match))["status"] == "waiting"


async def test_events_and_matches_are_paged(server):
    match, ada, bo = await server.table()
    await ada.act(match, ROLL)
    await bo.act(match, RESIGN)
    log = await ada.events(match)
    for after in range(len(log) + 2):
        page = await ada.get(f"/v1/matches/{match}/events", after=after, limit=2)
        more = after + 2 if after + 2 < len(log) else None
        assert page == {"events": log[after : after + 2], "next": more}
    made = [(await ada.create())["id"] for _ in range(3)]
    first = await ada.get("/v1/me/matches", limit=2)
    second = await ada.get("/v1/me/matches", limit=2, cursor=first["next"])
    assert [m["id"] for m in first["matches"] + second["matches"]] == [*made[::-1], match]
    assert second["next"] is None
    assert [m["id"] for m in (await ada.get("/v1/me/matches", status="finished"))["matches"]] == [
        match
    ]


async def test_a_match_that_left_the_cache_is_rebuilt_from_its_log(serve):
    server = await serve(cached_matches=1)
    match, ada, _ = await server.table("farkle", clock={"turn_seconds": 600})
    before = (await ada.act(match, ROLL))["state"]
    await ada.create()
    await server.settle()
    assert server.hall.matches.cache.peek(match) is None
    assert await ada.state(match) == before


async def test_the_cache_keeps_watched_matches_and_the_most_recently_used_others(serve):
    server = await serve(cached_matches=2)
    ada = await server.guest()
    watched = (await ada.create())["id"]
    await (await ada.socket()).subscribe(watched)
    used, unused = [(await ada.create())["id"] for _ in range(2)]
    await ada.act(used, ROLL)
    newest = (await ada.create())["id"]
    held = [
        each for each in (watched, used, unused, newest) if server.hall.matches.cache.peek(each)
    ]
    assert held == [watched, used, newest]


@pytest.mark.parametrize(
    "wrong",
    [
        [{"opponents": [OPEN] * 6}, {"first_seat": 2}, {"options": {"target": 5000}}],
        [{"game": "farkle", "opponents": [{"kind": "roster"}]}, {"game": "chess"}],
        [{"opponents": [{"kind": "roster"}, OPEN]}, {"clock": {"turn_seconds": 604_801}}],
    ],
)
async def test_an_impossible_match_is_refused(server, wrong):
    ada = await server.guest()
    for fields in wrong:
        body = {"game": "poker_dice", "opponents": [OPEN], **fields}
        assert await ada.refused("POST", "/v1/matches", body) == (422, "invalid_request"), fields
    assert (await ada.get("/v1/me/matches"))["matches"] == []


async def test_the_secret_is_in_nothing_before_the_end(serve, caplog):
    caplog.set_level(logging.DEBUG, "dicehall")
    server = await serve(FixedChance(b"\xab\xcd" * 16))
    match, ada, bo = await server.table()
    socket = await bo.socket()
    seen = [await socket.subscribe(match, after=0), await ada.act(match, ROLL)]
    seen += [await socket.next("update"), await socket.ask("act", match=match, action=ROLL)]
    for path in ("", "/events", "/record", "/analysis"):
        seen.append((await ada.request("GET", f"/v1/matches/{match}{path}")).text)
    seen += [await ada.get("/v1/me/matches"), (await ada.request("GET", "/v1/me/export")).text]
    seen += [caplog.text, repr(server.hall.matches.cache.peek(match).match)]
    assert "abcdabcd" not in json.dumps(seen)
    assert ada.token not in caplog.text
    assert (await ada.act(match, RESIGN))["state"]["secret"] == "abcd" * 16
