"""What players bring to the moderators. A report is kept until one of them deals with it."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, func, select

from dicehall.errors import Conflict, NotFound
from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.moderation.log import Act, fields_of
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.moderation import reports
from dicehall.times import to_wire

Kind = Literal["chat", "name", "event"]

MAX_OPEN_REPORTS = 50


class Reported(NamedTuple):
    kind: Kind
    subject: str
    accused_id: str | None
    text: str
    match_id: str | None = None


def add(conn: Connection, account_id: str, what: Reported, reason: str | None, now: int) -> None:
    """To report the same thing again changes nothing."""
    others = select(func.count()).where(
        reports.c.account_id == account_id, reports.c.subject != what.subject
    )
    if conn.execute(others).scalar_one() >= MAX_OPEN_REPORTS:
        raise Conflict(f"You have {MAX_OPEN_REPORTS} reports waiting for a moderator already.")
    row = {"id": new_id(), "account_id": account_id, "reason": reason, "created_at": now}
    conn.execute(upsert(conn, reports).on_conflict_do_nothing(), row | what._asdict())


def oldest(conn: Connection, after: str | None, limit: int, by: str | None = None) -> list[Json]:
    reporter, accused = accounts.alias(), accounts.alias()
    query = (
        select(reports, reporter.c.name, accused.c.name.label("accused_name"))
        .join(reporter, reporter.c.id == reports.c.account_id)
        .outerjoin(accused, accused.c.id == reports.c.accused_id)
        .where(reports.c.id > (after or ""))
    )
    if by is not None:
        query = query.where(reports.c.account_id == by)
    found = [fields_of(row) for row in conn.execute(query.order_by(reports.c.id).limit(limit))]
    for report in found:
        report.update(match=report.pop("match_id"), created_at=to_wire(report["created_at"]))
    return found


def close(conn: Connection, subject: str) -> None:
    """Close everyone's reports of one line, name or event."""
    conn.execute(delete(reports).where(reports.c.subject == subject))


def dismiss(act: Act, report_id: str) -> None:
    if (row := act.conn.execute(select(reports).where(reports.c.id == report_id)).first()) is None:
        raise NotFound("There is no such report. Another moderator may have dealt with it.")
    close(act.conn, row.subject)
    act.log("report_dismissed", row.accused_id, row.subject, row.text)
