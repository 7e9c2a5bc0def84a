"""Seasons. Every change to one begins by locking its row in `seasons`."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from dicehall.storage.tables.base import Key, Millis, metadata

seasons = Table(
    "seasons",
    metadata,
    Column("id", Key, primary_key=True),
    Column("account_id", Key, ForeignKey("accounts.id"), index=True),  # its organiser, if any
    Column("settings", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", Millis, nullable=False),
    Index(None, "visibility", "id"),
)

events = Table(
    "season_events",
    metadata,
    Column("tournament_id", Key, ForeignKey("tournaments.id"), primary_key=True),
    Column("season_id", Key, ForeignKey("seasons.id"), nullable=False, index=True),
)

members = Table(
    "season_members",
    metadata,
    Column("season_id", Key, ForeignKey("seasons.id"), primary_key=True),
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Key, nullable=False),
    Column("rating", Double),
    Column("active", Boolean, nullable=False),  # whether new events start with this member
)

# Which member an entry is. An entry that is removed before the start leaves its row for a while.
links = Table(
    "season_entries",
    metadata,
    Column("entry_id", Key, primary_key=True),
    Column("season_id", Key, ForeignKey("seasons.id"), nullable=False, index=True),
    Column("member_id", Key, nullable=False),
)
