"""The positions that an account practises, and when each comes back."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from dicehall.errors import NotFound
from dicehall.games.base import Json
from dicehall.practice.findings import Mistake
from dicehall.storage.tables.practice import positions
from dicehall.times import DAY, SECOND, to_wire

RETURNS = (600 * SECOND, DAY, 7 * DAY)
"""The wait after a miss, and then after each right answer. One more, and the position is learnt."""

_position = positions.c


def add(conn: Connection, review: Json, mistakes: Sequence[Mistake], now: int) -> None:
    fresh = {**review, "due_at": now, "missed": False, "streak": 0}
    if mistakes:
        conn.execute(insert(positions), [fresh | mistake._asdict() for mistake in mistakes])


def drop(conn: Connection, account_id: str, match_ids: Sequence[str]) -> None:
    these = _position.account_id == account_id, _position.match_id.in_(match_ids)
    conn.execute(delete(positions).where(*these))


def listed(
    conn: Connection, account_id: str, game: str | None, match_id: str | None, limit: int, now: int
) -> Json:
    """Those that are due, the missed ones first, and then the costliest. A match gives them all."""
    due, later = _is_due(now), _position.due_at > now
    wanted = [_position.account_id == account_id]
    if game is not None:
        wanted.append(_position.game == game)
    if match_id is not None:
        wanted.append(_position.match_id == match_id)
    counts = select(
        func.count().filter(due).label("due"),
        func.count().filter(~due & later).label("later"),
        func.count().filter(_position.due_at.is_(None)).label("learnt"),
        func.min(_position.due_at).filter(~due & later).label("next_due_at"),
    )
    figures = conn.execute(counts.where(*wanted)).one()
    query = select(positions).where(*wanted)
    if match_id is None:
        query = query.where(due).order_by(_position.missed.desc())
    query = query.order_by(_position.cost.desc(), _position.match_id, _position.seq).limit(limit)
    return {
        "positions": [wire(row) for row in conn.execute(query)],
        **figures._asdict(),
        "next_due_at": figures.next_due_at and to_wire(figures.next_due_at),
    }


def find(conn: Connection, account_id: str, match_id: str, seq: int) -> Row[Any]:
    row = conn.execute(select(positions).where(*_this(account_id, match_id, seq))).first()
    if row is None:
        raise no_such_position()
    return row


def note_answer(
    conn: Connection, account_id: str, match_id: str, seq: int, right: bool, now: int
) -> Json:
    """A right answer counts only when the position is due, so one sent twice counts once."""
    this = update(positions).where(*_this(account_id, match_id, seq))
    if right:
        row = find(conn, account_id, match_id, seq)
        streak = row.streak + 1
        returns = row.missed and streak < len(RETURNS)
        due_at = now + RETURNS[streak] if returns else None
        conn.execute(this.where(_is_due(now)).values(streak=streak, due_at=due_at))
    else:
        conn.execute(this.values(missed=True, streak=0, due_at=now + RETURNS[0]))
    return wire(find(conn, account_id, match_id, seq))


def export(conn: Connection, account_id: str) -> list[Json]:
    own = select(positions).where(_position.account_id == account_id)
    return [wire(row) for row in conn.execute(own.order_by(_position.match_id, _position.seq))]


def wire(row: Row[Any]) -> Json:
    return {
        "match": row.match_id,
        "seq": row.seq,
        "game": row.game,
        "mark": row.mark,
        "cost": row.cost,
        "missed": row.missed,
        "due_at": row.due_at and to_wire(row.due_at),
    }


def no_such_position() -> NotFound:
    return NotFound("That is not one of your positions to practise.")


def _is_due(now: int) -> ColumnElement[bool]:
    """One that was never answered is due at once, whatever the clock of the node that found it."""
    unanswered = ~_position.missed & (_position.streak == 0)
    return unanswered | (_position.due_at <= now)


def _this(account_id: str, match_id: str, seq: int) -> tuple[ColumnElement[bool], ...]:
    return _position.account_id == account_id, _position.match_id == match_id, _position.seq == seq
