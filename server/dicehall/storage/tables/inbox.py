"""Which notices have been read."""

from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, Table

from dicehall.storage.tables.accounts import notices
from dicehall.storage.tables.base import Key, metadata

read_notices = Table(
    "read_notices",
    metadata,
    Column("account_id", Key, primary_key=True),
    Column("notice_id", BigInteger, primary_key=True, autoincrement=False),
    ForeignKeyConstraint(
        ["account_id", "notice_id"], [notices.c.account_id, notices.c.id], ondelete="CASCADE"
    ),
)
