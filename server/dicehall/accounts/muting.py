"""A muted account plays on, but cannot chat or change its name."""

from sqlalchemy import Connection, select

from dicehall.errors import Forbidden
from dicehall.storage.tables.accounts import accounts
from dicehall.times import to_wire


def muted_until(conn: Connection, account_id: str, now: int) -> str | None:
    until = conn.scalar(select(accounts.c.muted_until).where(accounts.c.id == account_id))
    return to_wire(until) if until is not None and until > now else None


def check_not_muted(conn: Connection, account_id: str, now: int) -> None:
    if until := muted_until(conn, account_id, now):
        raise Forbidden(f"A moderator has muted you until {until[:10]}, {until[11:16]} UTC.")
