"""An index of the finished matches that anyone may see."""

from sqlalchemy import Column, ForeignKey, Index, Table

from dicehall.storage.tables.base import Key, Millis, metadata

public_results = Table(
    "public_results",
    metadata,
    Column("match_id", Key, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Key, nullable=False),
    Column("finished_at", Millis, nullable=False),
    Index(None, "finished_at", "match_id"),
    Index(None, "game", "finished_at", "match_id"),
)
