"""With several nodes, each thing still happens once."""

import asyncio
from collections import Counter

import pytest
from sqlalchemy import select

from dicehall.storage.tables.matches import matches
from tests.support.tournaments import Cup


@pytest.mark.parametrize(("format", "games"), [("swiss", 12), ("double_elimination", 14)])
async def test_two_nodes_run_one_event_between_them(nodes, format, games):
    cup = await Cup.new(nodes[0], format, options={"target": 1000, "entry": 0})
    await cup.post("entries/bots", level="casual", count=8)
    socket = await nodes[1].nobody.socket()
    await socket.ask("watch", topic=f"tournament:{cup.id}")

    async def meddle(node):
        await cup.organiser.on(node).post(f"{cup.path}/start")
        while (await cup.state())["status"] == "running":
            await node.hall.tournaments.director.catch_up(cup.id)

    await asyncio.gather(*map(meddle, nodes))
    pairings = await cup.all("pairings")
    assert len([pairing for pairing in pairings if pairing["slot"] != "F2.1"]) == games
    assert set(Counter((p["round"], e) for p in pairings for e in p["entries"]).values()) == {1}
    made = await nodes[0].db.read(lambda conn: conn.scalars(select(matches.c.id)).all())
    assert sorted(made) == sorted(match for pairing in pairings for match in pairing["matches"])

    pushes = [await socket.next("tournament")]
    while pushes[-1]["state"]["status"] != "finished":
        pushes.append(await socket.next("tournament"))
    assert len({push["version"] for push in pushes}) == len(pushes)
    assert pushes[-1]["standings"] == await cup.all("standings")
