import asyncio
import json
from functools import partial

import pytest
from sqlalchemy import delete, insert, select

from dicehall.core.outbox import ASYNC_AT_ONCE
from dicehall.matches import lifecycle
from dicehall.matches.lifecycle import FinalSeat, MatchCreated, MatchEnded, TurnBegan
from dicehall.storage.tables.service import outbox
from tests.support.online import all_rated, beat, count, members
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, ROLL, eventually, quick_move, start_match

pytestmark = pytest.mark.both_databases


def listeners(server):
    return server.hall.matches.listeners


async def waiting(server):
    """The listeners for which events are stored."""
    return sorted(await server.db.read(lambda conn: conn.scalars(select(outbox.c.topic)).all()))


async def drained(server):
    async def empty():
        await server.settle()
        return not await waiting(server)

    await eventually(empty)


def take_errors(caplog):
    errors = [record.exc_info[0] for record in caplog.records if record.levelname == "ERROR"]
    caplog.clear()
    return errors


async def test_a_match_publishes_its_life_in_order(server):
    heard = []
    for kind in lifecycle.LifecycleEvent.__subclasses__():
        listeners(server).after_commit(kind, lambda event, _: heard.append(event))
    match, ada, bo = await server.table()
    await ada.act(match, quick_move((await ada.act(match, ROLL))["state"]))
    await bo.act(match, RESIGN)
    assert [type(event).__name__ for event in heard] == [
        *("MatchCreated", "SeatsOrStatusChanged"),
        *("SeatsOrStatusChanged", "MatchStarted", "TurnBegan"),
        "TurnBegan",
        *("SeatsOrStatusChanged", "MatchEnded"),
    ]
    assert {(event.match, event.game) for event in heard} == {(match, "poker_dice")}
    turns = [(e.seat, e.account_id, e.seq) for e in heard if isinstance(e, TurnBegan)]
    assert turns == [(0, ada.id, 3), (1, bo.id, 5)]


async def test_each_of_many_listeners_hears_an_event_once(server):
    heard = []

    async def slowly(event, _id):
        heard.append(event)

    listeners(server).in_transaction(MatchEnded, lambda _conn, event, _match: heard.append(event))
    listeners(server).durable(MatchEnded, "one", lambda _, event: heard.append(event))
    listeners(server).durable(MatchEnded, "two", lambda _, event: heard.append(event))
    listeners(server).durable_async(MatchEnded, "three", slowly)
    ada, bo = await members(server, "Ada", "Bo")
    await beat(ada, bo)
    await drained(server)
    await server.pass_time(31)
    assert heard == [heard[0]] * 4
    assert (heard[0].winners, heard[0].reason) == ([0], "resigned")
    assert heard[0].seats == [FinalSeat(ada.id, 0, False), FinalSeat(bo.id, 0, True)]


async def test_a_move_whose_event_nobody_wants_is_a_lone_insert(server):
    wanted, *players = await server.table()
    unwanted = await start_match(players)
    await (await players[1].socket()).subscribe(unwanted)  # or the turn would need telling
    listeners(server).durable(
        TurnBegan, "turns", lambda *_: None, wants=lambda match: match.setup.id == wanted
    )
    writer, alone = server.hall.core.writer, []
    append = writer.append
    writer.append = lambda *given: alone.append(given[1] is None) or append(*given)
    for match in (unwanted, wanted):
        await players[0].act(match, quick_move((await players[0].act(match, ROLL))["state"]))
    assert alone == [True, True, True, False]


async def test_a_failing_listener_in_the_transaction_undoes_the_change(server):
    heard = []
    match, ada, _ = await server.table()
    listeners(server).durable(MatchEnded, "stored", lambda *_: None)
    listeners(server).after_commit(MatchEnded, lambda event, _: heard.append(event))
    listeners(server).in_transaction(MatchEnded, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await server.hall.matches.rule(match, [0])
    assert (await ada.state(match))["status"] == "playing"
    assert (heard, await waiting(server)) == ([], [])


async def test_listeners_that_fail_or_hang_hold_up_no_other_and_are_retried_alone(server, caplog):
    calls, mended = [], asyncio.Event()

    def fail(_conn, _event):
        calls.append("fails")
        if not mended.is_set():
            raise ZeroDivisionError

    async def hang(_event, _id):
        calls.append("hangs")
        await mended.wait()

    listeners(server).durable(MatchEnded, "fails", fail)
    listeners(server).durable_async(MatchEnded, "hangs", hang)
    listeners(server).durable(MatchEnded, "works", lambda *_: calls.append("works"))
    await beat(*await members(server, "Ada", "Bo"))
    await server.settle()
    await server.settle()
    assert sorted(calls) == await waiting(server) + ["works"] == ["fails", "hangs", "works"]
    assert take_errors(caplog) == [ZeroDivisionError]
    mended.set()

    async def only_the_failure_waits():
        return await waiting(server) == ["fails"]

    await eventually(only_the_failure_waits)
    await server.pass_time(31)
    assert calls[3:] == ["fails"]
    assert len(await all_rated(server)) == 2


async def test_an_async_attempt_that_overruns_is_made_again_with_the_same_id(server, caplog):
    ids = []

    async def hang_once(_event, delivery_id):
        ids.append(delivery_id)
        if len(ids) == 1:
            await asyncio.Event().wait()

    listeners(server).durable_async(MatchCreated, "slow", hang_once, seconds=0.01)
    await (await server.guest()).create()
    await server.settle()
    assert await eventually(lambda: take_errors(caplog)) == [TimeoutError]
    await server.pass_time(31)
    await drained(server)
    assert ids == [ids[0]] * 2


async def test_an_async_listener_works_on_a_bounded_number_of_events(server):
    begun, finish = [], asyncio.Event()

    async def hang(event, _id):
        begun.append(event.match)
        await finish.wait()

    listeners(server).durable_async(MatchCreated, "slow", hang)
    ada = await server.guest()
    made = [(await ada.create())["id"] for _ in range(ASYNC_AT_ONCE + 2)]
    await server.settle()
    await server.settle()
    assert len(begun) == ASYNC_AT_ONCE
    finish.set()
    await drained(server)
    assert sorted(begun) == made


async def test_another_node_takes_over_an_async_event_only_when_its_attempt_is_overdue(nodes):
    begun = []

    async def hang_on_the_first(node, _event, _id):
        begun.append(node)
        if node is nodes[0]:
            await asyncio.Event().wait()

    for node in nodes:
        listeners(node).durable_async(MatchCreated, "slow", partial(hang_on_the_first, node))
    await (await nodes[0].guest()).create()
    for node in nodes:
        await node.settle()
    assert begun == [nodes[0]]
    await nodes[0].stop()
    await nodes[1].pass_time(31)
    await drained(nodes[1])
    assert begun == nodes


async def test_two_durable_listeners_cannot_share_a_name(server):
    with pytest.raises(ValueError, match="rated_match_finished already has a consumer"):
        listeners(server).durable(MatchCreated, "rated_match_finished", print)


async def restart_with_row_of_0_1_0(server, topic, match, players, tournament):
    """The second seat has just resigned. Leave what 0.1.0 left if it stopped right then."""
    body = {
        "match": match,
        "game": "poker_dice",
        "tournament": tournament,
        "status": "finished",
        "finished_at": server.clock(),
        "winners": [0],
        "reason": "resigned",
        "seats": [
            {"account_id": players[0].id, "total": 0, "left": False},
            {"account_id": players[1].id, "total": 0, "left": True},
        ],
        "no_shows": [],
    }
    await server.hall.core.jobs.close()
    await players[1].act(match, RESIGN)

    def replace_row(conn):
        conn.execute(delete(outbox))
        conn.execute(
            insert(outbox).values(id="0", topic=topic, body=json.dumps(body), not_before=0)
        )

    await server.db.write(replace_row)
    await server.restart()
    await server.settle()
    assert await count(server, outbox) == 0


async def test_a_rated_match_that_0_1_0_left_in_the_outbox_is_rated(server):
    ada, bo = await members(server, "Ada", "Bo")
    match = await start_match([ada, bo], rated=True)
    await restart_with_row_of_0_1_0(server, "rated_match_finished", match, [ada, bo], None)
    rated = await all_rated(server)
    assert [round(rated[player.id, "poker_dice"].rating) for player in (ada, bo)] == [1560, 1440]


async def test_a_tournament_match_that_0_1_0_left_in_the_outbox_is_counted(server):
    cup = await Cup.online(server, "swiss", "AB", best_of=3)
    match = await cup.match("A")
    state = await cup.players["A"].state(match)
    names = {player.id: name for name, player in cup.players.items()}
    seated = [names[seat["account_id"]] for seat in state["seats"]]
    players = [cup.players[name] for name in seated]
    await restart_with_row_of_0_1_0(
        server, "tournament_match_ended", match, players, state["tournament"]
    )
    assert (await cup.pairing("A"))["match_wins"][cup.ids[seated[0]]] == 1
