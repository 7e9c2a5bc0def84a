"""Write an archive's matches to another database, in the order in which play would."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    URL,
    Connection,
    MetaData,
    NullPool,
    bindparam,
    create_engine,
    insert,
    select,
    update,
)

from dicehall.storage import change_queries
from dicehall.storage.changes import Row, insert_changes
from dicehall.storage.tables import all_tables
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.matches import matches
from dicehall.storage.writer import MAX_BATCH
from dicehall.times import to_wire

_TABLES = ("matches", "seats", "rating_changes", "public_results", "notices")
_THINKING = (300, 4000)
"""The milliseconds before each change. The templates' quick play would compress better."""


class Played(NamedTuple):
    log: list[Row]
    rows: dict[str, list[dict[str, Any]]]
    """Its rows of each other table."""


class Past(NamedTuple):
    accounts: list[dict[str, Any]]
    matches: list[Played]


def read_past(archive: Path, at_once: int) -> Past:
    """With times at which about `at_once` matches are in play."""
    chance, tables = random.Random(1), all_tables().tables
    rows: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    engine = create_engine(URL.create("sqlite", database=str(archive)), poolclass=NullPool)
    with engine.connect() as conn:
        for name in _TABLES:
            for row in conn.execute(select(tables[name])).mappings():
                match_id = orjson.loads(row["body"])["match"] if "body" in row else None
                rows[match_id or row.get("match_id") or row["id"]][name].append(dict(row))
        logs = {match_id: change_queries.read(conn, match_id, 1) for match_id in sorted(rows)}
        people = [dict(row) for row in conn.execute(select(accounts)).mappings()]
    usual_length = sum(map(len, logs.values())) * sum(_THINKING) // (2 * len(logs))
    first_at, played = min(log[0][1] for log in logs.values()), []
    for number, (match_id, log) in enumerate(logs.items()):
        at, timed = first_at + number * usual_length // at_once, []
        for first_seq, was_at, events in log:
            at += chance.randint(*_THINKING)
            timed.append((match_id, first_seq, at, events.replace(to_wire(was_at), to_wire(at))))
        played.append(Played(timed, rows[match_id]))
    return Past(people, played)


def write_accounts(past: Past, conn: Connection) -> None:
    _insert(conn, _schema_of(conn), "accounts", past.accounts)


def write_matches(played: Sequence[Played], conn: Connection) -> None:
    """Tables and columns that the database's schema lacks are left out."""
    schema = _schema_of(conn)
    for name in _TABLES:
        rows = [row for match in played for row in match.rows[name]]
        # A match's row grows when it ends, which leaves gaps that one insert would not.
        unfinished = {"final_state": None} if name == "matches" else {}
        _insert(conn, schema, name, [row | unfinished for row in rows])
    log = sorted((row for match in played for row in match.log), key=lambda row: row[2])
    for start in range(0, len(log), MAX_BATCH):
        insert_changes(log[start : start + MAX_BATCH], conn)
    ended = (match.rows["matches"][0] for match in sorted(played, key=lambda m: m.log[-1][2]))
    conn.execute(
        update(matches).where(matches.c.id == bindparam("of_match")),
        [{"of_match": row["id"], "final_state": row["final_state"]} for row in ended],
    )


def _schema_of(conn: Connection) -> MetaData:
    schema = MetaData()
    schema.reflect(conn, only=lambda name, _: name in (*_TABLES, "accounts"), resolve_fks=False)
    return schema


def _insert(conn: Connection, schema: MetaData, name: str, rows: list[dict[str, Any]]) -> None:
    if rows and (table := schema.tables.get(name)) is not None:
        columns = table.c.keys()
        conn.execute(insert(table), [{key: row[key] for key in columns} for row in rows])
