"""The rules that accounts keep under names of their own."""

from sqlalchemy import Column, Index, Table, Text

from dicehall.storage.tables.accounts import owner
from dicehall.storage.tables.base import Key, Millis, metadata

saved_rules = Table(
    "saved_rules",
    metadata,
    Column("id", Key, primary_key=True),
    owner(primary_key=False),
    Column("game", Key, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Key, nullable=False),
    Column("options", Text, nullable=False),
    Column("saved_at", Millis, nullable=False),
    Index(None, "account_id", "game", "name_key", unique=True),
)
