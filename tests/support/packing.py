"""Logs of any shape, written straight to the tables, and a count of what is packed."""

from itertools import cycle

import orjson
from sqlalchemy import func, insert, select

from dicehall.storage.changes import insert_changes
from dicehall.storage.tables.matches import changes, matches, packs


def log_of(match_id, events, sizes=(1,)):
    """Rows for at least so many events, in changes of these sizes by turns."""
    rows, first, sizes = [], 1, cycle(sizes)
    while first <= events:
        size = next(sizes)
        made = [
            {"seq": seq, "type": "rolled", "seat": seq % 3, "salt": "Zoë\n\x1e\u2028%🎲"}
            for seq in range(first, first + size)
        ]
        rows.append((match_id, first, 2**40 + first * 7 % 1000, orjson.dumps(made).decode()))
        first += size
    return rows


def add_match(rows, conn, finished_at=0):
    setup = {"game": "farkle", "options": "{}", "visibility": "public", "rated": False}
    status = "playing" if finished_at is None else "finished"
    state = {"status": status, "finished_at": finished_at, "secret": ""}
    zeros = dict.fromkeys(("revision", "created_at", "due_seq"), 0)
    conn.execute(insert(matches), {"id": rows[0][0], **setup, **state, **zeros})
    for start in range(0, len(rows), 256):
        insert_changes(rows[start : start + 256], conn)


async def with_rows(db):
    """The matches that have rows in `changes`."""
    return await db.read(lambda conn: set(conn.scalars(select(changes.c.match_id).distinct())))


async def packed_changes(db):
    return await db.read(lambda conn: conn.scalar(select(func.sum(packs.c.change_count))))
