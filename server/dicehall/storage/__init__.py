"""The database: its tables, its transactions, and the writer that groups commits."""

from dicehall.storage.database import Database, after_commit, before_commit, upsert
from dicehall.storage.opening import open_database
from dicehall.storage.prepared import Prepared

__all__ = ["Database", "Prepared", "after_commit", "before_commit", "open_database", "upsert"]
