"""Who is told of a turn, an ending, a deadline and a start, and who is left in peace."""

import asyncio

import pytest
from sqlalchemy import select

from dicehall.storage.tables.reminders import turn_reminders
from dicehall.times import to_wire
from tests.support.wire import OPEN, RESIGN, eventually, quick_move, start_match

HOUR = 3600


async def told(player, kind):
    return [n for n in (await player.get("/v1/me/notices"))["notices"] if n["kind"] == kind]


async def take_turn(player, match):
    state = await player.state(match)
    seat = state["turn"]
    while state["turn"] == seat:
        state = (await player.act(match, quick_move(state), state["seq"]))["state"]
    return state


async def sit(player, match):
    socket = await player.socket()
    await socket.subscribe(match)
    return socket


async def rows(server):
    return await server.db.read(lambda conn: conn.execute(select(turn_reminders)).all())


@pytest.mark.both_databases
@pytest.mark.parametrize(("seconds", "notices"), [(None, 1), (HOUR, 1), (HOUR - 1, 0)])
async def test_an_absent_player_is_told_once_of_a_slow_turn(server, seconds, notices):
    match, ada, bo = await server.table(clock=seconds and {"turn_seconds": seconds})
    await sit(ada, match)
    elsewhere = await bo.socket()
    state = await take_turn(ada, match)
    hint = await elsewhere.next("turn")
    assert hint == {"type": "turn", "match": match, "deadline": state["deadline"]}
    await server.restart()
    for _ in range(2):
        await server.pass_time(4)
        found = await told(bo, "your_turn")
        assert [(each["match"], each["seq"]) for each in found] == [(match, state["seq"])] * notices
    assert await told(ada, "your_turn") == []


async def test_moves_between_players_at_the_table_are_lone_inserts(server):
    match, ada, bo = await server.table(clock={"turn_seconds": HOUR})
    for player in (ada, bo):
        await sit(player, match)
    append, extras = server.hall.core.writer.append, []

    def noting(row, extra, done):
        extras.append(extra)
        return append(row, extra, done)

    server.hall.core.writer.append = noting
    for player in (ada, bo, ada):
        await take_turn(player, match)
    assert extras == [None] * 6
    await server.pass_time(10)
    assert await told(ada, "your_turn") == await told(bo, "your_turn") == []


async def test_nobody_is_told_who_answers_at_once_or_plays_alone(server):
    match, ada, bo = await server.table()
    await sit(ada, match)
    await take_turn(ada, match)
    await take_turn(bo, match)
    await bo.create()
    await server.pass_time(10)
    assert await told(bo, "your_turn") == []


async def test_a_player_whose_link_turns_out_to_be_dead_is_told(server):
    match, ada, bo = await server.table()
    await sit(ada, match)
    phone = await sit(bo, match)
    await take_turn(ada, match)
    await server.pass_time(60)
    await phone.close()

    async def due():
        await server.pass_time(1)
        return await told(bo, "your_turn")

    assert len(await eventually(due)) == 1


async def test_two_nodes_see_each_others_tables_and_send_one_notice(nodes):
    match, ada, bo = await nodes[0].table()
    await sit(ada.on(nodes[1]), match)
    await eventually(lambda: nodes[0].hall.matches.presence.is_at_table(match, ada.id))
    await take_turn(ada, match)
    nodes[0].clock.skipped += 3500
    await asyncio.gather(*(node.settle() for node in nodes))
    await bo.act(match, RESIGN)
    assert len(await told(bo, "your_turn")) == 1
    assert await told(ada, "match_ended") == []


@pytest.mark.both_databases
async def test_each_turn_gets_one_warning_when_a_quarter_of_it_is_left(server):
    match, ada, bo = await server.table(clock={"turn_seconds": HOUR})
    for player in (ada, bo):
        await sit(player, match)
    await server.pass_time(30 * 60)
    await take_turn(ada, match)
    for player in (bo, ada):
        await server.pass_time(44 * 60)
        assert await told(player, "deadline_near") == []
        for _ in range(2):
            await server.pass_time(2 * 60)
            (warning,) = await told(player, "deadline_near")
        assert warning["deadline"] == (await player.state(match))["deadline"]
        await take_turn(player, match)
    await ada.act(match, RESIGN)
    assert await rows(server) == []


async def test_only_those_who_were_away_are_told_of_the_end(server):
    match, ada, bo, cy = await server.table(seats=3)
    await sit(ada, match)
    await ada.act(match, RESIGN)
    await bo.act(match, RESIGN)
    outcomes = [[n["outcome"] for n in await told(each, "match_ended")] for each in (ada, bo, cy)]
    assert outcomes == [[], ["loss"], ["win"]]
    await ada.act((await ada.create("farkle", [OPEN]))["id"], RESIGN)
    assert await told(ada, "match_ended") == []


async def test_a_match_that_lapses_is_reported_without_an_outcome(server):
    ada, bo = await server.guest(), await server.guest()
    match = await start_match([ada, bo])
    await server.pass_time(server.settings.idle_seconds + 1)
    (notice,) = await eventually(lambda: told(bo, "match_ended"))
    assert notice["match"] == match
    assert "outcome" not in notice


@pytest.mark.both_databases
async def test_a_tournaments_players_hear_once_that_its_start_is_near(server):
    ada, bo = await server.register("Ada"), await server.guest()
    starts_at = to_wire(server.clock() + HOUR * 1000)
    settings = {"name": "Cup", "game": "farkle", "format": "swiss", "starts_at": starts_at}
    cup = (await ada.post("/v1/tournaments", settings))["id"]
    await bo.post(f"/v1/tournaments/{cup}/entries")
    await server.hall.tournaments.director.update(cup)
    await server.pass_time(44 * 60)
    assert await told(bo, "tournament_starting") == []
    for _ in range(2):
        await server.pass_time(2 * 60)
        (notice,) = await told(bo, "tournament_starting")
    assert (notice["tournament"], notice["starts_at"]) == (cup, starts_at)
    assert await told(ada, "tournament_starting") == []
