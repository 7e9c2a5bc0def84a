"""The transactions that turn an ended match's rows of `changes` into packs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from statistics import median
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Integer,
    Text,
    bindparam,
    cast,
    column,
    delete,
    func,
    literal_column,
    select,
)

from dicehall.storage.database import Database, upsert
from dicehall.storage.packs import SEPARATOR, pack
from dicehall.storage.tables.matches import changes, matches, packs

SPAN = 256
"""A pack holds the changes that begin within so many `seq`s, which bounds the cost of a read."""
BATCH = 1500
"""The most rows that one transaction packs."""
SCATTERED = 15_000
"""A match whose rows lie among more than this many shares few of SQLite's pages with the next."""
WINDOW = 500
"""The most matches that are looked at in one read."""


class Window(NamedTuple):
    """A range of matches' ids. The first has no `after`, and the last no `up_to`."""

    after: str
    up_to: str
    ended: dict[str, int]
    """The matches to pack, each with the `seq` at which its last change begins."""
    batch_rows: int


class Batch(NamedTuple):
    """The changes of these matches that begin in the `SPAN` from `first`."""

    ids: Sequence[str]
    first: int


def _window_query() -> Any:
    # One step down the index for each match, and not one for each of its rows.
    least = select(func.min(changes.c.match_id).label("id"))
    start = least.add_columns(literal_column("1").label("number"))
    walk = start.where(changes.c.match_id > bindparam("after")).cte("walk", recursive=True)
    following = least.where(changes.c.match_id > walk.c.id).scalar_subquery()
    step = select(following, walk.c.number + 1)
    walk = walk.union_all(step.where(walk.c.id.is_not(None), walk.c.number < bindparam("most")))
    last_change = select(func.max(changes.c.first_seq)).where(changes.c.match_id == matches.c.id)
    if_ended = select(last_change.scalar_subquery()).where(
        matches.c.id == walk.c.id,
        ~matches.c.finished_at.between(bindparam("recent"), bindparam("soon")),
    )
    looked = select(walk.c.id, if_ended.scalar_subquery().label("last"), walk.c.number).subquery()
    wanted = looked.c.last.is_not(None) | (looked.c.number == bindparam("most"))
    return select(looked).where(looked.c.id.is_not(None), wanted).order_by(looked.c.number)


_WINDOW = _window_query()
_OF_MATCHES = changes.c.match_id.in_(bindparam("ids", expanding=True))
_IN_BATCH = _OF_MATCHES, changes.c.first_seq.between(bindparam("first"), bindparam("last"))
# The database joins the rows, at a fraction of what fetching each would cost.
_JOINED = (
    select(
        changes.c.match_id,
        func.min(changes.c.first_seq),
        func.max(changes.c.first_seq),
        func.count(),
        func.aggregate_strings(cast(changes.c.first_seq, Text), ","),
        func.aggregate_strings(cast(changes.c.at, Text), ","),
        func.aggregate_strings(changes.c.events, SEPARATOR),
    )
    .where(*_IN_BATCH)
    .group_by(changes.c.match_id)
)
_REMOVE = delete(changes).where(*_IN_BATCH)
_ROWID = column("rowid", Integer)
_SPREADS = (
    select(func.max(_ROWID) - func.min(_ROWID)).where(_OF_MATCHES).group_by(changes.c.match_id)
)
_SAMPLE = 9


def read_window(conn: Connection, after: str, now: int, wait: int) -> Window:
    """Of the next matches that have rows, those that ended more than `wait` from now.

    An end far in the future was timed by a wrong clock, and is not waited for.
    """
    wanted = {"after": after, "most": WINDOW, "recent": now - wait, "soon": now + wait}
    rows = conn.execute(_WINDOW, wanted).all()
    ended = {match_id: last for match_id, last, _ in rows if last is not None}
    up_to = rows[-1].id if rows and rows[-1].number == WINDOW else ""
    return Window(after, up_to, ended, SPAN if _are_scattered(conn, list(ended)) else BATCH)


def _are_scattered(conn: Connection, ids: Sequence[str]) -> bool:
    """Whether each row would cost a page to delete, while SQLite's one writer is held.

    Rows lie in the order of play, so that is so when thousands of matches were in play at once.
    """
    if conn.dialect.name != "sqlite" or not ids:
        return False
    spreads = conn.scalars(_SPREADS, {"ids": ids[:: len(ids) // _SAMPLE + 1]}).all()
    return bool(median(spreads) > SCATTERED)


def batches(window: Window) -> Iterator[Batch]:
    """They must be stored in this order, so that a log's packs all come before its rows."""
    for first in range(1, max(window.ended.values(), default=0) + 1, SPAN):
        ids: list[str] = []
        rows = 0
        for match_id, last_change in window.ended.items():
            if (most := min(last_change - first + 1, SPAN)) > 0:
                if rows + most > window.batch_rows:
                    yield Batch(ids, first)
                    ids, rows = [], 0
                ids.append(match_id)
                rows += most
        yield Batch(ids, first)


async def pack_batch(db: Database, batch: Batch) -> None:
    # An ended log never changes, so only the last step needs to hold the writer.
    if packed := compress(await db.read(partial(read_batch, batch))):
        await db.write(partial(store, batch, packed))


def read_batch(batch: Batch, conn: Connection) -> Sequence[Sequence[Any]]:
    return conn.execute(_JOINED, _bounds(batch)).all()


def compress(joined: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    """The rows of `packs` for what `read_batch` gave, in the order in which to lock them."""
    return [
        {"match_id": match_id, "first_seq": first, "last_change": last, "change_count": count}
        | {"data": pack(*columns)}
        for match_id, first, last, count, *columns in sorted(joined, key=itemgetter(0))
    ]


def store(batch: Batch, packed: Sequence[Mapping[str, Any]], conn: Connection) -> None:
    """Put the packs in place of their rows, but for those that another node has just stored."""
    add = upsert(conn, packs).on_conflict_do_nothing().returning(packs.c.match_id)
    if added := conn.scalars(add, packed).all():
        conn.execute(_REMOVE, _bounds(Batch(added, batch.first)))


def _bounds(batch: Batch) -> dict[str, object]:
    return {"ids": batch.ids, "first": batch.first, "last": batch.first + SPAN - 1}
