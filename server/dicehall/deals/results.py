"""A deal's table. It holds totals, and nothing else that the dice gave."""

from typing import Any

from sqlalchemy import Connection, Row, func, literal, select, tuple_, update

from dicehall.deals import streaks
from dicehall.games.base import Json
from dicehall.matches.lifecycle import MatchEnded
from dicehall.matches.model import Match
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.deals import attempts
from dicehall.storage.tables.matches import seats

_SEAT = seats.c.match_id == attempts.c.match_id
_LISTED = (
    select(attempts.c.match_id, attempts.c.total, attempts.c.completed)
    .add_columns(seats.c.account_id, func.coalesce(seats.c.label, accounts.c.name).label("name"))
    .select_from(attempts.join(seats, _SEAT))
    .outerjoin(accounts, accounts.c.id == seats.c.account_id)
    .where(attempts.c.total.is_not(None), accounts.c.banned.is_not(True))
)
_BEST_FIRST = attempts.c.completed.desc(), attempts.c.total.desc(), attempts.c.match_id


def note_end(conn: Connection, ended: MatchEnded, match: Match) -> None:
    """An attempt that was abandoned has no result."""
    if ended.status == "finished":
        (seat,), completed = ended.seats, ended.reason == "completed"
        streak = streaks.extended(conn, match.setup.deal_id, seat.account_id) if completed else 0
        this = update(attempts).where(attempts.c.match_id == ended.match)
        conn.execute(this.values(total=seat.total, completed=completed, streak=streak))


def page(conn: Connection, deal_id: str, start: int, limit: int) -> list[Json]:
    """Equal totals share a rank, and whoever gave up comes after all who played to the end."""
    query = _LISTED.where(attempts.c.deal_id == deal_id).order_by(*_BEST_FIRST)
    ranks: dict[tuple[bool, int], int] = {}
    listed = []
    for place, row in enumerate(conn.execute(query.offset(start).limit(limit)).all(), start + 1):
        first = start and not ranks
        rank = ranks.setdefault(
            (row.completed, row.total), _rank(conn, deal_id, row) if first else place
        )
        player = {"account_id": row.account_id, "name": row.name, "match": row.match_id}
        listed.append({**player, "total": row.total, "completed": row.completed, "rank": rank})
    return listed


def attempt_of(conn: Connection, deal_id: str, account_id: str) -> Json | None:
    query = select(attempts, seats.c.status).join(seats, _SEAT)
    own = query.where(attempts.c.account_id == account_id, attempts.c.deal_id == deal_id)
    if (row := conn.execute(own).first()) is None:
        return None
    return {
        "match": row.match_id,
        "status": row.status,
        "total": row.total,
        "completed": row.completed,
        "rank": None if row.total is None else _rank(conn, deal_id, row),
    }


def final_total(conn: Connection, match_id: str) -> int | None:
    finished = seats.c.match_id == match_id, seats.c.status == "finished"
    total: int | None = conn.scalar(select(seats.c.total).where(*finished))
    return total


def _rank(conn: Connection, deal_id: str, row: Row[*tuple[Any, ...]]) -> int:
    own = tuple_(literal(row.completed), literal(row.total))
    better = attempts.c.deal_id == deal_id, tuple_(attempts.c.completed, attempts.c.total) > own
    return 1 + conn.execute(_LISTED.with_only_columns(func.count()).where(*better)).scalar_one()
