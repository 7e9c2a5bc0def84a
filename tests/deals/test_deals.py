import asyncio
import copy
import hashlib
import json

import pytest

from dicehall.deals import service
from dicehall.games.verify import CannotCheck, Fault, verify
from dicehall.matches import sealing
from dicehall.times import DAY
from tests.support.deals import FARKLE, SECRET, dealt, new_deal, play, start, timid
from tests.support.online import ban
from tests.support.pages import run
from tests.support.sdk import ROOT
from tests.support.wire import RESIGN, ROLL, eventually, play_out

CONFLICT = 409, "conflict"
CHECK_IN_NODE = f"""
import {{ verifyDice }} from "{(ROOT / "clients/web/dicehall_web/sdk/dicehall.mjs").as_uri()}";
import {{ readFileSync, writeFileSync }} from "node:fs";
const records = JSON.parse(readFileSync("records.json"));
const kept = {{ salts: {{ 0: "ignored" }} }};
writeFileSync("verdicts.json", JSON.stringify(records.map((it) => verifyDice(it, kept).verdict)));
"""


async def table_of(player, deal, **query):
    listed = (await player.get(f"{deal}/results", **query))["results"]
    return [(row["rank"], row["name"]) for row in listed]


async def test_a_turns_dice_do_not_depend_on_earlier_holds_or_on_a_salt(server):
    ada, bo = await server.guest(), await server.guest()
    deal = await new_deal(ada, game="poker_dice")
    for player, holds in ((ada, [[0, 4], [1]]), (bo, [])):
        match = await start(player, deal)
        (rolled,) = (await player.act(match, {**ROLL, "salt": player.id[:8]}))["events"]
        assert rolled["dice"] == dealt(0, 0, 5)
        assert "salt" not in rolled
        for roll, hold in enumerate(holds, 1):
            dice = (await player.act(match, {**ROLL, "hold": hold}))["state"]["table"]["dice"]
            assert [d for at, d in enumerate(dice) if at not in hold] == dealt(
                0, roll, 5 - len(hold)
            )
        await player.act(match, timid(await player.state(match)))
        assert (await player.act(match, ROLL))["state"]["table"]["dice"] == dealt(1, 0, 5)


@pytest.mark.both_databases
async def test_an_account_has_one_attempt_however_often_it_asks(server):
    ada = await server.guest()
    deal = await new_deal(ada)
    (match,) = set(await asyncio.gather(*(start(ada, deal) for _ in range(4))))
    ended = await play_out(match, ada)
    assert await ada.post(f"{deal}/attempts") == ended
    assert (ended["rated"], (await ada.get(deal))["attempts"]) == (False, 1)
    assert await ada.refused("POST", f"/v1/matches/{match}/rematch", {}) == CONFLICT


async def test_a_deal_has_no_hints(server):
    ada = await server.guest()
    match = await start(ada, await new_deal(ada))
    await ada.act(match, ROLL)
    assert await ada.refused("GET", f"/v1/matches/{match}/advice") == (403, "forbidden")


async def test_what_cannot_be_dealt_is_refused_with_its_cause(server, monkeypatch):
    ada, bo = await server.guest(), await server.guest()
    endless = await ada.request("POST", "/v1/deals", {"game": "farkle"})
    assert (endless.status_code, endless.json()["detail"][:13]) == (422, "options.turns")
    monkeypatch.setattr(service, "MAX_OPEN_DEALS", 1)
    monkeypatch.setattr(service, "MAX_ATTEMPTS", 1)
    deal = await new_deal(ada)
    assert await ada.refused("POST", "/v1/deals", FARKLE) == CONFLICT
    await start(ada, deal)
    assert await bo.refused("POST", f"{deal}/attempts", {}) == CONFLICT
    await ada.post(f"{deal}/close")
    await new_deal(ada)


@pytest.mark.both_databases
async def test_the_table_ranks_totals_and_puts_those_who_gave_up_last(server):
    ada, bo, cy, di, ed = [await server.guest(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    deal = await new_deal(ada)
    low = await play(cy, deal, choose=timid)
    high = await play(ada, deal)
    await play(bo, deal)
    await di.act(await start(di, deal), RESIGN)
    await start(ed, deal)
    assert high["seats"][0]["total"] > low["seats"][0]["total"]
    assert await table_of(ed, deal) == [(1, "Ada"), (1, "Bo"), (3, "Cy"), (4, "Di")]
    first = await ed.get(f"{deal}/results", limit=1)
    assert first["results"][0]["total"] == high["seats"][0]["total"]
    assert await table_of(ed, deal, limit=2, cursor=first["next"]) == [(1, "Bo"), (3, "Cy")]
    assert (await cy.get(deal))["mine"]["rank"] == 3

    assert [each["mine"]["match"] for each in (await ada.get("/v1/me/export"))["deals"]] == [
        high["id"]
    ]
    await ada.post("/v1/me/deletion")
    await ban(server, bo)
    assert await table_of(ed, deal) == [(1, "Cy"), (2, "Di")]
    after = await cy.get(deal)
    assert (after["status"], after["creator_id"], after["mine"]["rank"]) == ("open", None, 1)


@pytest.mark.both_databases
@pytest.mark.parametrize("by", ["its creator", "the clock"])
async def test_closing_ends_every_attempt_before_it_shows_the_secret(server, monkeypatch, by):
    monkeypatch.setattr(sealing, "AT_ONCE", 2)
    ada, late, *slow = [await server.guest() for _ in range(5)]
    deal = await new_deal(ada, **FARKLE, closes_in_seconds=60)
    done = (await play(ada, deal))["id"]
    unfinished = [await start(player, deal) for player in slow]
    socket = await ada.socket()
    assert (await socket.subscribe(done))["state"]["secret"] is None
    if by == "its creator":
        assert await late.refused("POST", f"{deal}/close", {}) == (403, "forbidden")
        await ada.post(f"{deal}/close")
    else:
        await server.pass_time(60)

    assert (await socket.next("update"))["state"]["secret"] == SECRET.hex()
    closed = await late.get(deal)
    assert (closed["status"], closed["secret"]) == ("closed", SECRET.hex())
    assert closed["commitment"] == hashlib.sha256(SECRET).hexdigest()
    assert await late.refused("POST", f"{deal}/attempts", {}) == CONFLICT
    for player, match in zip(slow, unfinished, strict=True):
        assert await player.act_refused(match, ROLL) == (409, "match_over")
        verify(await late.get(f"/v1/matches/{match}/record"))
    assert (await ada.get("/v1/me/matches"))["matches"] == [await late.state(done)]
    assert len(await table_of(late, deal)) == 1


async def test_a_closing_that_was_cut_short_is_finished_after_a_restart(server, monkeypatch):
    ada = await server.guest()
    deal = await new_deal(ada)
    match = await start(ada, deal)

    async def stuck(*_):
        reached.set()
        await asyncio.Event().wait()

    reached = asyncio.Event()
    monkeypatch.setattr(server.hall.matches.log, "change", stuck)
    closing = asyncio.create_task(server.hall.deals._closing.close(deal.rpartition("/")[2]))
    await reached.wait()
    assert (await ada.get("/v1/me/deals"))["deals"][0]["secret"] is None
    closing.cancel()
    await server.restart()
    await server.settle()
    state = await server.nobody.state(match)
    assert (state["status"], state["secret"]) == ("abandoned", SECRET.hex())


async def test_a_deal_that_one_node_closes_cannot_be_played_on_at_another(nodes):
    ada = await nodes[0].guest()
    deal = await new_deal(ada)
    match = await start(ada, deal)
    socket = await ada.socket()
    await socket.subscribe(match)
    secret = (await ada.on(nodes[1]).post(f"{deal}/close"))["secret"]
    assert await ada.act_refused(match, ROLL) == (409, "match_over")
    while (state := (await socket.next("update"))["state"])["secret"] is None:
        pass
    assert state["secret"] == secret


def daring(state):
    """Roll on while a turn has little at stake, so that some turns are lost."""
    rolls = [entry["action"] for entry in state["legal"] if entry["action"]["type"] == "roll"]
    return rolls[0] if rolls and state["table"].get("turn_points", 0) < 300 else timid(state)


async def test_both_verifiers_check_an_attempt_once_its_deal_has_closed(server, tmp_path):
    ada, records = await server.guest(), []
    for fields in ({"game": "farkle", "options": {"turns": 6}}, {"game": "yatzy"}):
        deal = await new_deal(ada, **fields)
        path = f"/v1/matches/{(await play(ada, deal, choose=daring))['id']}/record"
        with pytest.raises(CannotCheck, match="when its deal closes"):
            verify(await ada.get(path))
        commitment = (await ada.post(f"{deal}/close"))["commitment"]
        records.append(await server.nobody.get(path))
        assert verify(records[-1], commitment, {0: "ignored"}).dice > 30
    assert any(event.get("farkle") for event in records[0]["events"])

    altered, undealt = copy.deepcopy(records[1]), copy.deepcopy(records[1])
    last = [event for event in altered["events"] if event["type"] == "rolled"][-1]
    last["dice"][0] = last["dice"][0] % 6 + 1
    del undealt["events"][0]["deal"]
    for faulty in (altered, undealt):
        with pytest.raises(Fault):
            verify(faulty)
    (tmp_path / "records.json").write_text(json.dumps([*records, altered, undealt]))
    await run("node", "--input-type=module", "--eval", CHECK_IN_NODE, cwd=tmp_path)
    assert json.loads((tmp_path / "verdicts.json").read_text()) == 2 * ["sound"] + 2 * ["faulty"]


async def test_two_attempts_are_compared_from_where_they_parted(server):
    ada, bo, cy = [await server.guest() for _ in range(3)]
    deal = await new_deal(ada, game="poker_dice")

    def rerolls_in_round_three(state):
        table = state["table"]
        return ROLL if (table["round"], table["rolls_left"]) == (3, 2) else timid(state)

    first, same = [await play(player, deal, choose=timid) for player in (ada, cy)]
    second = await play(bo, deal, choose=rerolls_in_round_three)
    path, pair = f"{deal}/comparison", {"first": first["id"], "second": second["id"]}
    assert await ada.refused("GET", path, params=pair) == CONFLICT
    await ada.post(f"{deal}/close")
    compared = await cy.get(path, **pair)
    assert compared["parted"] == {"turn": 2, "event": 1}
    turns = compared["turns"]
    assert [len(turn["second"]["events"]) for turn in turns] == [2, 2, 3, *[2] * 10]
    assert turns[-1]["second"]["total"] == second["seats"][0]["total"]
    assert (await cy.get(path, first=first["id"], second=same["id"]))["parted"] is None
    pair["second"] = (await ada.create())["id"]
    assert await ada.refused("GET", path, params=pair) == (404, "not_found")


@pytest.mark.both_databases
async def test_the_daily_deal_has_a_table_the_experts_score_and_a_streak(server):
    await server.pass_time((DAY - server.clock() % DAY) / 1000 + 60)
    ada = await server.guest("Ada")

    async def today():
        return (await ada.get("/v1/deals/daily"))["deals"][0]

    lists = await asyncio.gather(*(server.nobody.get("/v1/deals/daily") for _ in range(3)))
    assert lists[0] == lists[1] == lists[2]
    games = (await ada.get("/v1/games"))["games"]
    assert [deal["game"] for deal in lists[0]["deals"]] == [game["id"] for game in games]
    first = f"/v1/deals/{(await today())['id']}"
    assert await ada.refused("POST", f"{first}/close", {}) == (403, "forbidden")
    await play(ada, first)

    async def expert_total():
        return (await today())["expert_total"]

    total, seen = await eventually(expert_total), await today()
    assert (seen["streak"], [row["name"] for row in seen["leaders"]]) == (1, ["Ada"])
    expert = f"/v1/matches/{seen['expert_match']}/record"
    assert await ada.refused("GET", expert) == (404, "not_found")

    await server.pass_time(86_400)
    record = await ada.get(expert)
    assert (verify(record).totals, record["commitment"]) == ((total,), seen["commitment"])
    assert ((await today())["streak"], (await today())["mine"]) == (1, None)
    await play(ada, f"/v1/deals/{(await today())['id']}")
    assert (await today())["streak"] == 2
    await server.pass_time(2 * 86_400)
    assert (await today())["streak"] == 0
    older = await ada.get("/v1/me/deals", cursor=(await ada.get("/v1/me/deals", limit=1))["next"])
    assert [deal["id"] for deal in older["deals"]] == [seen["id"]]
