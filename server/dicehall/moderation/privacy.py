"""An account's part in moderation, for its export and its deletion."""

from sqlalchemy import Connection, delete, update

from dicehall.games.base import Json
from dicehall.moderation import log, reports
from dicehall.moderation.accounts import describe
from dicehall.storage.tables import moderation as tables
from dicehall.storage.tables.accounts import accounts

_ALL = 2**31 - 1


def export(conn: Connection, account_id: str, now: int) -> Json:
    """Who reported the account, and which moderator acted, are other people's affairs."""
    standing = describe(conn, account_id, now)
    acts = log.newest(conn, None, _ALL, about=account_id)
    return {
        "moderator": standing["moderator"],
        "muted_until": standing["muted_until"],
        "reports": reports.oldest(conn, None, _ALL, by=account_id),
        "acts": [{key: act[key] for key in ("at", "action", "detail", "reason")} for act in acts],
    }


def forget(conn: Connection, account_id: str) -> None:
    """The log keeps what was done, without any words by or about the account.

    Matches that are being struck out still are, since their opponents' ratings wait for it.
    """
    report, line, note = tables.reports.c, tables.moderation_log.c, tables.sanctions.c
    concerned = (report.account_id == account_id) | (report.accused_id == account_id)
    conn.execute(delete(tables.reports).where(concerned))
    about = update(tables.moderation_log).where(line.account_id == account_id)
    conn.execute(about.values(detail=None, reason=None))
    conn.execute(
        delete(tables.sanctions).where(note.account_id == account_id, note.kind != "strike")
    )
    resets = tables.password_resets
    conn.execute(delete(resets).where(resets.c.account_id == account_id))
    this = update(accounts).where(accounts.c.id == account_id)
    conn.execute(this.values(name_shape=None, moderator=False, muted_until=None))
