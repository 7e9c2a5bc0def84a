"""A large event of each format is played over real sockets, and the server is killed."""

import asyncio
import json
import math
import os
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, closing

import pytest

from dicehall_client import Client
from tests.support.wire import eventually

FORMATS = ["swiss", "round_robin", "single_elimination", "double_elimination", "tables"]
FIELD = 64
PEOPLE = 16
"""They play over their sockets, and computer players make up the field."""
ROUND_ROBIN_FIELD = int(os.environ.get("ROUND_ROBIN_FIELD", 12))
"""`make soak` has 64 here too. Their 2,016 matches would be a tenth of the suite's time."""
PEOPLE_IN_A_ROUND_ROBIN = 2


async def play_all(player, played):
    def move(state):
        banks = [legal for legal in state.legal if legal.action.type == "bank"]
        return max(banks, key=lambda legal: legal.points) if banks else state.legal[-1]

    async def play(match):
        played[match] = await player.play(match, move)

    async with asyncio.TaskGroup() as matches:
        async for notice in player.notices():
            if notice.kind == "match_ready":
                matches.create_task(play(notice.match))


@pytest.mark.timeout(900)
async def test_each_format_runs_to_its_end_though_the_server_is_killed(serve_process):
    server = await serve_process("--no-rate-limits")
    played = {}
    async with AsyncExitStack() as stack:
        organiser, *players = [
            await stack.enter_async_context(Client(server.url, patience=300, timeout=120))
            for _ in range(1 + PEOPLE)
        ]
        await asyncio.gather(*(client.guest() for client in (organiser, *players)))
        calls, ids = organiser.tournaments, {}
        for format in FORMATS:
            settings = {"options": {"target": 1000, "entry": 0}, "clock": None}
            ids[format] = (await calls.create("Cup", "farkle", format, **settings)).id
            people = players[:PEOPLE_IN_A_ROUND_ROBIN] if format == "round_robin" else players
            await asyncio.gather(*(person.tournaments.enter(ids[format]) for person in people))
            field = ROUND_ROBIN_FIELD if format == "round_robin" else FIELD
            await calls.add_bots(ids[format], "casual", field - len(people))
            await calls.start(ids[format])

        async def statuses():
            return {(await calls.get(id)).status for id in ids.values()}

        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(play_all(p, played)) for p in players]
            await eventually(lambda: len(played) > PEOPLE // 2, 300)
            assert await statuses() == {"running"}
            await server.kill()
            await server.start()
            while await statuses() != {"finished"}:
                await asyncio.sleep(1)
            pairings = {format: await calls.pairings(id) for format, id in ids.items()}
            listed = [match for each in pairings.values() for p in each for match in p.matches]
            own = {state.id for player in players for state in await player.matches.mine()}
            await eventually(lambda: played.keys() == own)
            for task in playing:
                task.cancel()
        standings = {format: await calls.standings(id) for format, id in ids.items()}

    with closing(sqlite3.connect(server.settings["database"].removeprefix("sqlite:///"))) as db:
        rows = db.execute("SELECT id, final_state FROM matches")
        winners = {match: json.loads(state)["result"]["winners"] for match, state in rows}
    assert sorted(listed) == sorted(winners)
    games = {format: sum(p.slot != "F2.1" for p in each) for format, each in pairings.items()}
    assert list(games.values()) == [6 * 32, math.comb(ROUND_ROBIN_FIELD, 2), 63, 126, 3 * 16]
    for format, each in pairings.items():
        assert set(Counter((p.round, entry) for p in each for entry in p.entries).values()) == {1}
        points = Counter()
        for pairing in each:
            *replayed, last = (winners[match] for match in pairing.matches)
            assert all(len(drawn) == 2 for drawn in replayed)
            assert pairing.result.winners == [pairing.entries[seat] for seat in last]
            points.update(pairing.points)
        assert {row.entry_id: row.points for row in standings[format]} == dict(points)
    assert "ERROR" not in server.log()
