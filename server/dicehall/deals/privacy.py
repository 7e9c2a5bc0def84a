"""An account's part in deals, for its export and its deletion."""

from sqlalchemy import Connection, delete, update

from dicehall.deals import records, views
from dicehall.games.base import Json
from dicehall.storage.tables.deals import attempts, deals

_AT_ONCE = 20


def export(account_id: str, before: str | None, conn: Connection) -> tuple[list[Json], str | None]:
    """Some of its deals, and the cursor that continues after them."""
    found = records.concerning(conn, account_id, before, _AT_ONCE)
    return [views.deal(conn, each, account_id) for each in found], found[-1].id if found else None


def forget(conn: Connection, account_id: str) -> None:
    """Its results and streaks go. A deal that it made stays open to the others until its time."""
    conn.execute(delete(attempts).where(attempts.c.account_id == account_id))
    conn.execute(update(deals).where(deals.c.account_id == account_id).values(account_id=None))
