"""Tournaments that were stored before there were stages go on, in every format."""

import json

import pytest
from sqlalchemy import MetaData, insert

from dicehall.settings import Settings
from dicehall.storage import open_database, schema
from dicehall.storage.tables.tournaments import roles
from tests.support.tournaments import Cup

STORED_BY_0_1_0 = {
    "name": "Cup",
    "game": "poker_dice",
    "description": "",
    "options": {},
    "rounds": None,
    "best_of": 1,
    "clock": {"turn_seconds": 120},
    "tiebreaks": ["wins"],
    "online": False,
    "visibility": "unlisted",
    "admission": "open",
    "max_entries": None,
    "starts_at": None,
    "check_in": False,
    "seeding": "manual",
    "advance": "auto",
    "grace_seconds": 600,
    "late_entry": True,
    "half_point_byes": 1,
    "cycles": 1,
    "third_place": False,
    "table_size": 4,
    "scoring": "places",
}
CYCLE = [["AD", "BC"], ["DC", "AB"], ["BD", "CA"]]
# Each format's own settings, its number of rounds, its pairings so far, and the ranks to come.
UNFINISHED = {
    "swiss": ({"rounds": 3, "best_of": 3}, 3, [["AC", "DB"]], [1, 2, 3, 4]),
    "round_robin": ({"cycles": 2}, 6, CYCLE * 2, [1, 2, 3, 4]),
    "single_elimination": ({"third_place": True}, 2, [["AD", "BC"]], [1, 2, 3, 4]),
    "double_elimination": ({"best_of": 5}, 4, [["AD", "BC"]], [1, 2, 3, 4]),
    "tables": ({"table_size": 5}, 3, [["ABCD"]], [1, 2, 2, 2]),
}


def store_as_0_1_0_did(conn):
    schema.upgrade(conn, "0003")
    old = MetaData()
    old.reflect(conn)

    def store(table, **row):
        """A column that is not given is zero or false, or null if it may be."""
        required = (column for column in old.tables[table].columns if not column.nullable)
        blank = {column.name: column.type.python_type() for column in required}
        conn.execute(insert(old.tables[table]), blank | row)

    for format, (own, rounds, made, _) in UNFINISHED.items():
        settings = json.dumps(STORED_BY_0_1_0 | {"format": format} | own)
        same = {"settings": settings, "game": "poker_dice", "visibility": "unlisted"}
        store("tournaments", id=f"open_{format}", status="open", **same)
        running = {"status": "running", "round": 1, "rounds": rounds, "started_at": 1000}
        store("tournaments", id=format, basis=7, version=9, **running, **same)
        for seed, name in enumerate("ABCD", 1):
            entry = {"name": name, "name_key": name, "seed": seed, "in_field": True, "byes": "[]"}
            store("tournament_entries", id=format + name, tournament_id=format, **entry)
        for round, tables in enumerate(made, 1):
            for position, names in enumerate(tables, 1):
                store(
                    "tournament_pairings",
                    id=f"{format}{round}{position}",
                    tournament_id=format,
                    round=round,
                    position=position,
                    slot=f"W1.{position}" if format.endswith("elimination") else None,
                    entries=json.dumps([format + name for name in names]),
                    state="playing" if round == 1 else "scheduled",
                    **dict.fromkeys(("matches", "seated", "outcomes"), "[]"),
                )

    settings = STORED_BY_0_1_0 | {"format": "round_robin", "tiebreaks": ["direct_encounter"]}
    for id, finished_at in (("finished", 2000), ("running", None)):
        row = {"status": id, "round": 3, "rounds": 3, "started_at": 1000, "paused": id == "running"}
        store("tournaments", id=id, settings=json.dumps(settings), finished_at=finished_at, **row)
        for seed, name in enumerate("ABCD", 1):
            entry = {"name": name, "name_key": name, "seed": seed, "in_field": True, "byes": "[]"}
            store("tournament_entries", id=id + name, tournament_id=id, **entry)
        for position, names in enumerate(["DA", "BC", "CD", "AC", "BA", "DB"], 1):
            winner, loser = (id + name for name in names)
            result = {"winners": [winner], "forfeits": [loser] * (position > 4), "resigned": []}
            store(
                "tournament_pairings",
                id=f"{id}{position}",
                tournament_id=id,
                round=1,
                position=position,
                entries=json.dumps([winner, loser]),
                state="decided",
                result=json.dumps(result),
                **dict.fromkeys(("matches", "seated", "outcomes"), "[]"),
            )


@pytest.fixture
async def upgraded(backend, request, tmp_path, serve):
    url = f"sqlite:///{tmp_path}/old.db"
    if backend == "postgres":
        url = request.getfixturevalue("postgres").new_database()
    db = open_database(Settings(database=url))
    await db.write(store_as_0_1_0_did)
    await db.close()
    return await serve(database=url)


@pytest.mark.both_databases
async def test_each_format_keeps_its_settings_and_is_played_to_its_end(upgraded):
    organiser = await upgraded.guest()
    role = {"role": "creator", "account_id": organiser.id}
    rows = [role | {"tournament_id": format} for format in UNFINISHED]
    await upgraded.db.write(lambda conn: conn.execute(insert(roles), rows).close())
    for format, (own, rounds, _, ranks) in UNFINISHED.items():
        settings = STORED_BY_0_1_0 | {"format": format} | own
        waiting = await organiser.get(f"/v1/tournaments/open_{format}")
        assert {name: waiting[name] for name in settings} == settings

        cup = Cup(organiser, {"id": format})
        cup.ids = {name: format + name for name in "ABCD"}
        running = await cup.state()
        assert {name: running[name] for name in settings} == settings | {"rounds": rounds}
        bracket = await organiser.get(f"{cup.path}/bracket")
        assert bool(bracket["slots"]) == format.endswith("elimination")
        for _ in range(rounds):
            assert (await cup.state())["status"] == "running"
            await cup.finish_round()
        assert (await cup.state())["status"] == "finished"
        assert await cup.ranks() == list(zip(ranks, "ABCD", strict=True))


@pytest.mark.both_databases
async def test_only_a_finished_event_keeps_the_ties_that_it_had(upgraded):
    assert await Cup(upgraded.nobody, {"id": "finished"}).ranks() == [
        (1, "B"),
        (1, "D"),
        (3, "A"),
        (4, "C"),
    ]
    assert await Cup(upgraded.nobody, {"id": "running"}).ranks() == list(enumerate("DBAC", 1))
