"""The database: its tables, its transactions, and the writer that groups commits."""

from dicehall.storage.database import Database, after_commit, before_commit, upsert
from dicehall.storage.opening import open_database

__all__ = ["Database", "after_commit", "before_commit", "open_database", "upsert"]
