"""An account's matches."""

from collections.abc import Sequence

import orjson
from sqlalchemy import Connection, bindparam, func, select

from dicehall.games.base import Json
from dicehall.matches import final_state, queries
from dicehall.storage import Prepared
from dicehall.storage.tables.matches import matches, seats
from dicehall.times import to_wire

STATUSES = ("waiting", "playing", "finished", "abandoned")

_OPEN = Prepared(
    select(func.count()).where(
        seats.c.account_id == bindparam("account_id"),
        (seats.c.status == "waiting") | (seats.c.status == "playing"),
        seats.c.kind == "person",
    )
)


def match_ids(
    conn: Connection,
    account_id: str,
    statuses: Sequence[str] = STATUSES,
    *,
    kind: str = "person",
    before: str | None = None,
    limit: int | None = None,
) -> list[str]:
    """The matches in which the account has a seat of this kind, newest first."""
    mine = select(seats.c.match_id).where(seats.c.account_id == account_id, seats.c.kind == kind)
    if before is not None:
        mine = mine.where(seats.c.match_id < before)
    mine = mine.order_by(seats.c.match_id.desc()).limit(limit)
    # One range of the index for each status: the cost does not grow with the account's past.
    found = [
        each for status in statuses for each in conn.scalars(mine.where(seats.c.status == status))
    ]
    return sorted(found, reverse=True)[:limit]


def count_open(conn: Connection, account_id: str) -> int:
    return int(_OPEN.first(conn, {"account_id": account_id})[0])


def final_states(conn: Connection, ids: Sequence[str]) -> dict[str, Json]:
    """The states of those of these matches that have ended, as `final_state.read` would give."""
    query = select(matches.c.id, matches.c.final_state, matches.c.finished_at)
    kept = {
        match_id: orjson.loads(text) | {"finished_at": to_wire(at)}
        for match_id, text, at in conn.execute(query.where(matches.c.id.in_(ids)))
        if text is not None
    }
    seated = queries.read_seats(conn, kept)

    def named(state: Json) -> Json:
        pairs = zip(seated[state["id"]], state["seats"], strict=True)
        return {**state, "seats": [{**seat.wire(), **outcome} for seat, outcome in pairs]}

    return {key: named(state) for key, state in kept.items() if final_state.is_up_to_date(state)}
