"""The director and the standings work on a stage, wherever it stands in its tournament."""

import pytest
from sqlalchemy import select

from dicehall.pairing import FORMATS
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments.stages import Stage
from tests.support.tournaments import Cup


async def with_second_stage(server, format, qualifiers):
    """A Swiss of two rounds that has been played, and then a stage that no request can add yet."""
    cup = await Cup.offline(server, "swiss", "ABCDEF", rounds=2)
    for _ in range(2):
        await cup.finish_round()
    chosen = FORMATS[format]()
    stage = Stage(
        chosen,
        tiebreaks=(),
        number=2,
        rounds_before=2,
        rounds=chosen.count_rounds(len(qualifiers)),
        started_at=server.clock(),
        qualifiers=[cup.ids[name] for name in qualifiers],
    )

    def add(conn):
        with server.hall.tournaments.edit(conn, cup.id) as edit:
            edit.tournament.stages.append(stage)
            edit.tournament.stage_number, edit.tournament.status = 2, "running"

    before = await cup.all("standings")
    await server.db.write(add)
    await server.hall.tournaments.director.catch_up(cup.id)
    return cup, before


@pytest.mark.both_databases
async def test_a_later_knockout_has_its_own_field_and_numbers_its_rounds_on(server):
    cup, swiss = await with_second_stage(server, "single_elimination", "DCBA")
    assert await cup.names(3) == ["DA", "CB"]
    bracket = await cup.organiser.get(f"{cup.path}/bracket")
    assert [slot["round"] for slot in bracket["slots"]] == [3, 3, 4]
    await cup.finish_round()
    await cup.result("D", round=3, reason="Misheard")
    assert await cup.names(4) == ["DB"]
    await cup.finish_round()

    state = await cup.state()
    assert [state[name] for name in ("status", "round", "rounds", "note")] == [
        "finished",
        4,
        4,
        None,
    ]
    assert await cup.ranks() == [(1, "B"), (2, "D"), (3, "C"), (3, "A")]
    assert [cell["round"] for cell in (await cup.all("crosstable"))[0]["rounds"]] == [3, 4]
    rounds = select(pairings.c.round, pairings.c.stage).distinct()
    stages = await server.db.read(lambda conn: conn.execute(rounds).all())
    assert sorted(stages) == [(1, 1), (2, 1), (3, 2), (4, 2)]

    snapshot = await server.hall.tournaments.view(cup.id, None)
    first = snapshot.standings_of(snapshot.tournament.stages[0])
    assert [(row.entry, row.rank, row.points, len(row.card)) for row in first] == [
        (row["entry_id"], row["rank"], row["points"], 2) for row in swiss
    ]


async def test_a_later_stage_takes_byes_and_withdrawals_by_the_tournaments_rounds(server):
    cup, _ = await with_second_stage(server, "swiss", "ABCD")
    await cup.organiser.put(f"{cup.entry('D')}/byes/4", {"points": 0.5})
    await cup.organiser.delete(cup.entry("C"))
    await cup.finish_round()
    assert await cup.names(4) == ["BA", "D"]
    assert await cup.points() == {"A": 1, "B": 1, "C": 0, "D": 0.5}
