"""The record of every act of a moderator or the operator."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Row, insert, select

from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.moderation import moderation_log
from dicehall.times import to_wire

Action = Literal[
    "appointed",
    "dismissed",
    "line_deleted",
    "muted",
    "unmuted",
    "renamed",
    "banned",
    "unbanned",
    "event_removed",
    "password_reset",
    "reset_link_issued",
    "matches_struck",
    "report_dismissed",
    "invitation_issued",
    "invitation_revoked",
]


@dataclass(frozen=True)
class Act:
    """One transaction of a moderator's, or of the operator's if `moderator_id` is None."""

    conn: Connection
    now: int
    moderator_id: str | None = None
    reason: str | None = None

    def log(
        self,
        action: Action,
        account_id: str | None = None,
        subject: str | None = None,
        detail: str | None = None,
    ) -> None:
        by = {"id": new_id(), "at": self.now, "moderator_id": self.moderator_id}
        about = {"account_id": account_id, "subject": subject, "detail": detail}
        self.conn.execute(
            insert(moderation_log).values(action=action, reason=self.reason), by | about
        )


def fields_of(row: Row[*tuple[Any, ...]]) -> Json:
    """SQLAlchemy's column names are a subclass of `str`, which orjson refuses as a key."""
    return {str(name): value for name, value in row._asdict().items()}


def newest(
    conn: Connection, before: str | None, limit: int, about: str | None = None
) -> list[Json]:
    line, moderator, account = moderation_log.c, accounts.alias(), accounts.alias()
    query = (
        select(moderation_log, moderator.c.name.label("moderator_name"), account.c.name)
        .outerjoin(moderator, moderator.c.id == line.moderator_id)
        .outerjoin(account, account.c.id == line.account_id)
    )
    if before is not None:
        query = query.where(line.id < before)
    if about is not None:
        query = query.where(line.account_id == about)
    rows = conn.execute(query.order_by(line.id.desc()).limit(limit))
    return [{**fields_of(row), "at": to_wire(row.at)} for row in rows]
