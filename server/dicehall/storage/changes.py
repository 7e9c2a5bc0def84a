"""Adding rows to the matches' logs."""

import sqlite3
from functools import cache
from itertools import chain

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from dicehall.storage.sqlite import driver

Row = tuple[str, int, int, str]
"""A row of `changes`: the match's id, the first event's `seq`, the time, and the events."""

_BLANK = (0, 0, 0, 0)
_INSERT = "INSERT INTO changes (match_id, first_seq, at, events) "
_FROM_ARRAYS = _INSERT + "SELECT * FROM unnest($1::text[], $2::int[], $3::bigint[], $4::text[])"


class Overtaken(Exception):
    """The match changed first, so this change was not stored."""


def insert_changes(rows: list[Row], conn: Connection) -> None:
    # One statement for the whole batch: one round trip, or one hand-over of the GIL.
    try:
        if conn.dialect.name == "sqlite":
            # Padded to a power of two, or SQLite would prepare and keep a statement for each size.
            size = 1 << (len(rows) - 1).bit_length()
            cells = [*chain.from_iterable(rows), *_BLANK * (size - len(rows)), len(rows)]
            driver(conn).execute(_from_values(size), cells)
        else:
            conn.exec_driver_sql(_FROM_ARRAYS, tuple(zip(*rows, strict=True)))
    except (IntegrityError, sqlite3.IntegrityError):
        raise Overtaken from None


@cache
def _from_values(rows: int) -> str:
    return f"{_INSERT} SELECT * FROM (VALUES {','.join(['(?,?,?,?)'] * rows)}) LIMIT ?"
