"""An account's notices as a person reads them: newest first, in words, and marked once read."""

from collections.abc import Collection

import orjson
from sqlalchemy import Connection, func, select

from dicehall.games.base import Json
from dicehall.notices.wording import in_words
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import notices
from dicehall.storage.tables.inbox import read_notices

COUNTED = 100
"""Only so many of the newest notices can count as unread, which bounds the cost of counting."""

_WITH_MARKS = notices.outerjoin(read_notices)


def page(conn: Connection, account_id: str, before: int | None, limit: int) -> list[Json]:
    query = select(notices.c.body, read_notices.c.notice_id).select_from(_WITH_MARKS)
    query = query.where(notices.c.account_id == account_id)
    if before is not None:
        query = query.where(notices.c.id < before)
    rows = conn.execute(query.order_by(notices.c.id.desc()).limit(limit)).all()
    found = [orjson.loads(body) | {"is_read": mark is not None} for body, mark in rows]
    words = in_words(conn, account_id, found)
    return [notice | said._asdict() for notice, said in zip(found, words, strict=True)]


def count_unread(conn: Connection, account_id: str) -> int:
    marks = select(read_notices.c.notice_id).select_from(_WITH_MARKS)
    mine = marks.where(notices.c.account_id == account_id)
    newest = mine.order_by(notices.c.id.desc()).limit(COUNTED).subquery()
    return conn.execute(select(func.count() - func.count(newest.c.notice_id))).scalar_one()


def mark_read(conn: Connection, account_id: str, notice_ids: Collection[int]) -> None:
    """Ids that are not those of the account's notices are passed over."""
    mine = select(notices.c.account_id, notices.c.id).where(
        notices.c.account_id == account_id, notices.c.id.in_(notice_ids)
    )
    held = mine.order_by(notices.c.id).with_for_update(read=True, key_share=True)
    marks = upsert(conn, read_notices).from_select(["account_id", "notice_id"], held)
    conn.execute(marks.on_conflict_do_nothing())


def read_ids(conn: Connection, account_id: str) -> list[int]:
    mine = select(read_notices.c.notice_id).where(read_notices.c.account_id == account_id)
    return list(conn.scalars(mine.order_by(read_notices.c.notice_id)))
