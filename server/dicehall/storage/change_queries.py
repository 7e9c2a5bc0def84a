"""Reading a match's changes, whether they are rows of `changes` or in packs.

A log is packed from its start, so its packs all come before its rows. Packing may commit between
two statements of a transaction. Each read therefore looks at both tables in one statement, or at
the rows before the packs.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Integer,
    bindparam,
    cast,
    func,
    null,
    select,
    union_all,
)

from dicehall.storage.packs import Logged, unpack
from dicehall.storage.tables.matches import changes, packs

END = 2**31 - 1
"""Beyond every `seq`."""

_SEARCHED_AT_ONCE = 4
_ID = bindparam("id", type_=changes.c.match_id.type)
_FIRST, _LAST = bindparam("first", type_=Integer), bindparam("last", type_=Integer)
_first_seq = itemgetter(0)


def _starting_at(first: ColumnElement[int]) -> CompoundSelect[*tuple[Any, ...]]:
    """The rows from `first` on, and the first pack that reaches so far."""
    rows = (
        select(changes.c.first_seq, changes.c.at, changes.c.events)
        .add_columns(cast(null(), packs.c.data.type).label("data"))
        .where(changes.c.match_id == _ID, changes.c.first_seq.between(first, _LAST))
        .order_by(changes.c.first_seq)
        .limit(bindparam("limit"))
    )
    pack = (
        select(packs.c.first_seq, cast(null(), changes.c.at.type).label("at"))
        .add_columns(cast(null(), changes.c.events.type).label("events"), packs.c.data)
        .where(packs.c.match_id == _ID, packs.c.last_change >= first, packs.c.first_seq <= _LAST)
        .order_by(packs.c.first_seq)
        .limit(1)
    )
    return union_all(select(rows.subquery()), select(pack.subquery())).order_by("first_seq")


_HOLDERS = (
    select(func.max(table.c.first_seq))
    .where(table.c.match_id == _ID, table.c.first_seq <= _FIRST)
    .scalar_subquery()
    for table in (changes.alias(), packs.alias())
)
_FROM_FIRST, _FROM_HOLDER = _starting_at(_FIRST), _starting_at(func.coalesce(*_HOLDERS))


def read(
    conn: Connection,
    match_id: str,
    first: int,
    last: int = END,
    limit: int = END,
    *,
    holding: bool = False,
) -> list[Logged]:
    """Up to `limit` changes that begin in this range of `seq`s.

    With `holding`, the range reaches back to the change that holds the event `first`.
    """
    found: list[Logged] = []
    while first <= last and len(found) < limit:
        wanted = {"id": match_id, "first": first, "last": last, "limit": limit - len(found)}
        rows = conn.execute(_FROM_HOLDER if holding else _FROM_FIRST, wanted).all()
        if not rows or rows[0].data is None:
            return found + [(first_seq, at, events) for first_seq, at, events, _ in rows]
        run = unpack(rows[0].data)
        if holding:
            start = bisect_right(run, first, key=_first_seq) - 1
        else:
            start = bisect_left(run, first, key=_first_seq)
        found += run[start : bisect_right(run, last, key=_first_seq)]
        first, holding = max(first, run[-1][0]) + 1, False
    return found[:limit]


def search(
    conn: Connection, match_id: str, texts: Sequence[str], *, backwards: bool = True
) -> str | None:
    """The events of the last change that contains all these texts.

    Forwards, it suits a text that only one change can contain, and most likely an early one.
    """
    having = (changes.c.events.contains(text, autoescape=True) for text in texts)
    query = select(changes.c.events).where(changes.c.match_id == match_id, *having)
    order = changes.c.first_seq.desc() if backwards else changes.c.first_seq
    events: str | None = conn.scalar(query.order_by(order).limit(1))
    return events or next(_search_packs(conn, match_id, texts, backwards=backwards), None)


def last_change_of(match_id: ColumnElement[str]) -> ColumnElement[int]:
    """The `seq` at which the match's last change begins, for use within a query."""
    in_rows = select(func.max(changes.c.first_seq)).where(changes.c.match_id == match_id)
    in_packs = select(func.max(packs.c.last_change)).where(packs.c.match_id == match_id)
    return func.coalesce(in_rows.scalar_subquery(), in_packs.scalar_subquery())


def _search_packs(
    conn: Connection, match_id: str, texts: Sequence[str], *, backwards: bool
) -> Iterator[str]:
    query = select(packs.c.first_seq, packs.c.data).where(packs.c.match_id == match_id)
    key, step = packs.c.first_seq, -1 if backwards else 1
    page = query = query.order_by(key.desc() if backwards else key).limit(_SEARCHED_AT_ONCE)
    while rows := conn.execute(page).all():
        for row in rows:
            found = [events for _, _, events in unpack(row.data)[::step]]
            for text in texts:
                found = [events for events in found if text in events]
            yield from found
        page = query.where(key < rows[-1].first_seq if backwards else key > rows[-1].first_seq)
